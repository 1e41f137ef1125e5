"""The verdicts of `test` as a person reads them. The counts come last, to stay in sight."""

import io
import json
import sys
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from slu_stream.commands.eval_view import show_table
from slu_stream.commands.messages import printable
from slu_stream.commands.view import terminal
from slu_stream.scoring.cases import Request
from slu_stream.scoring.judging import Verdict, by_kind, meaning
from slu_stream.scoring.outcomes import LABELS, Tally
from slu_stream.scoring.tables import Table

_STYLES = {"right": "green", "wrong": "red", "refused": "yellow", "rightly_refused": "green"}


def show(
    verdicts: Sequence[Verdict],
    voice: str | None,
    against: str | None,
    earlier: Sequence[Verdict],
    changes: Sequence[tuple[Verdict, Verdict]],
) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a log's encoding may lack a case's letters
    console = terminal()
    failed = [verdict for verdict in verdicts if not verdict.passed]
    for verdict in sorted(failed, key=lambda verdict: verdict.outcome == "wrong"):
        _show_case(console, {"got": verdict}, is_spoken=bool(voice))
    if against:
        console.print(Text(printable(f"Changed since {against}: {len(changes):,}"), "bold"), end="\n\n")
        for old, new in changes:
            _show_case(console, {"before": old, "now": new}, is_spoken=bool(voice))
        show_table(console, Tally.of(earlier).table(f"Before, with {against}"))
    rows = [
        (kind, *(f"{count:,}" for count in (tally.inputs, *(getattr(tally, name) for name in LABELS))))
        for kind, tally in by_kind(verdicts).items()
    ]
    if rows:
        show_table(console, Table("By kind", ("", "Cases", *LABELS.values()), rows))
    show_table(console, Tally.of(verdicts).table())
    spoken = f", with text as synthetic speech ({voice})" if voice else ""
    passed = f"{len(verdicts) - len(failed):,} of {len(verdicts):,} cases passed{spoken}"
    console.print(printable(passed), style="red" if failed else "green")


def _show_case(console: Console, sides: dict[str, Verdict], is_spoken: bool) -> None:
    case = next(iter(sides.values())).case
    outcomes = [Text(LABELS[side.outcome].lower(), _STYLES[side.outcome]) for side in sides.values()]
    place, said = printable(f"{case.file}:{case.line}:"), printable(str(case.audio or case.text))
    console.print(Text.assemble(place, " ", Text(" → ").join(outcomes), ": ", (said, "bold")), soft_wrap=True)
    rows = [("wanted", _written(request)) for request in case.requests] or [("wanted", "no ok frame")]
    for label, verdict in sides.items():
        for frame in verdict.frames:
            if is_spoken or case.audio:
                rows.append(("heard", frame.text))
            for each in frame.requests or [frame]:
                status = " ".join([each.status, f"{each.confidence or 0:.2f}", *each.doubts])
                rows.append((label, f"{_written(meaning(each, verdict.by_item))} ({status})"))
        if not verdict.frames:
            rows.append((label, "no frame"))
    for label, text in rows:
        console.print(Text.assemble((f"  {label:<7}", "dim"), printable(text)), soft_wrap=True)
    console.print()


def _written(request: Request) -> str:
    """As in YAML, without quotes: a case's "2" and a frame's 2 are the same."""
    if request.is_refused:
        return "a request that is not ok"
    fields = request.to_dict()
    parts = [
        *[fields.get("items")] * bool(request.items),
        *[fields["slots"]] * (bool(request.slots) or not request.items),
    ]
    slots = " ".join(json.dumps(part, ensure_ascii=False, sort_keys=True).replace('"', "") for part in parts)
    return f"{request.intent or ''} {slots}".strip()
