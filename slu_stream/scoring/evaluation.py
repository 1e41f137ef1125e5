"""Everything that `eval` says about a system, worked out once for the JSON, the terminal and the report."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from slu_stream.scoring import calibration, mistakes, statistics
from slu_stream.scoring.mistakes import CAUSES, Cause, Mistake
from slu_stream.scoring.scores import METRICS, Score
from slu_stream.scoring.tables import Table, percent
from slu_stream.scoring.turns import Turn

_CVER_LABELS = {
    "values": "the corpus's values",
    "text": "spoken-form text",
    "values and text": "values where given, else text",
}
_MAIN_RATES = [name for name in METRICS if name not in ("slot_precision", "slot_recall")]


@dataclass(frozen=True)
class Evaluation:
    score: Score
    reference: str = ""  # what to call each side
    system: str = ""
    manual: Score | None = None  # the same model on the manual text, which shows whose mistakes are whose
    rival: Score | None = None  # a second system, for the paired test
    rival_name: str = ""

    @cached_property
    def intervals(self) -> dict[str, statistics.Interval]:
        return statistics.intervals(self.score)

    @cached_property
    def differences(self) -> dict[str, statistics.Difference]:
        return statistics.paired_test(self.score, self.rival) if self.rival else {}

    @cached_property
    def mistakes(self) -> list[tuple[Turn, list[Mistake]]]:
        return mistakes.mistakes(self.score, self.manual)

    @property
    def causes(self) -> Counter[Cause]:
        return Counter(mistake.cause for _, made in self.mistakes for mistake in made)

    def examples(self, cause: Cause) -> list[tuple[Turn, list[Mistake]]]:
        """The turns with mistakes of one cause, each with only those."""
        chosen = ((turn, [one for one in made if one.cause == cause]) for turn, made in self.mistakes)
        return [(turn, made) for turn, made in chosen if made]

    @property
    def coverage(self) -> str:
        turns, missing = len(self.score.turns), self.score.missing
        line = f"{turns - len(missing):,} of {turns:,} turns have a hypothesis"
        shown = ", ".join(missing[:5]) + (", …" if len(missing) > 5 else "")
        return f"{line}; the rest count as deletions ({shown})" if missing else line

    def to_dict(self) -> dict[str, Any]:
        """Rates are fractions."""
        score = self.score
        return {
            "reference": self.reference,
            "system": self.system,
            **_totals(score),
            "intervals": self.intervals,
            "calibration_error": calibration.calibration_error(score),
            "statuses": Counter(turn.frame.status for turn in score.turns if turn.frame),
            "causes": {cause: self.causes[cause] for cause in CAUSES},
            "concepts": [row._asdict() | {"f1": row.f1} for row in mistakes.concept_table(score)],
            "confusions": [row._asdict() for row in mistakes.concept_confusions(score)],
            "intent_confusions": [row._asdict() for row in mistakes.intent_confusions(score)],
            "against": self.rival
            and {
                "system": self.rival_name,
                **_totals(self.rival),
                "paired": {name: found._asdict() for name, found in self.differences.items()},
            },
        }

    def summary_tables(self) -> list[Table]:
        tables = [self._rates(), self.score.outcomes.table(), self._edits(), self._paired(), self._causes()]
        return [table for table in tables if table.rows]

    def error_tables(self, limit: int | None) -> list[Table]:
        """With a limit, only concepts that have errors are listed."""
        concepts = [row for row in mistakes.concept_table(self.score) if row.errors or limit is None]
        tables = [
            Table(
                "By concept",
                ("Concept", "Reference", "Found", "Precision", "Recall", "F1"),
                [
                    (
                        row.name,
                        str(row.expected),
                        str(row.found),
                        *map(percent, (row.precision, row.recall, row.f1)),
                    )
                    for row in concepts[:limit]
                ],
            ),
            _confusions(
                "Commonest concept confusions", mistakes.concept_confusions(self.score)[: limit or 30]
            ),
            _confusions("Commonest intent confusions", mistakes.intent_confusions(self.score)[: limit or 30]),
        ]
        return [table for table in tables if table.rows]

    def _label(self, name: str) -> str:
        basis = f" ({_CVER_LABELS[self.score.cver_basis]})" if name == "cver" else ""
        return METRICS[name].label + basis

    def _rates(self) -> Table:
        rows: list[tuple[str, ...]] = [
            (
                self._label(name),
                percent(self.score.rate(name)),
                " to ".join(map(percent, self.intervals[name])),
            )
            for name in _MAIN_RATES
            if name in self.intervals
        ]
        return Table("Scores", ("", "%", "95% interval"), rows)

    def _edits(self) -> Table:
        score = self.score
        counted = {
            "Concepts": score.concept_edits,
            "With values": score.value_edits,
            "Words": score.word_edits,
        }
        rows = [
            (name, *(f"{count:,}" for count in (edits.reference, *edits[1:])))
            for name, edits in counted.items()
            if any(edits)
        ]
        return Table("Edits", ("", "Reference", "Substitutions", "Deletions", "Insertions"), rows)

    def _paired(self) -> Table:
        rows: list[tuple[str, ...]] = [
            (
                METRICS[name].label,
                percent(self.rival.rate(name)),
                percent(found.difference, "+"),
                " to ".join(percent(end, "+") for end in found.interval),
                f"{found.p_value:.4f}",
            )
            for name in _MAIN_RATES
            if self.rival and (found := self.differences.get(name))
        ]
        return Table(f"Against {self.rival_name}", ("", "Its %", "Difference", "95% interval", "p"), rows)

    def _causes(self) -> Table:
        causes = self.causes
        rows: list[tuple[str, ...]] = [
            (label, f"{causes[cause]:,}", percent(causes[cause] / causes.total()))
            for cause, label in CAUSES.items()
            if causes[cause]
        ]
        return Table("Mistakes in concepts, values and intents", ("", "Count", "%"), rows)


def _totals(score: Score) -> dict[str, Any]:
    concepts = score.concept_edits
    return {
        "turns": len(score.turns),
        "coverage": 1 - len(score.missing) / len(score.turns) if score.turns else None,
        "missing": score.missing,
        **{name: score.rate(name) for name in METRICS},
        **score.outcomes.to_dict(),
        "cver_basis": score.cver_basis,
        "reference_concepts": concepts.reference,
        "substitutions": concepts.substitutions,
        "deletions": concepts.deletions,
        "insertions": concepts.insertions,
        "value_edits": score.value_edits._asdict(),
        "word_edits": score.word_edits._asdict(),
    }


def _confusions(title: str, found: list[mistakes.Confusion]) -> Table:
    rows: list[tuple[str, ...]] = [
        (row.expected or "(nothing)", row.found or "(nothing)", str(row.times)) for row in found
    ]
    return Table(title, ("Reference", "Found", "Times"), rows, labels=2)
