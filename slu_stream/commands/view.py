"""Frames as a person reads them in a terminal. Users' words go in as `Text`, never as markup."""

import json
from collections.abc import Iterable

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from slu_stream.commands.messages import printable
from slu_stream.frames import Concept, Frame

DOUBTFUL = 0.7
"""A word with less confidence than this is dimmed."""

_COLOURS = ("cyan", "magenta", "green", "yellow", "bright_blue", "bright_red")
_MARKS = {"ok": ("✓", "green"), "unsure": ("?", "yellow"), "no_match": ("✗", "red"), "several": ("+", "cyan")}
_NARROW = 50  # columns


def terminal(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show_frames(frames: Iterable[Frame], console: Console | None = None) -> None:
    """Print each frame as it comes."""
    console = console or terminal()
    for frame in frames:
        console.print(render(frame, console.width))
        console.print()


def render(frame: Frame, width: int) -> RenderableType:
    """The words with their concepts underlined, the intent, then a block for each request or item."""
    return _block(frame, _colours(frame), width)


def _block(frame: Frame, colours: dict[str, str], width: int) -> RenderableType:
    mark, style = ("…", "dim") if frame.type == "partial" else _MARKS[frame.status]
    words = Table.grid(padding=(0, 1))
    words.add_column(no_wrap=True)
    words.add_column(overflow="fold")
    words.add_row(Text(mark, style), _words(frame, colours))
    words.add_row("", _summary(frame))
    inner = [_block(request, colours, width - 2) for request in frame.requests] or _concepts(
        frame, colours, width
    )
    return Group(words, *map(_indented, inner))


def _concepts(frame: Frame, colours: dict[str, str], width: int) -> list[RenderableType]:
    """A row for each, under its item's number and kind. Those of no item come last."""
    rows: dict[int | None, list[tuple[Text, Text]]] = {}
    for concept in frame.tagged:
        rows.setdefault(concept.item, []).append(_row(concept, colours, concept.reason))
    for concept in frame.joined:
        rows.setdefault(concept.item, []).append(_row(concept, colours, "joined"))
    blocks: list[RenderableType] = []
    for item in sorted(filter(None, rows)):
        title = Text(printable(" ".join([f"#{item}", *frame.items[item - 1 : item]])), "bold")
        blocks += [title, _indented(_table(rows[item], width - 2))]
    return [*blocks, _table(rows[None], width)] if None in rows else blocks


def _indented(block: RenderableType) -> RenderableType:
    return Padding(block, (0, 0, 0, 2), expand=False)


def _colours(frame: Frame) -> dict[str, str]:
    """By order of first mention, so that a concept keeps its colour while the sentence grows."""
    names = dict.fromkeys(
        concept.name for each in (frame, *frame.requests) for concept in (*each.tagged, *each.joined)
    )
    return {name: _COLOURS[index % len(_COLOURS)] for index, name in enumerate(names)}


def _words(frame: Frame, colours: dict[str, str]) -> Text:
    if not frame.words:
        return Text("(no words)", "dim")
    if frame.span:  # the turn's line has shown them
        return Text(printable(frame.sentence or frame.text), overflow="fold")
    line = Text(overflow="fold")
    bounds: list[tuple[int, int]] = []
    for word in frame.words:
        start = len(line.append(" " if bounds else ""))
        doubtful = word.confidence is not None and word.confidence < DOUBTFUL
        line.append(printable(word.word), "dim" if doubtful else "")
        bounds.append((start, len(line)))
    for concept in frame.tagged:
        if covered := bounds[slice(*concept.span)]:
            style = f"{colours[concept.name]} {'strike' if concept.reason else 'underline'}"
            line.stylize(style, covered[0][0], covered[-1][1])
    return line


def _summary(frame: Frame) -> Text:
    parts = [Text(printable(frame.intent.name), "bold")] if frame.intent and not frame.requests else []
    if frame.type == "partial":
        return Text("  ").join(parts or [Text("several", "dim")] * bool(frame.requests))
    verdict = frame.status.replace("_", " ")
    if frame.confidence is not None:
        verdict += f" {frame.confidence:.0%}"
    if doubts := frame.doubts[bool(frame.requests) :]:
        verdict += f" ({', '.join(doubts)})"
    parts.append(Text(printable(verdict), _MARKS[frame.status][1]))
    if frame.cancelled:
        parts.append(Text("cancelled", "yellow"))
    if frame.audio_lost:
        parts.append(Text("audio lost", "red"))
    if not frame.span:
        parts.append(Text(printable(_place(frame)), "dim"))
    return Text("  ").join(parts)


def _place(frame: Frame) -> str:
    place = f"{frame.source} #{frame.id}" if frame.source else f"#{frame.id}"
    if frame.start is not None and frame.end is not None:
        place += f" {frame.start:.1f}–{frame.end:.1f} s"
    return place


def _table(rows: list[tuple[Text, Text]], width: int) -> RenderableType:
    if width < _NARROW:
        return Group(*(Text.assemble(name, " ", value, overflow="fold") for name, value in rows))
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold")
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _row(concept: Concept, colours: dict[str, str], note: str | None) -> tuple[Text, Text]:
    value = concept.value
    if value is None:
        shown = Text(printable(f'"{concept.text}" (no value)'), "dim")
    else:
        shown = Text(printable(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)))
    if concept.reason:
        shown.stylize("strike")
    if note:
        shown.append(f"  {note}", "dim")
    return Text(printable(concept.name), colours[concept.name]), shown
