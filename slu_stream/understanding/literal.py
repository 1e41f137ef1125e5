"""The domain file wins: a sentence that it spells out means what it says."""

from collections.abc import Collection, Iterator, Sequence

from slu_stream.frames import Doubt
from slu_stream.slots import LONG_LIST
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Analysis
from slu_stream.understanding.resolver import Resolver, callers_listing
from slu_stream.wordings import Match, Wordings


def look_up(
    analysis: Analysis, wordings: Wordings, resolver: Resolver, listing: Collection[str] = ()
) -> None:
    """Find the wordings that spell the sentence. If they leave one meaning, no tagger is needed.

    In the intents of `listing`, which have items, the longest values win: "cheddar cheese" is one.
    """
    tokens, own, expected = analysis.utterance.tokens, analysis.utterance.values, analysis.context.expect

    def value_of(name: str, said: Sequence[str]) -> str | None:
        found = resolver.listing(name).exactly(said)
        return (
            callers_listing(own[name], wordings.language).exactly(said)
            if not found and name in own
            else found
        )

    matches = wordings.exact(tokens, value_of, courtesies=True)
    matches = [
        m for m in matches if (m.unlisted, len(m.skipped)) == (matches[0].unlisted, len(matches[0].skipped))
    ]
    fewest = {m.intent: len(m.mentions) for m in sorted(matches, key=lambda m: -len(m.mentions))}
    matches = [m for m in matches if m.intent not in listing or len(m.mentions) == fewest[m.intent]]
    if expected is not None:
        answers = [m for m in matches if any(mention.name == expected for mention in m.mentions)]
        if len(resolver.slot(expected).values) > LONG_LIST and any(not m.mentions for m in matches):
            answers = []  # a long list of names has an Agent and a Pardon
        # A blank alone has no words to say that it is not the answer.
        matches = answers or [m for m in matches if not _is_bare(m, len(tokens))]
    if (allowed := analysis.context.intents) is not None:
        matches = [m for m in matches if m.intent is None or m.intent in allowed] or matches
    analysis.matches = matches
    if len({m[:2] for m in matches}) == 1 and not matches[0].unlisted and matches[0].intent is not None:
        analysis.prediction = Prediction(matches[0].mentions, matches[0].intent, 1.0, 1.0, literal=True)


def _is_bare(match: Match, length: int) -> bool:
    return [mention.end - mention.start for mention in match.mentions] == [length - len(match.skipped)]


def agreeing(prediction: Prediction, matches: Sequence[Match]) -> Prediction:
    """The tagger's prediction, held to the wordings where several spell the sentence."""
    ranked = (prediction, *prediction.runners_up)
    matches = [match for match in matches if match.intent is not None]
    for candidate in ranked:
        if any(_agrees(match, candidate) for match in matches):
            if not matches[0].unlisted:
                return Prediction(candidate.mentions, candidate.intent, 1.0, 1.0, literal=True)
            if candidate is prediction:  # any words fit an open slot, so the tagger's doubts stay
                return prediction._replace(literal=True)
    if matches and not matches[0].unlisted:
        return Prediction(matches[0].mentions, matches[0].intent, 1.0, 1.0, literal=True)
    return prediction


def _agrees(match: Match, prediction: Prediction) -> bool:
    return match.intent == prediction.intent and [m[:3] for m in match.mentions] == [
        m[:3] for m in prediction.mentions
    ]


def wording_doubts(analysis: Analysis, wordings: Wordings) -> Iterator[Doubt]:
    prediction, matches = analysis.meanings[0].prediction, analysis.matches
    lines = {match.intent: match.origin for match in reversed(matches)}
    if None in lines:
        yield Doubt("refused", None, f"{lines[None]} lists the sentence under `refuse`")
    elif len(lines) > 1 and not matches[0].unlisted:
        places = " and ".join(f"{intent} ({origin})" for intent, origin in lines.items())
        yield Doubt("ambiguous_request", None, f"the sentence is in the wordings of {places}")
    if prediction.intent in wordings.strict and not (
        analysis.is_answer or analysis.is_spelled or any(_agrees(m, prediction) for m in matches)
    ):
        yield Doubt("strict", None, f"{prediction.intent} is strict, and none of its wordings spells this")
