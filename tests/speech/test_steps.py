"""The listener and its steps, with a scripted decoder in Vosk's place."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import slu_stream
from slu_stream import Context, Listener, Pauses, Word
from slu_stream.asr.engine import Decoder
from slu_stream.asr.nbest import Candidate, with_confidences
from slu_stream.asr.ngrams import Ngrams
from slu_stream.bundle import NGRAMS
from slu_stream.frames import Doubt
from slu_stream.streaming.amending import is_one_turn
from slu_stream.streaming.endpoint import PauseTimer, chance_of_end
from slu_stream.streaming.open_slots import OpenSlotDecoder
from slu_stream.streaming.rescoring import Rescorer
from slu_stream.streaming.tape import Tape

REQUEST = "show me flights from boston to denver"
WORD = 0.3  # seconds
UNDATED = Context(now=None)


def timed(text, start=0.0):
    starts = (round(start + WORD * place, 2) for place in range(100))
    return tuple(
        Word(word, at, round(at + WORD, 2), 1.0) for word, at in zip(text.split(), starts, strict=False)
    )


def n_best(*entries):
    return with_confidences([Candidate(timed(text), score) for text, score in entries])


class ScriptedEngine:
    """Its decoders hear these words at their times, whatever the audio."""

    def __init__(self, *words):
        self.words = words

    def decoder(self, origin=0.0, grammar=None):
        return ScriptedDecoder(self, origin)


class ScriptedDecoder:
    def __init__(self, engine, origin):
        self.engine, self.seconds, self._from, self._now = engine, 0.0, origin, origin

    def accept(self, samples):
        self._now += len(samples) / 16000
        return not any(word.start <= self._now <= word.end + 0.4 for word in self.engine.words)

    def _heard(self):
        return tuple(word for word in self.engine.words if self._from <= word.start <= self._now - WORD)

    def partial(self):
        return [word.word for word in self._heard()]

    def result(self, n_best=0, *, drain=False):
        heard, self._from = self._heard(), self._now
        return [Candidate(heard, 0.0)]

    def transcribe(self, samples, start):
        return self.engine.words


@pytest.fixture(scope="module")
def understanding():
    return slu_stream.load("flights")._understanding


@pytest.fixture(scope="module")
def ngrams(understanding):
    return Ngrams(**understanding.bundle.json(NGRAMS))


@pytest.fixture
def rescorer(understanding):
    return Rescorer(understanding, UNDATED)


@pytest.fixture
def listen(understanding, ngrams):
    def listen(engine):
        recognisers = SimpleNamespace(
            ngrams=ngrams, has_domain_graph=False, has_prompts=False, engine=engine, prompt_for=lambda _: None
        )
        options = {"source": None, "partials": False, "alternatives": 0, "phrases": ()}
        return Listener(understanding, recognisers, 16000, context=UNDATED, pauses=Pauses(), **options)

    return listen


def wait(listener, seconds):
    return listener.feed(np.zeros(round(16000 * seconds), np.int16))


def test_the_states_follow_one_another(listen):
    engine = ScriptedEngine(*timed("uh", 1), *timed(REQUEST, 6), *timed("on friday", 9))
    events = wait(listen(engine), 17)
    assert [(event.type, event.id, getattr(event, "amends", None)) for event in events] == [
        ("no_input", "1", None),
        ("speech_start", "1", None),
        ("final", "1", None),
        ("speech_start", "2", None),
        ("final", "2", "1"),
        ("no_input", "3", None),
    ]
    assert events[4].text == f"{REQUEST} on friday"


def test_an_unknown_word_reaches_the_frame_and_a_noise_does_not(listen):
    said = [{"word": word, "start": 0, "end": 1} for word in ("twenty", "[unk]", "[noise]", "minutes")]
    words = Decoder._words(SimpleNamespace(origin=0), {"result": said})
    assert [word.word for word in words] == ["twenty", "[unk]", "minutes"]
    engine = ScriptedEngine(*timed("show me flights from boston to [unk] denver"))
    final = wait(listen(engine), 5)[-1]
    assert "[unk]" in final.text and final.status != "ok"


def test_rivals_cap_the_confidence_and_stay_with_the_frame(rescorer):
    frame = rescorer.best(n_best((REQUEST, 0), (REQUEST.replace("denver", "dallas"), -1)))
    assert (frame.text, frame.confidence) == (REQUEST, pytest.approx(0.73, abs=0.02))
    assert [(words[-1].word, round(share, 2)) for words, share in frame.n_best] == [
        ("denver", 0.73),
        ("dallas", 0.27),
    ]


@pytest.mark.parametrize("likelier", [f"{REQUEST} never mind", "what is the weather like today"])
def test_a_request_that_was_hardly_heard_is_not_ok(rescorer, likelier):
    frame = rescorer.best(n_best((likelier, 0), (REQUEST, -1)))
    assert frame.text == likelier and frame.status != "ok"


@pytest.mark.parametrize(("score", "status"), [(-0.7, "ok"), (-2, "unsure")])
def test_unexplained_words_need_most_of_the_list(rescorer, score, status):
    stray = "tomorrow's fares aside " + REQUEST
    unexplained = Doubt("unexplained_words")

    class Doubting(Rescorer):
        def frames(self, sentences, brief=False):
            [plain] = super().frames([timed(REQUEST)])
            doubted = replace(plain.doubted(unexplained), confidence=0.1)
            return [plain if len(words) == len(plain.words) else doubted for words in sentences]

    assert (
        Doubting(rescorer.understanding, UNDATED).best(n_best((stray, 0), (REQUEST, score))).status == status
    )


def test_entries_with_the_same_words_pool_their_shares(rescorer):
    frame = rescorer.best(n_best(("to dallas", 0), ("to denver", -0.1), ("to denver", -0.2)))
    assert [words[-1].word for words, _ in frame.n_best] == ["denver", "dallas"]


def test_an_amended_turn_keeps_the_rivals_of_its_first_part(rescorer):
    first = rescorer.best(n_best((REQUEST, 0), (REQUEST.replace("denver", "dallas"), -1)))
    assert rescorer.best([Candidate(timed("on friday", 3), 0)], before=first).confidence < 0.76


def test_favoured_phrases_win_a_close_call(rescorer):
    candidates = n_best((REQUEST, 0), (REQUEST.replace("denver", "dallas"), -1))
    assert replace(rescorer, phrases=["Dallas"]).best(candidates).words[-1].word == "dallas"


def test_an_open_slot_decoded_again_keeps_the_rivals_elsewhere(understanding, ngrams, rescorer):
    general = ScriptedEngine(*timed("to amsterdam", 5 * WORD))
    recognisers = SimpleNamespace(ngrams=ngrams, general=lambda: general)
    heard = [
        (f"show me flights from {city} to hamster", score) for city, score in (("boston", 0), ("dallas", -1))
    ]
    frame = OpenSlotDecoder(understanding, recognisers, Tape(1, 480)).revise(
        rescorer.best(n_best(*heard)), rescorer
    )
    assert [(words[4].word, words[6].word) for words, _ in frame.n_best] == [
        ("boston", "amsterdam"),
        ("dallas", "amsterdam"),
    ]
    assert frame.words[6].word == "amsterdam" and frame.confidence < 0.8


@pytest.mark.parametrize(("doubt", "amends"), [("low_confidence", False), ("negated_request", True)])
def test_later_words_that_raise_a_real_doubt_amend_an_ok_frame(rescorer, doubt, amends):
    last, rest = rescorer.frame(timed(REQUEST)), rescorer.frame(timed("lovely weather", 3))
    assert is_one_turn(last, rest, last.doubted(Doubt(doubt)), asked_again=False) == amends


def test_a_sentence_that_promises_more_is_not_complete(rescorer, ngrams):
    whole, half = (rescorer.frame(timed(text)) for text in (REQUEST, REQUEST.removesuffix("denver")))
    assert chance_of_end(whole, None, ngrams, "en") > 0.1 > chance_of_end(half, None, ngrams, "en")


@pytest.mark.parametrize(("level", "ends"), [(0, True), (3000, False)])
def test_loud_audio_that_is_yet_to_be_decoded_holds_the_turn_open(level, ends):
    timer, tone = PauseTimer(0.03), np.resize(np.array([1, -1], np.int16), 480)
    timer.update(0.03, False, 3000 * tone)
    for block in range(2, 8):
        timer.update(0.03 * block, block > 5, level * tone)
    assert timer.ends_turn(Pauses(), 1.0, 0.21) == ends
