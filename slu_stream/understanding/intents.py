"""A turn that may have only some intents. The limit settles a tie, but bends no request into another."""

from collections.abc import Collection, Mapping, Sequence

from slu_stream.understanding.analysis import Meaning

_TIE = 1.0  # log odds

Uses = Mapping[str, Mapping[str, int]]


def allowed_first(meanings: Sequence[Meaning], allowed: Collection[str]) -> list[Meaning]:
    best = meanings[0].comparison

    def may_lead(meaning: Meaning) -> bool:
        ties = best and meaning.comparison and meaning.comparison.log_odds > best.log_odds - _TIE
        return bool(ties) and meaning.prediction.intent in allowed

    return sorted(meanings, key=lambda meaning: not may_lead(meaning))


def allowed_uses(uses: Uses, expected: str, allowed: Collection[str] | None) -> Uses:
    """The intents that a bare answer may be given."""
    return {
        intent: used for intent, used in uses.items() if intent in (allowed or ()) and expected in used
    } or uses
