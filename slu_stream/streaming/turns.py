"""What the decoder heard, as the frames of numbered turns: rescored, cleared of noise, and amended."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from slu_stream.asr.engine import Candidate
from slu_stream.asr.ngrams import symbols_of
from slu_stream.corpus import Span
from slu_stream.frames import Frame, Hypothesis, Word
from slu_stream.languages import language, tokenise
from slu_stream.slots import Context
from slu_stream.streaming.endpoint import DECODER_LAG, Pauses, chance_of_end
from slu_stream.streaming.recognition import Recognition
from slu_stream.streaming.second_look import SecondLook
from slu_stream.streaming.tape import Tape
from slu_stream.understanding.pipeline import Understanding, plausibility

_APART = 0.4  # seconds between a phantom word and the speech that it is no part of
_NOTICED = 2 * DECODER_LAG  # the longest that a first word takes to show in a partial result
_PHRASE_BONUS = 3.0  # log likelihood, for each of the caller's phrases in a candidate
_RUN_UP = 0.5  # seconds before a turn's first word that are heard again with it
_TRUSTED = 0.85

HearAgain = Callable[[float], Sequence[Candidate]]
"""The n-best list of all the audio since a time, or an empty one where it cannot be heard again."""


class Turns:
    def __init__(
        self,
        understanding: Understanding,
        recognition: Recognition,
        tape: Tape,
        source: str | None,
        pauses: Pauses,
        phrases: Sequence[str],
    ) -> None:
        self._understanding, self._ngrams = understanding, recognition.ngrams
        self._source, self._pauses = source, pauses
        self._wording = language(understanding.language).phrases
        self._phrases = [said for phrase in phrases if (said := self._spaced(phrase)).strip()]
        self._second_look = SecondLook(understanding, recognition, tape)
        self._count = 0
        self._last: tuple[Frame, Context] | None = None  # the final that may be amended, as it was understood
        self.context = Context()
        self.end = 0.0  # of the last word in any final

    @property
    def next_id(self) -> str:
        return str(self._count + 1)

    def forget(self) -> None:
        """Let nothing amend the last final."""
        self._last = None

    def amendable(self, noticed: float) -> bool:
        """Whether speech that is noticed at this time may still belong to the last turn."""
        return self._last is not None and noticed - self.end <= self._pauses.amend + _NOTICED

    def is_noise(self, words: Sequence[str]) -> bool:
        noise_words = self._wording.noise_words.issuperset(words)
        return noise_words and (
            not words or not self.context.expect or not self._frame(map(Word, words)).concepts
        )

    def partial(self, heard: Sequence[str], noticed: float) -> tuple[Frame, float]:
        """The frame so far, and the chance that its sentence is complete."""
        words = tuple(map(Word, heard))
        if self._last and self.amendable(noticed + _NOTICED - DECODER_LAG):
            last, context = self._last
            frame = replace(self._frame(last.words + words, context), amends=last.id)
        else:
            frame = self._frame(words)
        return replace(frame, type="partial"), self._completeness(frame)

    def final(
        self, candidates: Sequence[Candidate], noticed: float, lost: bool, hear_again: HearAgain
    ) -> Frame:
        frame, context = self._best((), candidates, self.context), self.context
        amended: Frame | None = None
        if self._last and self.amendable(noticed) and self._follows(self._last[0], frame):
            last, asked = self._last
            whole = self._best(last.words, candidates, asked)
            if _is_one_turn(last, frame, whole, context.expect != asked.expect):
                frame, context, amended = whole, asked, last
        wants_again = frame.start is not None and (amended or _is_doubtful(frame))
        if wants_again and (reheard := hear_again((frame.start or 0) - _RUN_UP)):
            again = self._best((), reheard, context)
            if plausibility(again) > plausibility(frame):
                frame = again
        if amended:
            frame = replace(frame, amends=amended.id)
        if lost or (amended and amended.audio_lost):
            status = "unsure" if frame.status == "ok" else frame.status
            frame = replace(frame, status=status, doubts=(*frame.doubts, "audio_lost"), audio_lost=True)
        self._count += 1
        self._last = (frame, context) if frame.end is not None else None
        self.end = frame.end or self.end
        return frame

    def _follows(self, last: Frame, frame: Frame) -> bool:
        if frame.start is None or frame.end is None or last.start is None:
            return False
        return (
            frame.start - self.end <= self._pauses.amend and frame.end - last.start <= self._pauses.max_turn
        )

    def _frame(self, words: Iterable[Word], context: Context | None = None) -> Frame:
        hypothesis = Hypothesis(tuple(words), self.next_id, self._source)
        return self._understanding.frames([hypothesis], context or self.context)[0]

    def _best(self, before: tuple[Word, ...], candidates: Sequence[Candidate], context: Context) -> Frame:
        heard = [before + self._without_phantoms(words) for words, _ in candidates]
        hypotheses = [Hypothesis(words, self.next_id, self._source) for words in heard]
        wanted = self._phrases + [
            self._spaced(value) for listed in context.values.values() for value in listed
        ]
        scores = [
            candidate.score + _PHRASE_BONUS * sum(map(self._spaced(hypothesis.text).__contains__, wanted))
            for candidate, hypothesis in zip(candidates, hypotheses, strict=True)
        ]
        weights = [math.exp(score - max(scores)) for score in scores]
        frame = self._understanding.choose(self._understanding.frames(hypotheses, context), weights)
        words = self._second_look.words(frame, context, bool(self._phrases)) if frame.words else None
        if words is None:
            return frame
        second = self._frame(words, context)
        lost_its_way = (
            frame.status == "ok" and second.status != "ok" and len(second.tagged) != len(frame.tagged)
        )
        return frame if lost_its_way else second

    def _spaced(self, text: str) -> str:
        return f" {' '.join(tokenise(text, self._understanding.language))} "

    def _without_phantoms(self, words: tuple[Word, ...]) -> tuple[Word, ...]:
        """Drop the little words that noise puts well before or after the speech."""

        def apart(first: Word, second: Word) -> bool:
            return (second.start or 0) - (first.end or 0) > _APART

        noise_words = self._wording.noise_words
        real = [index for index, word in enumerate(words) if word.word not in noise_words]
        if not real:
            return words
        first, last = real[0], real[-1]
        while first > 0 and not apart(words[first - 1], words[first]):
            first -= 1
        while last + 1 < len(words) and not apart(words[last], words[last + 1]):
            last += 1
        return words[first : last + 1]

    def _completeness(self, frame: Frame) -> float:
        last = frame.concepts[-1] if frame.concepts and frame.status == "ok" else None
        if last and last.name == self.context.expect and last.span[1] == len(frame.words):
            return 1.0
        if frame.status != "no_match" and any(
            doubt.startswith(("missing", "unknown")) for doubt in frame.doubts
        ):
            return 0.0
        spans = [Span(concept.name, *concept.span) for concept in frame.tagged]
        symbols = symbols_of([word.word for word in frame.words], spans)
        return chance_of_end(self._ngrams, symbols, self._wording.dangling)


def _is_doubtful(frame: Frame) -> bool:
    """Whether a turn seems to be the domain's, but was not heard well."""
    unsure_words = any((word.confidence or 1) < _TRUSTED for word in frame.words)
    return unsure_words and frame.status != "no_match" and plausibility(frame) < _TRUSTED


def _is_one_turn(last: Frame, rest: Frame, whole: Frame, asked_again: bool) -> bool:
    """Whether `rest` goes on from `last`, rather than being chatter around a request or the next answer."""
    if whole.cancelled or whole.withdrawn != last.withdrawn[: len(whole.withdrawn)]:
        return not asked_again or rest.status != "ok"
    if rest.status == "ok" and (asked_again or (last.status == "no_match" and whole.status != "ok")):
        return False
    return not (last.status == "ok" and whole.status != "ok" and len(whole.tagged) <= len(last.tagged))
