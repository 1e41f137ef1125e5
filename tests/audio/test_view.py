import io
from dataclasses import replace

import numpy as np
import pytest
from rich.console import Console
from rich.text import Text

from slu_stream.batch import ChunkResult
from slu_stream.commands.live import LiveView
from slu_stream.commands.view import show_frames
from slu_stream.frames import Concept, Frame, Intent, Word

WORDS = (Word("to", 0.0, 0.2, 1.0), Word("um", 0.2, 0.4, 0.3), Word("boston", 0.4, 1.0, 0.99))
FRAME = Frame(
    *("final", "1", "call", "ok", 0.94, "to um boston", 0.0, 1.0, Intent("atis_flight")),
    concepts=(Concept("toloc.city_name", "boston", "Boston", (2, 3)),),
    words=WORDS,
)


def screen(width=80, height=24):
    return Console(
        file=io.StringIO(), force_terminal=True, color_system="standard", width=width, height=height
    )


def shown(frame, width=80):
    show_frames([frame], console := screen(width))
    return Text.from_ansi(console.file.getvalue())


def test_concepts_are_underlined_and_doubtful_words_dimmed():
    text = shown(FRAME)
    to, um, boston = (text.get_style_at_offset(screen(), text.plain.index(word.word)) for word in WORDS)
    assert not (to.dim or to.underline)
    assert um.dim
    assert boston.underline and boston.color
    assert all(part in text.plain for part in ("atis_flight", "94%", "toloc.city_name", "Boston", "call #1"))


@pytest.mark.parametrize("width", [80, 30])
def test_users_text_stays_text(width):
    for hostile, seen in [("[/b]:cat:", "[/b]:cat:"), ("\x1b[2J", "\\x1b[2J"), ("a\rb", "a\\rb")]:
        concept = Concept(hostile, hostile, hostile, (0, 1))
        frame = replace(
            FRAME, source=hostile, intent=Intent(hostile), words=(Word(hostile),), concepts=(concept,)
        )
        assert shown(frame, width).plain.count(seen) == 5


@pytest.mark.parametrize("width", [12, 30, 120])
def test_nothing_is_cut_off_at_any_width(width):
    concept = Concept("n" * 45, "x", {"amount": 41.5, "currency": "GBP"}, (0, 1), reason="corrected")
    text = shown(replace(FRAME, words=(Word("w" * 130),), concepts=(), withdrawn=(concept,)), width).plain
    assert max(map(len, text.splitlines())) <= width
    assert "w" * 130 in "".join(text.split())
    assert "…" not in text


def test_a_turn_stays_in_the_live_part_until_it_is_settled():
    def live_part():
        (console := screen(40, 8)).print(view)
        return Text.from_ansi(console.file.getvalue()).plain

    view, loud = LiveView(above := screen()), np.full(1600, 3277, np.int16)
    view.show(ChunkResult(loud, [replace(FRAME, type="partial", words=WORDS * 100)], []))
    assert len(live_part().splitlines()) <= 8
    view.show(ChunkResult(loud, [FRAME], []))
    assert "Boston" in live_part() and "-20 dB" in live_part()
    assert "Boston" not in above.file.getvalue()
    view.show(ChunkResult(loud, [], [FRAME]))
    assert "Boston" not in live_part()
    assert "Boston" in above.file.getvalue()
