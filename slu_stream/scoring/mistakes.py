"""Where the errors lie: by concept, by confusion, and by whether the recogniser or the tagger made them."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from slu_stream.scoring.alignment import AlignedPair, Edit
from slu_stream.scoring.scores import Score
from slu_stream.scoring.turns import ScoredConcept, Turn

Cause = Literal["recogniser", "tagger", "unknown", "missing"]
CAUSES: dict[Cause, str] = {
    "recogniser": "Caused by the recogniser",
    "tagger": "Made by the tagger",
    "unknown": "Cause unknown: the reference has no words",
    "missing": "No hypothesis",
}


class ConceptRow(NamedTuple):
    name: str
    expected: int
    found: int
    right: int

    @property
    def precision(self) -> float | None:
        return self.right / self.found if self.found else None

    @property
    def recall(self) -> float | None:
        return self.right / self.expected if self.expected else None

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.expected + self.found)

    @property
    def errors(self) -> int:
        return self.expected + self.found - 2 * self.right


class Confusion(NamedTuple):
    expected: str | None  # None for an insertion
    found: str | None  # None for a deletion
    times: int


class Mistake(NamedTuple):
    """A wrong intent, or one of the edits that CVER counts."""

    kind: Literal["intent", "value", "substitution", "deletion", "insertion"]
    expected: str | None
    found: str | None
    cause: Cause


def concept_table(score: Score) -> list[ConceptRow]:
    """F1's counts for each concept, those with the most errors first."""
    expected = Counter(name for turn in score.turns for name in turn.matches.expected)
    found = Counter(name for turn in score.turns for name in turn.matches.found)
    right = Counter(name for turn in score.turns for name in turn.matches.right)
    rows = [ConceptRow(name, expected[name], found[name], right[name]) for name in expected | found]
    return sorted(rows, key=lambda row: (-row.errors, -row.expected, row.name))


def concept_confusions(score: Score) -> list[Confusion]:
    """The edits that CER counts, commonest first."""
    pairs = (_items(turn, step) for turn in score.turns for step in turn.names if step.edit is not Edit.HIT)
    return _commonest(Counter((wanted and wanted.name, got and got.name) for wanted, got in pairs))


def intent_confusions(score: Score) -> list[Confusion]:
    wrong = (turn for turn in score.turns if turn.reference.intent is not None and not turn.has_intent)
    return _commonest(Counter((turn.reference.intent, turn.intent) for turn in wrong))


def mistakes(score: Score, manual: Score | None = None) -> list[tuple[Turn, list[Mistake]]]:
    """Each turn that has mistakes, with them. `manual` is the same model's score on the manual text.

    With it, a mistake is the tagger's if it makes the same one on the right words. Without it, a mistake is
    the recogniser's if a word in the concept or next to it was misheard.
    """
    twins = manual.turns if manual else [None] * len(score.turns)
    found = ((turn, list(_mistakes(turn, twin))) for turn, twin in zip(score.turns, twins, strict=True))
    return [(turn, made) for turn, made in found if made]


def _commonest(counts: Counter[tuple[str | None, str | None]]) -> list[Confusion]:
    return [Confusion(*pair, times) for pair, times in counts.most_common()]


def _items(turn: Turn, step: AlignedPair) -> tuple[ScoredConcept | None, ScoredConcept | None]:
    return (
        None if step.reference is None else turn.expected[step.reference],
        None if step.hypothesis is None else turn.found[step.hypothesis],
    )


def _mistakes(turn: Turn, twin: Turn | None) -> Iterator[Mistake]:
    if turn.has_wrong_intent:
        cause = _cause(turn, is_taggers=twin is not None and twin.has_wrong_intent)
        yield Mistake("intent", turn.reference.intent, turn.intent, cause)
    made_anyway = (
        {_signature(twin, step) for step in twin.contents if step.edit is not Edit.HIT} if twin else None
    )
    for step in turn.contents:
        if step.edit is Edit.HIT:
            continue
        wanted, got = _items(turn, step)
        if made_anyway is None:
            cause = _cause(turn, is_taggers=not _is_near_misheard(turn, wanted, got))
        else:
            cause = _cause(turn, is_taggers=_signature(turn, step) in made_anyway)
        if wanted and got:
            kind: Literal["value", "substitution"] = "value" if wanted.name == got.name else "substitution"
            shows_values = wanted.value is not None
            yield Mistake(kind, _shown(wanted, shows_values), _shown(got, shows_values), cause)
        elif wanted:
            yield Mistake("deletion", _shown(wanted, not wanted.text), None, cause)
        elif got:
            yield Mistake("insertion", None, _shown(got, not got.text), cause)


def _signature(turn: Turn, step: AlignedPair) -> int | str:
    """The reference concept that went wrong, or the name that was inserted."""
    return turn.found[step.hypothesis or 0].name if step.reference is None else step.reference


def _cause(turn: Turn, is_taggers: bool) -> Cause:
    if turn.frame is None:
        return "missing"
    if not turn.is_transcribed:
        return "unknown"
    is_well_heard = "".join(turn.hearing.said.tokens) == "".join(turn.hearing.heard.tokens)
    return "tagger" if is_taggers or is_well_heard else "recogniser"


def _is_near_misheard(turn: Turn, wanted: ScoredConcept | None, got: ScoredConcept | None) -> bool:
    hearing = turn.hearing

    def covers(item: ScoredConcept | None, owners: list[int], token: int | None) -> bool:
        return item is not None and token is not None and item.span[0] <= owners[token] < item.span[1]

    places = [
        place
        for place, step in enumerate(hearing.steps)
        if covers(wanted, hearing.said.owners, step.reference)
        or covers(got, hearing.heard.owners, step.hypothesis)
    ]
    near = hearing.steps[max(places[0] - 1, 0) : places[-1] + 2] if places else hearing.steps
    return any(step.edit is not Edit.HIT for step in near)


def _shown(item: ScoredConcept, as_value: bool) -> str:
    return (
        f"{item.name} = {'null' if item.value is None else item.value}"
        if as_value
        else f"{item.name}: {item.text}"
    )


def aligned_words(turn: Turn) -> list[tuple[str, str]]:
    """The spoken tokens as pairs of said and heard. An empty string is a gap."""
    said, heard = turn.hearing.said.tokens, turn.hearing.heard.tokens
    return [
        ("" if left is None else said[left], "" if right is None else heard[right])
        for _, left, right in turn.hearing.steps
    ]
