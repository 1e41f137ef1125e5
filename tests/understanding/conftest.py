import re
from datetime import datetime

import pytest

from slu_stream.frames import Word
from slu_stream.labels import Mention
from slu_stream.languages import speak
from slu_stream.slots import ListedValue, Slot
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Meaning, Utterance
from slu_stream.understanding.answers import as_answer
from slu_stream.understanding.pipeline import interpret
from slu_stream.understanding.resolver import Resolver

NOW = datetime(2027, 1, 4, 9)  # a Monday


def listed(*names, **fields):
    return Slot(values=tuple(map(ListedValue, names)), **fields)


CITIES = ("boston", "denver", "dallas", "austin", "paris", "lyon")
SLOTS = {
    "to.city": listed(*CITIES),
    "from.city": listed(*CITIES),
    "stops": listed("nonstop", "no stopovers"),
    "relative": listed("before", "after", "later", open=True),
    "drink": listed("latte", "mocha", "café"),
    "size": listed("small", "large", "12 ounce"),
    "extra": listed("milk", "sugar", "cream", "lait", "sucre", multiple=True),
    "name": listed("smith", "jones", open=True),
    "guests": Slot("number", min=1, max=12),
    "nights": Slot("number", min=1),
    "day": Slot("date", prefer="future"),
    "at": Slot("time"),
    "open": Slot("time", min=8, max=18),
    "meal": Slot("time", (ListedValue("12:30", ("lunchtime",)),)),
    "period": Slot("period_of_day"),
    "window": Slot("range"),
    "price": Slot("money"),
    "pin": Slot("digits"),
    "zip": Slot("digits", length=(5,)),
    "spelling": Slot("letters"),
    "surname": listed("Wood", "Smith", "Dams", "O'Neil", spelled=True),
    "agreed": Slot("yes_no"),
    "sometime": Slot("date", open=True),
    "go.next": listed("next", "same", part_of="go"),
    "go.weekday": Slot("weekday", part_of="go"),
    "go.day": Slot("day_of_month", part_of="go"),
    "go.month": Slot("month", part_of="go"),
    "go.year": Slot("year", part_of="go"),
    "go.today": Slot("date", part_of="go"),
    "leave.time": Slot("time", part_of="leave"),
    "leave.end": Slot("time", part_of="leave"),
    "leave.period": Slot("period_of_day", part_of="leave"),
}
NUMBERS = {name: str(number) for number, name in enumerate(SLOTS)}


@pytest.fixture(scope="session")
def resolvers():
    slots = {**SLOTS, **{NUMBERS[name]: slot for name, slot in SLOTS.items()}}
    return {lang: Resolver(slots, lang) for lang in ("en", "fr")}


@pytest.fixture(scope="session")
def mean(resolvers):
    """mean("to [boston](to.city)"): the meaning of a sentence tagged as its markup says."""

    def mean(
        marked, lang="en", now=NOW, values=None, literal=False, pause_before=0, anonymous=False, usual=()
    ):
        words, spans = [], []
        for text, name, tail, plain in re.findall(r"\[(.*?)\]\((.*?)\)(\S*)|(\S+)", marked):
            said = (text + tail or plain).split()
            if name:
                spans.append((NUMBERS[name] if anonymous else name, len(words), len(words) + len(said)))
            words += said
        spoken = speak(words, lang)
        mentions = []
        for name, start, end in spans:
            inside = [at for at, owner in enumerate(spoken.owners) if start <= owner < end]
            mentions.append(Mention(name, inside[0], inside[-1] + 1, 0.9))
        written = [
            Word(word, at + (at >= pause_before), at + 1 + (at >= pause_before))
            for at, word in enumerate(words)
        ]
        utterance = Utterance(written, *spoken, lang, now, values or {})
        meaning = interpret(
            utterance, Prediction(mentions, None, 1, 1, literal=literal), resolvers[lang], usual
        )
        assert all(any(f.start < m.end and m.start < f.end for f in meaning.fills) for m in mentions)
        return meaning

    return mean


@pytest.fixture(scope="session")
def answer(resolvers):
    """answer("guests", "two"): the meaning of a sentence that is taken as a bare answer."""

    def answer(slot, text, lang="en", values=None):
        said = Utterance(list(map(Word, text.split())), *speak(text.split(), lang), lang, NOW, values or {})
        nothing = Prediction((), None, 1, 1, 0)
        prediction = as_answer(slot, said, Meaning(nothing, []), resolvers[lang], {}) or nothing
        return interpret(said, prediction, resolvers[lang])

    return answer
