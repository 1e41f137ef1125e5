import csv
import gzip
import io
import json
import os
import pty
import stat

import pytest

from slu_stream.errors import InputError
from slu_stream.formats import read_corpus, read_frames, read_hypotheses
from slu_stream.formats.output import open_output
from slu_stream.formats.writers import Writer
from slu_stream.frames import Concept, Frame, Intent, Word


def frame(text, *concepts, id="1"):
    words = tuple(Word(word, 0.5, 1.0, 0.9) for word in text.split())
    return Frame("final", id, "call", "ok", 0.8, text, 0.5, 1.0, Intent("fly", None, 0.9), concepts, words)


FRAMES = [
    frame("# to new york", Concept("city", "new york", "new york", (2, 4), 0.5, 1.0, 0.7)),
    frame("", id="2"),
]


def test_json_lines_read_back_as_they_were(write):
    assert list(read_frames(write("out", Writer().encode(FRAMES)))) == FRAMES


def test_conll_reads_back_as_a_corpus(write):
    examples = read_corpus(write("out", Writer("conll").encode(FRAMES))).train
    assert [(e.id, e.intent, e.tags) for e in examples] == [
        ("1", "fly", ["O", "O", "B-city", "I-city"]),
        ("2", "fly", []),
    ]


def test_csv_has_a_column_for_each_slot_and_no_formula(write):
    concepts = [
        Concept("city", "a", "@a", (0, 1)),
        Concept("city", "b", "b", (1, 2)),
        Concept("degrees", "minus five", -5, (2, 3)),
        Concept("start", "someday", None, (3, 4)),
    ]
    writer = Writer("csv", ("city", "degrees", "start", "unused"))
    content = writer.header() + writer.encode([frame('=HYPERLINK("x"), now', *concepts, id="+1")])
    [row] = csv.DictReader(io.StringIO(content.decode()))
    assert (row["id"], row["text"]) == ("'+1", '\'=HYPERLINK("x"), now')
    assert [row[name] for name in ("city", "degrees", "slot:start", "unused")] == [
        "'@a | b",
        "-5",
        "? someday",
        "",
    ]
    [again] = read_hypotheses(write("out", content))
    assert (again.source, again.id, again.text) == ("call", "+1", '=HYPERLINK("x"), now')


def test_a_failure_leaves_the_old_file_and_nothing_else(write, tmp_path):
    path = write("out", "old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_an_input_is_refused_under_any_name(write, tmp_path):
    source = write("in", "words")
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    for name in ("in", "soft", "hard"):
        with pytest.raises(InputError, match="is also an input"), open_output(tmp_path / name, [source]):
            pass
    assert source.read_text() == "words"


def test_a_private_file_stays_private_and_gz_is_gzipped(write):
    path = write("out.gz", "old")
    path.chmod(0o600)
    with open_output(path) as stream:
        stream.write(b"new")
    assert (gzip.decompress(path.read_bytes()), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)


def test_the_draft_of_a_killed_run_goes_and_that_of_a_live_one_stays(write, tmp_path):
    write(".out[1].0123abcd.part", "half")
    other = write(".out[1].notes.part", "not ours")
    path = tmp_path / "out[1]"
    with open_output(path) as slow:
        slow.write(b"slow")
        with open_output(path) as quick:
            quick.write(b"quick")
    assert set(tmp_path.iterdir()) == {path, other} and path.read_text() == "slow"


@pytest.mark.parametrize("format", ["jsonl", "conll", "csv"])
def test_a_terminal_is_sent_no_control_character(format):
    text = "café \x1b]0;x\x07 \x9b2J \u202eto"
    ours, theirs = pty.openpty()
    with open_output(os.ttyname(theirs)) as stream:
        stream.write(Writer(format).encode([frame(text, id="\x1b[2J")]))
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    assert "café" in shown and "".join(shown.split()).isprintable()
    assert format != "jsonl" or json.loads(shown)["text"] == text
