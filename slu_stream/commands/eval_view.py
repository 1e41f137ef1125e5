"""An evaluation as a person reads it in a terminal."""

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from slu_stream.commands.messages import printable
from slu_stream.commands.view import terminal
from slu_stream.scoring.evaluation import Evaluation
from slu_stream.scoring.mistakes import CAUSES, Mistake, aligned_words
from slu_stream.scoring.tables import Table
from slu_stream.scoring.turns import Turn


def show(evaluation: Evaluation, errors: int, console: Console | None = None) -> None:
    """`errors` is how many rows and examples of each kind to show. Scores come last, to stay in sight."""
    console = console or terminal()
    for cause, label in CAUSES.items():
        if turns := evaluation.examples(cause)[:errors]:
            console.print(Text(label, "bold"))
            for turn, made in turns:
                _show_example(console, turn, made)
    for table in (evaluation.error_tables(errors) if errors else []) + evaluation.summary_tables()[::-1]:
        show_table(console, table)
    console.print(printable(f"{evaluation.system} against {evaluation.reference}"))
    console.print(printable(evaluation.coverage), style="yellow" if evaluation.score.missing else None)


def show_table(console: Console, table: Table) -> None:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, header_style="dim", collapse_padding=True)
    for index, name in enumerate(table.header):
        drawn.add_column(name, justify="left" if index < table.labels else "right", overflow="fold")
    for row in table.rows:
        drawn.add_row(*(Text(printable(cell)) for cell in row))
    console.print(Text(printable(table.title), "bold"))
    console.print(drawn)
    console.print()


def _show_example(console: Console, turn: Turn, made: list[Mistake]) -> None:
    id = Text(printable(turn.reference.id), "dim")
    pairs = aligned_words(turn)
    if turn.is_misheard:
        console.print(id)
        for line in _aligned_lines(pairs, console.width):
            console.print(line, overflow="fold")
    else:
        console.print(id, Text(printable(turn.reference.text or (turn.frame.text if turn.frame else ""))))
    for kind, expected, found, _ in made:
        wanted, got = printable(expected or "nothing"), printable(found or "nothing")
        console.print(Text.assemble((f"  {kind} ", "dim"), (wanted, "green"), " → ", (got, "red")))
    console.print()


def _aligned_lines(pairs: list[tuple[str, str]], width: int) -> list[Text]:
    """What was said above what was heard, wrapped together."""
    lines: list[Text] = []
    for said, heard in pairs:
        room = max(len(said), len(heard)) + 1
        if not lines or len(lines[-1]) + room > width:
            lines += [Text.assemble(("  said  ", "dim")), Text.assemble(("  heard ", "dim"))]
        for line, token in zip(lines[-2:], (said, heard), strict=True):
            line.append(printable(token or "·").ljust(room), "" if said == heard else "yellow")
    return lines
