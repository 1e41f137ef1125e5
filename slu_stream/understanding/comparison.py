"""Accounting for every word: the frame is said back in the domain's wording, and compared with the turn."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log
from operator import mul
from typing import NamedTuple

from slu_stream.bundle import Bundle
from slu_stream.encoder import ACTS, Encoded, Encoder
from slu_stream.frames import Doubt
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.acts import act_doubt, foreign_act
from slu_stream.understanding.analysis import Comparison, Fit, Meaning, Utterance
from slu_stream.understanding.exemplars import Exemplars
from slu_stream.understanding.mending import mended
from slu_stream.understanding.outline import padding, scan
from slu_stream.understanding.resolver import Resolver
from slu_stream.understanding.standing import standing, stray_values
from slu_stream.wordings import Restatement

FAR = 0.4
"""The cosine with its nearest training sentence under which a sentence is hardly ever a request."""

_RESTATEMENTS = 4
_PLAINLY_SAME, _SETTLED = 4.0, 2.0  # log odds past which no other restatement, and no far intent, is tried
_UNCOMPARED = 2.0  # the likeness of a partial result
_HOPELESS, _CLOSE = 0.003, 0.1  # probabilities of an intent
_INTENT_AGAIN = 0.7
_SAMPLED, _SEVERAL = 0.4, 0.3  # a domain's mean breadth, and the chance of that act
_COSTLY = 0.7  # what a word must take from the log odds to be named

Interpret = Callable[[Prediction], Meaning]


class Likeness(NamedTuple):
    log_odds: float
    costs: Sequence[float]
    restatement: Restatement
    cosine: float


def likest(
    encoder: Encoder, said: Encoded, restatements: Sequence[Restatement], is_far: bool = False
) -> Likeness | None:
    """A sentence that is far from the intent's own gets no second try after a poor one."""
    best = None
    for restatement in restatements:
        reference = encoder.encode(restatement.tokens)
        found = Likeness(
            *encoder.compare(said, reference), restatement, float(said.vector @ reference.vector)
        )
        best = found if best is None or found.log_odds > best.log_odds else best
        if best.log_odds > _PLAINLY_SAME or (is_far and best.log_odds < 0):
            break
    return best


class Comparer:
    def __init__(self, bundle: Bundle) -> None:
        self._encoder, self._wordings, self._manifest = bundle.encoder, bundle.wordings, bundle.manifest
        self._weights: Mapping[str, Sequence[float]] = bundle.manifest.network["weights"]
        self._breadths: Mapping[str, float] = bundle.manifest.network["breadths"]
        self._is_sampled = sum(self._breadths.values()) > _SAMPLED * len(self._breadths)
        self._naming = frozenset(bundle.manifest.network.get("naming", ()))
        self.exemplars = Exemplars(bundle)

    def ranked(
        self,
        utterance: Utterance,
        prediction: Prediction,
        resolver: Resolver,
        interpret: Interpret,
        brief: bool,
        is_prompted: bool,
    ) -> list[Meaning]:
        """The meanings of a prediction and of its runners-up, each with its comparison, best first.

        Words that are far from every intent have only one, unless they may answer a prompt.
        """
        found: list[tuple[float, Meaning]] = []

        def compared(each: Prediction, is_mended: bool = False) -> tuple[Meaning, Comparison]:
            meaning = interpret(each)
            meaning.comparison = self._compare(utterance, meaning, resolver, is_mended, brief)
            return meaning, meaning.comparison

        if brief:
            return [compared(prediction)[0]]
        nearness = self.nearness(utterance.tokens)
        for candidate in (prediction, *prediction.runners_up):
            is_settled = any(log_odds > _SETTLED for log_odds, _ in found)
            if found and candidate.intent_probability < (_CLOSE if is_settled else _HOPELESS):
                break
            meaning, comparison = compared(candidate)
            if nearness < FAR and comparison.fit.likeness < 0 and not (found or is_prompted):
                # The restatement repeats what an open slot took, which makes it seem near.
                meaning.comparison = comparison._replace(fit=comparison.fit._replace(nearness=nearness))
                return [meaning]
            found.append((comparison.log_odds, meaning))
            if meaning.gist is not None:  # a list's values and negations are not the tagger's
                continue
            if other := mended(
                utterance, meaning, resolver, self._manifest.uses.get(candidate.intent or "", ())
            ):
                meaning, comparison = compared(candidate := other, is_mended=True)
                found.append((comparison.log_odds, meaning))
            if _has_negation(meaning):
                as_said, comparison = compared(candidate._replace(literal=True))
                if _puts_the_request(comparison, meaning, utterance.lang):
                    found.append((comparison.log_odds + _SETTLED, as_said))
        # An intent with open slots can say almost anything back, so the tagger's choice counts again.
        found.sort(key=lambda each: -each[0] - _INTENT_AGAIN * log(each[1].prediction.intent_probability))
        return [meaning for _, meaning in found]

    def _compare(
        self, utterance: Utterance, meaning: Meaning, resolver: Resolver, is_mended: bool, brief: bool
    ) -> Comparison:
        prediction, intent, said = (
            meaning.prediction,
            meaning.prediction.intent or "",
            standing(utterance, meaning),
        )
        encoded = self._encoder.encode(said.tokens)
        [(nearness, exemplar)] = self.exemplars.nearest(encoded.vector, [intent], 1)
        best, strays = None, set()
        if self._wordings and not brief:
            restatements = self._wordings.nearest(intent, said.tokens, said.mentions, _RESTATEMENTS)
            if not said.mentions and not exemplar.has_concepts:
                restatements.insert(1, exemplar.restatement)
            best = likest(self._encoder, encoded, restatements, is_far=nearness < FAR)
            slots = self._manifest.uses.get(intent, ())
            strays = set(stray_values(said, self._wordings.words(intent), slots, resolver, utterance.lang))
        act, chance = foreign_act(encoded.acts, self._manifest.acts.get(intent, {}))
        opened = [fill for fill in meaning.concepts if fill.slot.open]
        fit = Fit(
            constant=1.0,
            likeness=min(max(best.log_odds, -8), 5) if best else _UNCOMPARED,
            nearness=max(nearness, best.cosine) if best else nearness,
            own_act=log(1.01 - chance),
            intent=log(prediction.intent_probability + 1e-3),
            intent_lead=-log(1.01 - prediction.intent_probability),
            tags=log(prediction.tags_probability + 1e-2),
            incomplete=bool(best and best.restatement.missing),
            overfull=bool(best and best.restatement.appended),
            faulty=any(d.kind in ("unknown_value", "conflict") or meaning.gist for d in meaning.doubts),
            mended=is_mended,
            unlisted=sum(not resolver.expects(f.name, utterance.tokens[f.start : f.end]) for f in opened),
            stray_value=bool(strays),
            names_doubt=log(21 - 20 * prediction.tags_probability) if intent in self._naming else 0,
        )
        breadth = self._breadths.get(intent, 1.0)
        narrow, broad = (sum(map(mul, self._weights[name], fit)) for name in ("narrow", "broad"))
        unexplained = [at for at in said.outside if at in strays or (best and best.costs[at] > _COSTLY)]
        if best and best.log_odds < 0 and not unexplained:  # the words count against it only together
            usual = padding(utterance.lang).union(best.restatement.tokens)
            unexplained = [at for at in said.outside if said.tokens[at] not in usual]
        unexplained = [said.places[at] for at in unexplained]
        restatement = best.restatement if best else None
        belonging = self.exemplars.belonging(said.tokens, encoded.vector, intent)
        return Comparison(
            narrow + breadth * (broad - narrow),
            fit,
            breadth,
            restatement,
            unexplained,
            (act, chance),
            belonging,
        )

    def nearness(self, tokens: Sequence[str]) -> float:
        """The cosine with the nearest training sentence of all."""
        return self.exemplars.highest_cosine(self._encoder.encode(tuple(tokens)).vector)

    def may_be_several(self, tokens: Sequence[str]) -> bool:
        """Where examples only sample the intents, most fragments pass for requests, so the act decides."""
        return (
            not self._is_sampled or self._encoder.encode(tuple(tokens)).acts[ACTS.index("several")] > _SEVERAL
        )

    def refusals(self, utterance: Utterance, comparison: Comparison) -> Iterator[Doubt]:
        """A doubt if the sentence is more like one under `refuse` than like the intent's own."""
        said, fit = self._encoder.encode(tuple(utterance.tokens)), comparison.fit
        near = [exemplar.restatement for _, exemplar in self.exemplars.nearest(said.vector, [None], 2)]
        like = likest(self._encoder, said, near)
        if like and like.log_odds > fit.likeness and (like.log_odds > 0 or like.cosine > fit.nearness):
            yield Doubt("refused", None, f"it is like {_quoted(like.restatement)}, under `refuse`")


def causes(utterance: Utterance, comparison: Comparison) -> Iterator[Doubt]:
    """What a low confidence comes from, where the comparison can tell."""
    if comparison.foreign_act[1] > 0.5:
        yield act_doubt(*comparison.foreign_act)
    elif comparison.restatement and (comparison.fit.likeness < 0 or comparison.unexplained):
        said = " ".join(utterance.tokens[place] for place in comparison.unexplained)
        cause = f'"{said}" sets it apart' if said else "its wording differs"
        yield Doubt("unexplained_words", None, f"{cause} from {_quoted(comparison.restatement)}")


def _quoted(restatement: Restatement) -> str:
    return f'"{" ".join(restatement.tokens)}" ({restatement.origin})'


def _has_negation(meaning: Meaning) -> bool:
    is_withdrawn = any(fill.reason == "negated" for fill in meaning.fills)
    return is_withdrawn or any(doubt.kind == "maybe_negated" for doubt in meaning.doubts)


def _puts_the_request(as_said: Comparison, by_rule: Meaning, lang: str) -> bool:
    """Whether a negation is how the request is worded, as "I don't want the fries" may be."""
    wording = list(as_said.restatement.tokens) if as_said.restatement else []
    if any("negation" in cue.kinds for cue in scan(wording, 0, len(wording), lang)):
        return as_said.fit.likeness > 0
    return bool(by_rule.doubts or not by_rule.concepts) and as_said.fit.likeness > _SETTLED
