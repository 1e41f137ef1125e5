"""A turn that was heard with a prompt's graph: an answer stands, and any other speech is heard again."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from slu_stream.asr.nbest import Candidate, middle
from slu_stream.frames import Doubt, Frame, Heard
from slu_stream.slots import Context
from slu_stream.streaming.endpoint import Pauses
from slu_stream.streaming.hypotheses import distinct
from slu_stream.streaming.names import BARE
from slu_stream.streaming.prompts import Prompt
from slu_stream.streaming.recognisers import Recognisers
from slu_stream.streaming.rescoring import Rescorer
from slu_stream.streaming.tape import Tape
from slu_stream.streaming.understander import Understander
from slu_stream.streaming.weighing import Weigher
from slu_stream.understanding.choosing import sense
from slu_stream.understanding.status import stricter

ANSWER_N_BEST, _OTHER_N_BEST = 50, 8
_DICTATION = 3  # words that the prompt's graph knows better than any other
_PATIENCE = 1.5  # times the speaker's longest pause so far


class Hearing(NamedTuple):
    candidates: list[Candidate]
    is_answer: bool  # the scores take in all that is known of the answers


class Answering:
    def __init__(self, understanding: Understander, recognisers: Recognisers, tape: Tape) -> None:
        self._understanding, self._recognisers, self._tape = understanding, recognisers, tape

    def weighed(self, prompt: Prompt, context: Context, candidates: list[Candidate]) -> list[Candidate]:
        return Weigher(prompt, self._understanding.listings(prompt.name, context)).best(candidates)

    def hear(self, prompt: Prompt, candidates: list[Candidate], since: float) -> Hearing:
        """The turn's n-best list, from the weighed one. Audio before `since` belongs to an earlier turn."""
        if not (heard := candidates[0].words):
            return Hearing(candidates, False)
        answer = prompt.answer_in(said := candidates[0].said)
        if answer and answer.is_all and not prompt.is_brief(said):
            return Hearing(candidates, True)
        others = self._recognisers.engine.decoder().hear(*self._tape.around(heard, since), _OTHER_N_BEST)
        if not (answer and prompt.slot.is_dictated and answer.end - answer.start >= _DICTATION):
            return Hearing(others, False)
        start, end = heard[answer.start].start or 0, heard[answer.end - 1].end or 0
        before = [word for word in others[0].words if middle(word) < start]
        after = [word for word in others[0].words if middle(word) > end]
        return Hearing(
            [
                Candidate((*before, *(word for word in words if start <= middle(word) <= end), *after), score)
                for words, score in candidates
            ],
            True,
        )


def least_pause(prompt: Prompt | None, frame: Frame, longest_gap: float, pauses: Pauses) -> float:
    """The silence that it takes to end a turn which may be in the middle of a value."""
    words = [word.word for word in frame.words]
    last = (frame.requests or [frame])[-1]
    is_short = last.status != "no_match" and any(doubt.kind == "incomplete_value" for doubt in last.doubts)
    if is_short or (prompt and prompt.is_unfinished(words)):
        return max(pauses.dictation, pauses.long)
    if prompt and prompt.may_go_on(words):
        return max(pauses.long, min(_PATIENCE * longest_gap, pauses.dictation))
    return 0.0


class AnswerRescorer(Rescorer):
    """For a list whose scores already take in the caller's values, and how much sense each entry makes."""

    def favoured(self) -> Iterable[str]:
        return self.phrases

    def choose(self, entries: Sequence[Heard]) -> Frame:
        n_best = distinct(entries)
        frames = self.frames(tuple(replace(w, confidence=None) for w in entry.words) for entry in n_best)
        frames = [replace(frame, words=entry.words) for frame, entry in zip(frames, n_best, strict=True)]
        weights = [entry.share / sense(frame) for frame, entry in zip(frames, n_best, strict=True)]
        return replace(self.understanding.choose(frames, weights), n_best=n_best)


def doubt_unclear(frame: Frame, slots: Collection[str | None], threshold: float) -> Frame:
    """Nothing in a sentence shows a wrong letter, digit or name, so these need better odds."""
    if frame.status != "ok" or (frame.confidence or 0) >= stricter(threshold):
        return frame
    if slots and len(frame.words) <= BARE and not any(concept.name in slots for concept in frame.concepts):
        return frame.doubted(Doubt("low_confidence", None, "it may be an answer that was misheard"))
    for concept in frame.concepts:
        if concept.name in slots:
            rival = f"; it may be {concept.rivals[0].value}" if concept.rivals else ""
            because = f"the chance that {concept.value} is what was said is {frame.confidence:.2f}{rival}"
            frame = frame.doubted(Doubt("unclear_value", concept.name, because))
    return frame
