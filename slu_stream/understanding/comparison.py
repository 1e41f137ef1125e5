"""Accounting for every word: the frame is said back in the domain's wording, and compared with the turn."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from math import log
from operator import itemgetter, mul
from typing import NamedTuple

import numpy as np

from slu_stream.bundle import EXEMPLAR_VECTORS, EXEMPLARS, Bundle
from slu_stream.encoder import Encoded, Encoder
from slu_stream.frames import Doubt
from slu_stream.labels import Mention, Origin
from slu_stream.languages import language
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.acts import act_doubt, foreign_act
from slu_stream.understanding.analysis import Comparison, Fit, Meaning, Utterance
from slu_stream.understanding.mending import mended
from slu_stream.understanding.outline import padding, scan, triggers
from slu_stream.understanding.resolver import Resolver
from slu_stream.values import SAID_AT
from slu_stream.wordings import Restatement, Wordings

VECTOR_STEPS = 400  # of a stored vector's bytes, to a length of 1
_RESTATEMENTS = 4
_PLAINLY_SAME = 4.0  # log odds past which no other restatement is tried
_SETTLED = 2.0  # log odds past which only a close runner-up is compared
_HOPELESS, _CLOSE = 0.003, 0.1  # probabilities of an intent
_MOST_LEFTOVERS = 20
_COSTLY = 0.7  # what a word must take from the log odds to be named

Interpret = Callable[[Prediction], Meaning]
_first = itemgetter(0)


class Exemplar(NamedTuple):
    """A training sentence."""

    intent: str | None  # None under `refuse`
    text: str
    origin: Origin | None
    has_concepts: bool


class Likeness(NamedTuple):
    log_odds: float
    costs: Sequence[float]
    restatement: Restatement
    nearness: float


def likest(encoder: Encoder, said: Encoded, restatements: Sequence[Restatement]) -> Likeness | None:
    best = None
    for restatement in restatements:
        reference = encoder.encode(restatement.tokens)
        found = Likeness(
            *encoder.compare(said, reference), restatement, float(said.vector @ reference.vector)
        )
        best = found if best is None or found.log_odds > best.log_odds else best
        if best.log_odds > _PLAINLY_SAME:
            break
    return best


class Comparer:
    def __init__(self, bundle: Bundle) -> None:
        stored = bundle.json(EXEMPLARS)
        self._encoder, self._acts = bundle.encoder, bundle.manifest.acts
        self._uses = bundle.manifest.uses
        self._wordings: Wordings | None = bundle.wordings
        self._breadths: Mapping[str, float] = stored["breadths"]
        self._weights: Mapping[str, Sequence[float]] = stored["weights"]
        self._exemplars = [
            Exemplar(i, text, o and Origin(*o), has) for i, text, o, has in stored["sentences"]
        ]
        vectors = np.frombuffer(bundle.file(EXEMPLAR_VECTORS), np.int8).reshape(len(self._exemplars), -1)
        self._vectors = vectors.astype(np.float32) / VECTOR_STEPS
        self._rows: dict[str | None, list[int]] = {}
        for row, exemplar in enumerate(self._exemplars):
            self._rows.setdefault(exemplar.intent, []).append(row)

    def nearest(self, tokens: Sequence[str], intents: Collection[str | None]) -> list[tuple[float, Exemplar]]:
        """The intents' training sentences by their cosine with some tokens, nearest first."""
        rows = [row for intent in intents for row in self._rows.get(intent, ())]
        cosines = self._vectors[rows] @ self._encoder.encode(tuple(tokens)).vector
        return [(cosines.item(at), self._exemplars[rows[at]]) for at in np.argsort(-cosines).tolist()]

    def ranked(
        self, utterance: Utterance, prediction: Prediction, resolver: Resolver, interpret: Interpret
    ) -> list[Meaning]:
        """The meanings of a prediction and of its runners-up, each with its comparison, best first."""
        found: list[tuple[float, Meaning]] = []

        def compared(each: Prediction, is_mended: bool = False) -> tuple[Meaning, Comparison]:
            meaning = interpret(each)
            meaning.comparison = self._compare(utterance, meaning, resolver, is_mended)
            return meaning, meaning.comparison

        for candidate in (prediction, *prediction.runners_up):
            if found and candidate.intent_probability < (
                _CLOSE if max(map(_first, found)) > _SETTLED else _HOPELESS
            ):
                break
            meaning, comparison = compared(candidate)
            found.append((comparison.log_odds, meaning))
            if other := mended(utterance, meaning, resolver, self._uses.get(candidate.intent or "", ())):
                meaning, comparison = compared(candidate := other, is_mended=True)
                found.append((comparison.log_odds, meaning))
            if _has_negation(meaning):  # it may be how the request is put: "I don't want the fries"
                as_said, comparison = compared(candidate._replace(literal=True))
                wording = list(comparison.restatement.tokens) if comparison.restatement else []
                is_own = any(
                    "negation" in cue.kinds for cue in scan(wording, 0, len(wording), utterance.lang)
                )
                if is_own or (
                    (meaning.doubts or not meaning.concepts) and comparison.fit.likeness > _SETTLED
                ):
                    found.append((comparison.log_odds + _SETTLED * (comparison.fit.likeness > 0), as_said))
        return [meaning for _, meaning in sorted(found, key=_first, reverse=True)]

    def _compare(
        self, utterance: Utterance, meaning: Meaning, resolver: Resolver, is_mended: bool
    ) -> Comparison:
        prediction, intent = meaning.prediction, meaning.prediction.intent
        places, mentions = _standing(utterance, meaning)
        tokens = tuple(utterance.tokens[place] for place in places)
        said = self._encoder.encode(tokens)
        nearest = self.nearest(tokens, [intent or ""])[:1]
        restatements = (
            self._wordings.nearest(intent or "", tokens, mentions, _RESTATEMENTS) if self._wordings else []
        )
        if not mentions:  # then an example can be taken as it is
            restatements[1:1] = [_as_restatement(each) for _, each in nearest if not each.has_concepts]
        best = likest(self._encoder, said, restatements)
        nearness = max([cosine for cosine, _ in nearest] + ([best.nearness] if best else []), default=0.0)
        inside = {at for mention in mentions for at in range(mention.start, mention.end)}
        own = self._wordings.words(intent) if self._wordings else frozenset()
        leftover = [at for at, token in enumerate(tokens) if at not in inside and token not in own]
        strays = _values_among(tokens, leftover, self._uses.get(intent or "", ()), resolver, utterance.lang)
        act, chance = foreign_act(said.acts, self._acts.get(intent or "", {}))
        fit = Fit(
            1.0,
            min(max(best.log_odds, -8), 5) if best else 0.0,
            nearness,
            log(1.01 - chance),
            log(prediction.intent_probability + 1e-3),
            -log(1.01 - prediction.intent_probability),
            log(prediction.tags_probability + 1e-2),
            bool(best and best.restatement.missing),
            bool(best and best.restatement.appended),
            any(doubt.kind in ("unknown_value", "conflict") for doubt in meaning.doubts),
            is_mended,
            any(
                not resolver.expects(f.name, utterance.tokens[f.start : f.end])
                for f in meaning.concepts
                if f.slot.open
            ),
            bool(strays),
        )
        breadth = self._breadths.get(intent or "", 1.0)
        narrow, broad = (sum(map(mul, self._weights[name], fit)) for name in ("narrow", "broad"))
        costly = {at for at, cost in enumerate(best.costs if best else ()) if cost > _COSTLY} - inside
        return Comparison(
            narrow + breadth * (broad - narrow),
            fit,
            breadth,
            best and best.restatement,
            [places[at] for at in sorted(costly.union(strays))],
            (act, chance),
        )

    def refusals(self, utterance: Utterance, comparison: Comparison) -> Iterator[Doubt]:
        """A doubt if the sentence is more like one under `refuse` than like the intent's own."""
        for cosine, exemplar in self.nearest(utterance.tokens, [None])[:1]:
            said = self._encoder.encode(tuple(utterance.tokens))
            like = likest(self._encoder, said, [_as_restatement(exemplar)])
            if like and (like.log_odds > max(comparison.fit.likeness, 0) or cosine > comparison.fit.nearness):
                yield Doubt("refused", None, f'it is like "{exemplar.text}", which {exemplar.origin} refuses')


def causes(utterance: Utterance, comparison: Comparison) -> Iterator[Doubt]:
    """What a low confidence comes from, where the comparison can tell."""
    if comparison.foreign_act[1] > 0.5:
        yield act_doubt(*comparison.foreign_act)
    elif comparison.restatement and comparison.fit.likeness < 0:
        said = " ".join(utterance.tokens[place] for place in comparison.unexplained)
        nearest = f'"{" ".join(comparison.restatement.tokens)}" ({comparison.restatement.origin})'
        yield Doubt(
            "unexplained_words",
            None,
            f'"{said}" sets it apart from {nearest}' if said else f"it differs from {nearest}",
        )


def _as_restatement(exemplar: Exemplar) -> Restatement:
    return Restatement(tuple(exemplar.text.split()), exemplar.origin or Origin("", 0, ""), True, (), ())


def _has_negation(meaning: Meaning) -> bool:
    is_withdrawn = any(fill.reason == "negated" for fill in meaning.fills)
    return is_withdrawn or any(doubt.kind == "maybe_negated" for doubt in meaning.doubts)


def _values_among(
    tokens: Sequence[str], leftover: Sequence[int], slots: Collection[str], resolver: Resolver, lang: str
) -> list[int]:
    """The places of leftover words that are a value of one of the slots, a date or a quantity."""
    found: list[int] = []
    for start in leftover[:_MOST_LEFTOVERS]:
        for end in (
            range(start + 1, min(start + 3, len(tokens)) + 1) if tokens[start] not in padding(lang) else ()
        ):
            text = " ".join(tokens[start:end])
            is_listed = any(resolver.listing(name).match(tokens[start:end]) for name in slots)
            if is_listed or any(
                resolver.whole(kind, None, text, SAID_AT).value for kind in ("date", "number")
            ):
                found += range(start, end)
    return found


def _standing(utterance: Utterance, meaning: Meaning) -> tuple[list[int], list[Mention]]:
    """The places of the tokens that are left once what was taken back is gone, and the concepts among those.

    A value that corrects another takes its place.
    """
    tokens, fills, any_of = utterance.tokens, meaning.fills, language(utterance.lang).cues.any_of
    stands_at = {fill: fill for fill in fills if not fill.reason}
    by_span = {fill.span: fill for fill in fills}
    for fill in list(stands_at):
        first = fill
        while first.replaces in by_span and by_span[first.replaces].name == fill.name:
            first = by_span[first.replaces]
        stands_at[first] = stands_at.pop(fill)
    places: list[int] = []
    mentions, position, before = [], 0, None
    for fill in fills:
        end = fill.start
        if fill not in stands_at:
            cues = (
                []
                if triggers(utterance.lang).isdisjoint(tokens)
                else list(scan(tokens, position, end, utterance.lang))
            )
            if any("exception" in cue.kinds or tokens[cue.start - 1] in any_of for cue in cues):
                end = fill.end  # "anywhere but the office" narrows the request, and no concept says so
            elif cues:
                end = cues[0].start
            elif before is not None and before not in stands_at:
                end = position
        places += range(position, end)
        if standing := stands_at.get(fill):
            mentions.append(
                Mention(standing.name, len(places), len(places) + standing.end - standing.start, 1.0)
            )
            places += range(standing.start, standing.end)
        position, before = fill.end, fill
    return [*places, *range(position, len(tokens))], mentions
