"""What lies behind a frame, gathered for a person to read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from slu_stream.asr.ngrams import Ngrams
from slu_stream.bundle import NGRAMS
from slu_stream.frames import Frame, Hypothesis
from slu_stream.labels import Origin
from slu_stream.slots import Context
from slu_stream.taggers.workings import Attention, Node, workings_of
from slu_stream.understanding.analysis import Analysis
from slu_stream.understanding.exemplars import Exemplar
from slu_stream.understanding.pipeline import Understanding
from slu_stream.understanding.status import frame_of

_SHOWN = 4  # intents, and training sentences


class RankedIntent(NamedTuple):
    name: str
    probability: float  # the tagger's
    said_back: str | None = None  # the frame with this intent, in the domain's own wording
    likeness: float | None = None  # the log odds that this is what was said


class Neighbour(NamedTuple):
    text: str
    intent: str | None  # None under `refuse`
    origin: Origin | None
    cosine: float | None  # None for a wording that spells the sentence out


class Explanation(NamedTuple):
    frame: Frame
    intents: Sequence[RankedIntent]  # the frame's first
    neighbours: Sequence[Neighbour]
    unexplained: Sequence[int]  # places among the frame's words
    workings: Attention | Node | None = None  # of the networks that have any to show
    requests: Sequence["Explanation"] = ()  # if the frame has several: of each one's sentence


def explain(understanding: Understanding, hypothesis: Hypothesis, context: Context) -> Explanation:
    [analysis] = understanding.analyse([hypothesis], context)
    if not (frame := understanding.frame(analysis)).requests:
        return _explained(understanding, analysis)
    contexts = [context, *[replace(context, expect=None)] * (len(frame.requests) - 1)]
    requests = [
        _explained(understanding, *understanding.analyse([Hypothesis.from_text(each.sentence or "")], own))
        for each, own in zip(frame.requests, contexts, strict=True)
    ]
    return Explanation(frame, (), (), (), requests=requests)


def _explained(understanding: Understanding, analysis: Analysis) -> Explanation:
    frame, tokens = frame_of(analysis, understanding.manifest), analysis.utterance.tokens
    if not analysis.meanings:
        return Explanation(frame, (), (), ())
    spelling = [Neighbour(m.origin.text, m.intent, m.origin, None) for m in analysis.matches]
    near: Sequence[tuple[float, Exemplar]] = ()
    if understanding.comparer:
        vector = understanding.bundle.encoder.encode(tuple(tokens)).vector
        near = understanding.comparer.exemplars.nearest(vector, [*understanding.manifest.uses, "", None], 300)
    by_origin = {
        each.origin or each.text: Neighbour(each.text, each.intent, each.origin, cosine)
        for cosine, each in reversed(near)
    }
    by_origin |= {each.origin or each.text: each for each in spelling}
    neighbours = sorted(by_origin.values(), key=lambda each: -(each.cosine or 2))[:_SHOWN]
    places = sorted({analysis.utterance.owners[at] for at in _unexplained(understanding, analysis)})
    workings = workings_of(understanding.tagger, analysis.sentence)
    return Explanation(frame, _intents(understanding, analysis), neighbours, places, workings)


def _intents(understanding: Understanding, analysis: Analysis) -> list[RankedIntent]:
    found: dict[str, RankedIntent] = {}
    for meaning in analysis.meanings:
        if (name := meaning.prediction.intent) is not None and name not in found:
            found[name] = RankedIntent(name, meaning.prediction.intent_probability)
            if meaning.comparison and meaning.comparison.restatement:
                said_back = " ".join(meaning.comparison.restatement.tokens)
                found[name] = found[name]._replace(
                    said_back=said_back, likeness=meaning.comparison.fit.likeness
                )
    [tagged] = understanding.tagger.read([analysis.sentence])
    chances = [(each.intent_probability, each.intent) for each in tagged.runners_up]
    if not chances:
        chances = list(zip(tagged.intent_chances, understanding.manifest.labels.intents, strict=False))
    for chance, other in sorted(
        [(tagged.intent_probability, tagged.intent), *chances], key=lambda each: -each[0]
    ):
        if other is not None:
            found.setdefault(other, RankedIntent(other, chance))
    return list(found.values())[:_SHOWN]


def _unexplained(understanding: Understanding, analysis: Analysis) -> Sequence[int]:
    """By the comparison, or else the tokens outside concepts that no training sentence has."""
    meaning = analysis.meanings[0]
    if meaning.comparison:
        return meaning.comparison.unexplained
    if analysis.is_spelled or analysis.is_answer:
        return ()
    known = Ngrams(**understanding.bundle.json(NGRAMS)).followers[()]
    inside = {at for fill in meaning.fills for at in range(fill.start, fill.end)}
    return [
        at for at, token in enumerate(analysis.utterance.tokens) if at not in inside and token not in known
    ]
