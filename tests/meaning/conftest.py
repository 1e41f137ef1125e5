import re
from datetime import datetime

import pytest

from slu_stream.frames import Word
from slu_stream.labels import Mention
from slu_stream.languages import speak
from slu_stream.slots import ListedValue, Slot
from slu_stream.understanding.interpreter import Interpreter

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
    "window": Slot("range"),
    "price": Slot("money"),
    "pin": Slot("digits"),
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


@pytest.fixture(scope="session")
def interpreters():
    return {lang: Interpreter(SLOTS, lang) for lang in ("en", "fr")}


@pytest.fixture(scope="session")
def mean(interpreters):
    """mean("to [boston](to.city)"): the meaning of a sentence tagged as its markup says."""

    def mean(marked, lang="en", now=NOW, values=None):
        words, spans = [], []
        for text, name, tail, plain in re.findall(r"\[(.*?)\]\((.*?)\)(\S*)|(\S+)", marked):
            said = (text + tail or plain).split()
            if name:
                spans.append((name, len(words), len(words) + len(said)))
            words += said
        spoken = speak(words, lang)
        mentions = []
        for name, start, end in spans:
            inside = [at for at, owner in enumerate(spoken.owners) if start <= owner < end]
            mentions.append(Mention(name, inside[0], inside[-1] + 1, 0.9))
        meaning = interpreters[lang].interpret(list(map(Word, words)), spoken, mentions, now, values or {})
        assert len(meaning.concepts) + len(meaning.withdrawn) == len(mentions)
        return meaning

    return mean


@pytest.fixture(scope="session")
def answer(interpreters):
    """answer("guests", "two"): the values that stand when a sentence is read as a bare answer."""

    def answer(slot, text, lang="en", values=None):
        interpreter, spoken = interpreters[lang], speak(text.split(), lang)
        words = list(map(Word, text.split()))
        mentions = interpreter.answer(slot, spoken, NOW, values or {}, words)
        meaning = interpreter.interpret(words, spoken, mentions, NOW, values or {})
        return [concept.value for concept in meaning.concepts]

    return answer
