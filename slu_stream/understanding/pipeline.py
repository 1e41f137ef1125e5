"""The steps from words to frames, in their order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, partial
from typing import TYPE_CHECKING

from slu_stream.bundle import EXEMPLARS, HASSIL, NGRAMS, Bundle
from slu_stream.errors import SluError
from slu_stream.frames import Doubt, Frame, Hypothesis, Word
from slu_stream.languages import tokenise
from slu_stream.pacing import give_way
from slu_stream.slots import Context, ListedValue, Slot
from slu_stream.taggers.features.categories import kind_of
from slu_stream.taggers.prediction import Prediction, Tagger
from slu_stream.understanding.acts import ActCheck
from slu_stream.understanding.analysis import Analysis, Meaning, Utterance, Values
from slu_stream.understanding.answers import as_answer, is_dictation
from slu_stream.understanding.choosing import best_supported
from slu_stream.understanding.comparison import Comparer
from slu_stream.understanding.confidence import UNCALIBRATED, weigh
from slu_stream.understanding.doubts import UNHEARD, doubt_values, request_doubts, stray_days
from slu_stream.understanding.hours import settle_hours
from slu_stream.understanding.intents import allowed_first, allowed_uses
from slu_stream.understanding.items import Catalogue, catalogues, itemised
from slu_stream.understanding.joining import join
from slu_stream.understanding.literal import agreeing, look_up, wording_doubts
from slu_stream.understanding.resolver import Resolver, callers_listing
from slu_stream.understanding.revisions import revise
from slu_stream.understanding.several import Knowledge, with_requests
from slu_stream.understanding.several.seams import Seams, beside_pack
from slu_stream.understanding.status import frame_of, judge
from slu_stream.understanding.unlisted import unlikely_names
from slu_stream.understanding.values import resolved
from slu_stream.understanding.words import begin
from slu_stream.values import Listing

if TYPE_CHECKING:
    from slu_stream.understanding.hassil_meanings import HassilMeanings

THRESHOLD = 0.5
_RANK_WEIGHT = 0.3  # how much less likely each entry of an unscored n-best list is taken to be


def interpret(
    utterance: Utterance,
    prediction: Prediction,
    resolver: Resolver,
    usual_hours: Sequence[int] = (),
    catalogue: Catalogue | None = None,
) -> Meaning:
    """A prediction's values, which of them stand, and what is in doubt about them."""
    if not (meaning := itemised(utterance, prediction, catalogue, resolver) if catalogue else None):
        meaning = Meaning(prediction, resolved(utterance, prediction, resolver))
        if not prediction.literal:
            revise(utterance, meaning)
    settle_hours(utterance, meaning, resolver, usual_hours)
    join(utterance, meaning, resolver)
    doubt_values(meaning)
    return meaning


def _is_free_speech(analysis: Analysis) -> bool:
    """Whether its meaning rests on the tagger alone."""
    return bool(analysis.meanings) and not analysis.is_spelled and not analysis.is_answer


def _hassil_meanings(bundle: Bundle) -> "HassilMeanings | None":
    if HASSIL not in bundle.files:
        return None
    from slu_stream.understanding.hassil_meanings import HassilMeanings

    return HassilMeanings(bundle.json(HASSIL))


class Understanding:
    """Threads may share one."""

    def __init__(self, bundle: Bundle, tagger: Tagger, threshold: float | None = None) -> None:
        self.threshold = THRESHOLD if threshold is None else threshold
        if not 0 <= self.threshold <= 1:
            raise SluError(f"the threshold must be from 0 to 1, not {threshold}")
        self.bundle, self.manifest, self.language = bundle, bundle.manifest, bundle.manifest.language
        self.tagger = tagger
        self._resolver = Resolver(self.manifest.slots, self.language)
        self._wordings = bundle.wordings
        self._hassil = _hassil_meanings(bundle)
        # The intent that each of the tagger's is, in a frame.
        self.intents = (
            self._hassil.intents if self._hassil else {name: name for name in self.manifest.labels.intents}
        )
        self.catalogues = catalogues(bundle)
        self.comparer = Comparer(bundle) if EXEMPLARS in bundle.files else None
        self._acts = (
            ActCheck(self.manifest.acts, self.language) if self.manifest.acts and not self.comparer else None
        )
        self._weights = {**UNCALIBRATED, **self.manifest.calibration}
        seams = Seams(lambda: bundle.file(NGRAMS))
        self._known = Knowledge(
            self.language,
            self.manifest.slots,
            self.manifest.uses,
            self.manifest.items,
            checks_words=bool(self.comparer),
            seam=beside_pack(seams, self.language) if self.comparer else seams.odds,
            joins=seams.joins,
            is_listed=lambda name, tokens: self._resolver.expects(name, tokens),
            encoder=bundle.encoder if self.comparer else None,
            may_be_several=self.comparer.may_be_several if self.comparer else lambda _: True,
            nearness=self.comparer.nearness if self.comparer else lambda _: 1.0,
        )

    def analyse(
        self, hypotheses: Sequence[Hypothesis], context: Context, brief: bool = False
    ) -> list[Analysis]:
        """The record of every step, for the words of each hypothesis. N-best lists play no part.

        `brief` leaves out the comparison with the domain's wording, which is the dearest step.
        """
        now, capitals = context.reference_time(), self.tagger.reads_capitals
        if self._hassil and (allowed := context.intents) is not None:
            labels = [label for label, name in self.intents.items() if name in allowed or label in allowed]
            context = replace(context, intents=labels)
        analyses = [begin(hypothesis, context, now, self.language, capitals) for hypothesis in hypotheses]
        if self._wordings:
            for analysis in analyses:
                give_way()
                look_up(analysis, self._wordings, self._resolver, self.catalogues)
                if self._hassil:
                    self._hassil.look_up(analysis, self._resolver)
        self._tag(
            [analysis for analysis in analyses if analysis.utterance.tokens and not analysis.prediction]
        )
        for analysis in analyses:
            give_way()
            if analysis.prediction:
                self._understand(analysis, analysis.prediction, brief)
        if self._acts and (unchecked := list(filter(_is_free_speech, analyses))):
            self._acts.check(unchecked)
        for analysis in analyses:
            if self._hassil and analysis.prediction:
                self._hassil.settle(analysis, self._resolver)
            judge(analysis, self.threshold)
        return analyses

    def _tag(self, analyses: list[Analysis]) -> None:
        predictions = self.tagger.read([analysis.sentence for analysis in analyses]) if analyses else ()
        for analysis, prediction in zip(analyses, predictions, strict=True):
            analysis.prediction = prediction

    def _understand(self, analysis: Analysis, prediction: Prediction, brief: bool) -> None:
        utterance, resolver, expected = analysis.utterance, self._resolver, analysis.context.expect

        def meaning_of(each: Prediction, is_answer: bool = False) -> Meaning:
            catalogue = None if is_answer else self.catalogues.get(each.intent or "")
            hours = self.manifest.hours.get(each.intent or "", ())
            return interpret(utterance, each, resolver, hours, catalogue)

        if analysis.matches and not prediction.literal:
            prediction = agreeing(prediction, analysis.matches)
        if self.comparer and not analysis.is_spelled and not is_dictation(expected, utterance, resolver):
            is_prompted = expected is not None or analysis.context.intents is not None
            analysis.meanings = self.comparer.ranked(
                utterance, prediction, resolver, meaning_of, brief, is_prompted
            )
        else:
            analysis.meanings = analysis.meanings or [meaning_of(prediction)]
        if (allowed := analysis.context.intents) is not None:
            analysis.meanings = allowed_first(analysis.meanings, allowed)
        if expected is not None and not analysis.is_spelled:
            uses = allowed_uses(self.manifest.uses, expected, allowed)
            answer = as_answer(expected, utterance, analysis.meanings[0], resolver, uses)
            if answer:
                analysis.is_answer = True
                analysis.meanings = [meaning_of(answer, is_answer=True), *analysis.meanings]
        doubts = (*request_doubts(analysis, self.manifest), *self._objections(analysis))
        analysis.doubts += dict.fromkeys((*analysis.meanings[0].doubts, *doubts))
        weigh(analysis, resolver, self._weights)

    def _objections(self, analysis: Analysis) -> Iterator[Doubt]:
        """Reasons to think that the speaker is not making this request."""
        meaning = analysis.meanings[0]
        yield from unlikely_names(analysis, self._resolver)
        if self._wordings:
            yield from wording_doubts(analysis, self._wordings)
        if self.comparer and meaning.comparison:
            yield from self.comparer.refusals(analysis.utterance, meaning.comparison)
        elif self._acts and _is_free_speech(analysis):
            yield from stray_days(analysis.utterance, meaning)

    def frames(self, hypotheses: Sequence[Hypothesis], context: Context, brief: bool = False) -> list[Frame]:
        """One frame for each hypothesis, from whichever entry of its n-best list makes most sense."""
        understand = cache(partial(self._request, context, brief))  # entries of a list have pieces in common
        analyses = self.analyse(hypotheses, context, brief)
        firsts = [self._frame(analysis, understand, brief) for analysis in analyses]
        for index, hypothesis in enumerate(hypotheses):
            if hypothesis.alternatives:
                others = [
                    Hypothesis(words, hypothesis.id, hypothesis.source) for words in hypothesis.alternatives
                ]
                frames = [firsts[index], *self.frames(others, context)]
                best = self.choose(frames, [_RANK_WEIGHT**rank for rank in range(len(frames))])
                hides_gap = UNHEARD in frames[0].doubts and UNHEARD not in best.doubts
                firsts[index] = best.doubted(UNHEARD) if hides_gap else best
        return firsts

    def frame(self, analysis: Analysis) -> Frame:
        """The frame of an analysis, or of its requests if it has several."""
        return self._frame(analysis, partial(self._request, analysis.context, False), brief=False)

    def _frame(self, analysis: Analysis, understand: Callable[..., Frame], brief: bool) -> Frame:
        whole = frame_of(analysis, self.manifest)
        if not analysis.meanings or analysis.is_answer or any(not m.unlisted for m in analysis.matches):
            return whole
        tokens, prediction = analysis.utterance.tokens, analysis.meanings[0].prediction
        opening = partial(understand, may_answer=True) if analysis.context.expect else None
        return with_requests(whole, tokens, prediction, understand, self._known, opening, brief)

    def _request(
        self, context: Context, brief: bool, words: tuple[Word, ...], may_answer: bool = False
    ) -> Frame:
        """Some of a turn's words as one request. Only its first words may answer a question."""
        context = context if may_answer else replace(context, expect=None)
        return frame_of(self.analyse([Hypothesis(words)], context, brief)[0], self.manifest)

    def choose(self, frames: Sequence[Frame], weights: Sequence[float]) -> Frame:
        return best_supported(frames, weights, self.threshold)

    @property
    def slots(self) -> Mapping[str, Slot]:
        return self._resolver.slots

    def listings(self, name: str, context: Context) -> list[Listing]:
        """A slot's own values, and the caller's."""
        own = [callers_listing(context.values[name], self.language)] if name in context.values else []
        return [self._resolver.listing(name), *own]

    def check(self, context: Context) -> None:
        for name in (*context.values, *([] if context.expect is None else [context.expect])):
            if name not in self.slots:
                near = get_close_matches(name, self.slots) or list(self.slots)[:8]
                raise SluError(f"there is no slot {name!r}; try {', '.join(near)}")
        if isinstance(context.intents, str):
            raise SluError("the intents must be a list, not one string")
        for name in context.intents or ():
            if name not in (known := dict.fromkeys(self.intents.values())):
                near = get_close_matches(name, known) or list(known)[:8]
                raise SluError(f"there is no intent {name!r}; try {', '.join(near)}")
        for name, listed in context.values.items():
            if isinstance(listed, str):
                raise SluError(f"the values of {name!r} must be a list, not one string")

    def add_values(self, values: Values) -> None:
        self.check(Context(values=values))
        slots = dict(self.slots)
        for name, added in values.items():
            known = {listed.value for listed in slots[name].values}
            new = [ListedValue(value) for value in dict.fromkeys(added) if value not in known]
            slots[name] = replace(slots[name], values=(*slots[name].values, *new))
            self.tagger.add_phrases([(" ".join(tokenise(v, self.language)), kind_of(name)) for v in added])
        self._resolver = Resolver(slots, self.language)
