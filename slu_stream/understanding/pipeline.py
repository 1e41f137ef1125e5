"""From words to frames: tag, resolve values, and judge how far the result can be trusted."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches

from slu_stream.bundle import Bundle
from slu_stream.corpus import Span
from slu_stream.errors import SluError
from slu_stream.frames import MAX_WORDS, Frame, Hypothesis, Intent, Status, Word
from slu_stream.labels import Mention
from slu_stream.languages import Spoken, speak, tokenise
from slu_stream.slots import Context, ListedValue, Slot
from slu_stream.taggers.consensus import Consensus
from slu_stream.taggers.features.categories import kind_of
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.loading import load_tagger
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.confidence import UNCALIBRATED, Evidence, probability
from slu_stream.understanding.interpreter import Interpreter
from slu_stream.understanding.mentions import Meaning
from slu_stream.understanding.refusals import negated_verb

THRESHOLD = 0.5
_RANK_WEIGHT = 0.3  # how much less likely each entry of an unscored n-best list is taken to be
_UNLIKELY_FRAME = 0.05  # keeps the recogniser's word in a choice between poor frames
_OWN_REQUEST = 0.9
_MAX_TOKENS = 5 * MAX_WORDS


class Understanding:
    """One bundle, or several as a consensus. The first one speaks for them on all but tags and intents."""

    def __init__(self, bundles: Sequence[Bundle], threshold: float | None = None) -> None:
        self.manifest = first = bundles[0].manifest
        self.threshold = THRESHOLD if threshold is None else threshold
        if not 0 <= self.threshold <= 1:
            raise SluError(f"the threshold must be from 0 to 1, not {threshold}")
        for other in bundles[1:]:
            shared = set(other.manifest.slots) & set(first.slots)
            if other.manifest.language != first.language or 2 * len(shared) < len(first.slots):
                raise SluError(
                    f"{other.folder}: a consensus needs the language and slots of {bundles[0].folder}"
                )
        self.language = first.language
        self.slots: Mapping[str, Slot] = {
            n: s for b in reversed(bundles) for n, s in b.manifest.slots.items()
        }
        self._taggers = [load_tagger(bundle) for bundle in bundles]
        self._tagger = self._taggers[0] if len(bundles) == 1 else Consensus(self._taggers)
        self._capitals = any(getattr(tagger, "reads_capitals", False) for tagger in self._taggers)
        self._interpreter = Interpreter(self.slots, self.language)
        self._evidence = Evidence(self.slots, self.language)
        self._weights = {**UNCALIBRATED, **first.calibration}

    def check(self, context: Context) -> None:
        for name in (*context.values, *([] if context.expect is None else [context.expect])):
            if name not in self.slots:
                near = get_close_matches(name, self.slots) or list(self.slots)[:8]
                raise SluError(f"there is no slot {name!r}; try {', '.join(near)}")
        for name, listed in context.values.items():
            if isinstance(listed, str):
                raise SluError(f"the values of {name!r} must be a list, not one string")

    def add_values(self, values: Mapping[str, Sequence[str]]) -> None:
        self.check(Context(values=values))
        slots = dict(self.slots)
        for name, added in values.items():
            known = {listed.value for listed in slots[name].values}
            new = [ListedValue(value) for value in dict.fromkeys(added) if value not in known]
            slots[name] = replace(slots[name], values=(*slots[name].values, *new))
        phrases = [
            (" ".join(tokenise(v, self.language)), kind_of(n)) for n, added in values.items() for v in added
        ]
        for lexicon in filter(None, (getattr(tagger, "lexicon", None) for tagger in self._taggers)):
            lexicon.gazetteer = lexicon.gazetteer.adding(phrases)
        self._interpreter, self._evidence = Interpreter(slots, self.language), Evidence(slots, self.language)
        self.slots = slots

    def frames(self, hypotheses: Sequence[Hypothesis], context: Context) -> list[Frame]:
        """One frame for each hypothesis, from whichever entry of its n-best list makes most sense."""
        firsts = self._frames(hypotheses, context)
        for index, hypothesis in enumerate(hypotheses):
            if hypothesis.alternatives:
                others = [
                    Hypothesis(words, hypothesis.id, hypothesis.source) for words in hypothesis.alternatives
                ]
                frames = [firsts[index], *self._frames(others, context)]
                firsts[index] = self.choose(frames, [_RANK_WEIGHT**rank for rank in range(len(frames))])
        return firsts

    def choose(self, frames: Sequence[Frame], weights: Sequence[float]) -> Frame:
        """The frame that an n-best list supports best. Rival meanings cap its confidence."""
        support: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)
        for rank, (frame, weight) in enumerate(zip(frames, weights, strict=True)):
            meaning = repr((frame.intent and frame.intent.name, [(c.name, c.value) for c in frame.concepts]))
            support[meaning].append((weight * (plausibility(frame) + _UNLIKELY_FRAME), -rank))
        totals = {meaning: sum(weight for weight, _ in votes) for meaning, votes in support.items()}
        winner = max(totals, key=totals.__getitem__)
        rank = -max(support[winner])[1]
        frame, share = frames[rank], totals[winner] / sum(totals.values())
        if frame.confidence is None or share >= frame.confidence:
            return frame
        if frame.status == "ok" and share < self.threshold:
            frame = replace(frame, status="unsure", doubts=("low_confidence",))
        return replace(frame, confidence=round(share, 4))

    def _frames(self, hypotheses: Sequence[Hypothesis], context: Context) -> list[Frame]:
        now = context.reference_time()
        spoken = [self._speak(hypothesis) for hypothesis in hypotheses]
        sentences = [
            self._sentence(h.words, said, context) for h, said in zip(hypotheses, spoken, strict=True)
        ]
        readings = iter(self._tagger.read(worded) if (worded := [s for s in sentences if s.tokens]) else ())
        return [
            self._frame(hypothesis, said, sentence, next(readings), context, now)
            if sentence.tokens
            else _wordless(hypothesis)
            for hypothesis, said, sentence in zip(hypotheses, spoken, sentences, strict=True)
        ]

    def _speak(self, hypothesis: Hypothesis) -> Spoken:
        if len(hypothesis.words) <= MAX_WORDS:
            spoken = speak([word.word for word in hypothesis.words], self.language)
            if len(spoken.tokens) <= _MAX_TOKENS:
                return spoken
        raise SluError(f"utterance {hypothesis.id} is longer than the limit of {MAX_WORDS} words")

    def _sentence(self, words: Sequence[Word], spoken: Spoken, context: Context) -> Sentence:
        confidences = [words[owner].confidence for owner in spoken.owners]
        return Sentence(
            spoken.tokens,
            confidences if confidences.count(None) < len(confidences) else None,
            [words[owner].word[:1].isupper() for owner in spoken.owners] if self._capitals else None,
            [Span(*found[:3]) for found in self._interpreter.find(spoken, context.values)]
            if context.values
            else (),
        )

    def _answering(
        self, slot: str, reading: Prediction, words: Sequence[Word], spoken: Spoken, context: Context
    ) -> Prediction:
        """The reading, given that the application has just asked for `slot`."""
        answer = self._interpreter.answer(slot, spoken, context.reference_time(), context.values, words)
        if not answer:
            return reading
        sure = min(mention.confidence for mention in answer)
        uses, intent = self.manifest.uses, reading.intent
        # An open slot takes any words on trust, so see whether they are a request of their own.
        is_request = reading.in_domain * reading.intent_probability > _OWN_REQUEST and len(spoken.tokens) > 1
        if sure < 1 and is_request and (reading.mentions or slot not in uses.get(intent or "", ())):
            return reading
        if intent is not None and slot not in uses.get(intent, ()):
            intent = max(uses, key=lambda name: uses[name].get(slot, 0))
        return Prediction(answer, intent, 1.0, max(sure, _OWN_REQUEST))

    def _doubts(
        self, reading: Prediction, meaning: Meaning, spoken: Spoken, context: Context
    ) -> tuple[str, ...]:
        """What is wrong with the request as a whole."""
        doubts: tuple[str, ...] = ()
        if (required := self.manifest.required.get(reading.intent or "")) and context.expect is None:
            filled = {concept.name for concept in meaning.concepts}
            doubts += tuple(f"missing:{slot}" for slot in required if slot not in filled)
        # "I don't want Monday, Tuesday" refuses one value; "don't cancel" refuses the request itself.
        if verb := negated_verb(spoken.tokens, reading.mentions, self.language):
            replaced = meaning.withdrawn and meaning.concepts
            if not replaced and verb not in self.manifest.refusals.get(reading.intent or "", ()):
                doubts += ("negated_request",)
        return doubts

    def _frame(
        self,
        hypothesis: Hypothesis,
        spoken: Spoken,
        sentence: Sentence,
        reading: Prediction,
        context: Context,
        now: datetime | None,
    ) -> Frame:
        if context.expect is not None:
            reading = self._answering(context.expect, reading, hypothesis.words, spoken, context)
        words, weights, belongs = hypothesis.words, self._weights["concept"], reading.in_domain
        evidence = self._evidence.of_concepts(reading, sentence)
        mentions = [
            Mention(name, start, end, round(probability(weights, row) * belongs, 4))
            for (name, start, end, _), row in zip(reading.mentions, evidence, strict=True)
        ]
        meaning = self._interpreter.interpret(words, spoken, mentions, now, context.values)
        name, doubts = reading.intent, meaning.doubts + self._doubts(reading, meaning, spoken, context)
        overall = self._evidence.of_frame(reading, sentence, evidence, bool(meaning.doubts))
        confidence = round(probability(self._weights["frame"], overall) * belongs, 4)
        status: Status = "unsure" if doubts else "ok"
        if meaning.cancelled:
            status, doubts = "no_match", ("cancelled",)
        elif confidence < self.threshold:
            outside = belongs < 0.5
            status = "no_match" if outside else "unsure"
            doubts += ("out_of_domain" if outside else "low_confidence",)
        intent = None
        if name is not None:
            intent = Intent(
                name,
                self.manifest.domains.get(name),
                round(reading.intent_probability * belongs, 4),
            )
        return Frame(
            "final",
            hypothesis.id,
            hypothesis.source,
            status,
            confidence,
            hypothesis.text,
            words[0].start,
            words[-1].end,
            intent,
            meaning.concepts,
            words,
            meaning.withdrawn,
            meaning.joined,
            doubts,
            meaning.cancelled,
            now if meaning.dated or context.now != "clock" else None,
        )


def plausibility(frame: Frame) -> float:
    """How well the words make sense. People do say impossible values, which must not be explained away."""
    if frame.status != "no_match" and any(doubt.startswith("invalid_value") for doubt in frame.doubts):
        return 1.0
    return frame.confidence or 0.0


def _wordless(hypothesis: Hypothesis) -> Frame:
    words, text = hypothesis.words, hypothesis.text
    return Frame(
        "final",
        hypothesis.id,
        hypothesis.source,
        "no_match",
        None,
        text,
        None,
        None,
        None,
        (),
        words,
        doubts=("no_words",),
    )
