import csv
import gzip
import json
import os
import pty
import resource
import signal
import subprocess
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.conftest import ROOT

REQUEST = "flights from boston to denver"
CITIES = [("fromloc.city_name", "boston"), ("toloc.city_name", "denver")]


def frames_in(text):
    return [json.loads(line) for line in text.splitlines()]


def meaning(frame):
    return [(concept["name"], concept["value"]) for concept in frame["concepts"]]


def test_the_bundled_vosk_output(run):
    done = run("tag", ROOT / "examples" / "vosk-output.jsonl")
    frames = frames_in(done.stdout)
    assert (done.returncode, done.stderr, [f["id"] for f in frames]) == (0, "", list("123456"))
    assert set(CITIES) <= set(meaning(frames[0]))
    assert frames[0]["source"] == "vosk-output" and 0 < frames[0]["start"] < frames[0]["end"]


def test_every_line_gets_a_frame_in_its_own_words(command):
    content = gzip.compress(f"{REQUEST}\n\nFlights from Boston to Denver?".encode("utf-8-sig"))
    plain, empty, written = frames_in(subprocess.check_output([*command, "tag", "-"], input=content))
    assert meaning(plain) == meaning(written) == CITIES
    assert (empty["id"], empty["concepts"], empty["status"]) == ("2", [], "no_match")
    assert (written["source"], written["concepts"][1]["text"]) == ("stdin", "Denver?")


def test_a_bad_record_is_reported_and_the_rest_are_written(run, write, tmp_path):
    good = json.dumps({"text": REQUEST})
    path = write("heard.jsonl", f'{good}\n{{"text": \x1b[2J}}\n{good}\n')
    done = run("tag", path, "-o", tmp_path / "out.csv")
    assert done.returncode == 1 and f"{path}:2: invalid JSON" in done.stderr
    with (tmp_path / "out.csv").open(newline="") as file:
        rows = [(row["id"], row["toloc.city_name"]) for row in csv.DictReader(file)]
    assert rows == [("1", "denver"), ("3", "denver")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(b"to boston\n" * 9999)[:-9], "damaged gzip"),
        (b'{"words": 3}', "must be a list"),
        (b"", "holds no utterance"),
        (b"\xef\xbb\xbf\r\n \r\n", "holds no utterance"),
    ],
    ids=["cut short", "no good record", "empty", "blank"],
)
def test_a_failed_run_keeps_the_earlier_output(run, write, tmp_path, content, cause):
    source, output = write("in", content), write("out", "earlier")
    done = run("tag", source, "-o", output)
    assert done.returncode == 1 and cause in done.stderr
    assert output.read_text() == "earlier" and len(list(tmp_path.iterdir())) == 2


def test_an_input_is_never_overwritten(run, write):
    path = write("in.txt", REQUEST)
    with path.open() as stdin:
        done = run("tag", "-", "-o", path, stdin=stdin)
    assert (done.returncode, path.read_text()) == (1, REQUEST) and "is also an input" in done.stderr


def test_jobs_change_nothing(run, write):
    paths = [
        write(f"{folder}/in.txt", "".join(f"flight {n} to boston\n" for n in range(1500))) for folder in "ab"
    ]
    one, two = (run("tag", *paths, "--jobs", jobs).stdout for jobs in (1, 2))
    assert one.splitlines() == two.splitlines()
    places = [(frame["source"], frame["id"]) for frame in frames_in(two)]
    assert places == [(source, str(n + 1)) for source in ("in", "in-2") for n in range(1500)]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_pipe_is_answered_line_by_line(command, jobs):
    with subprocess.Popen(
        ["timeout", "120", *command, "tag", "-", "-j", jobs], stdin=PIPE, stdout=PIPE
    ) as tag:
        for line in (REQUEST, "", "fares"):
            tag.stdin.write(f"{line}\n".encode())
            tag.stdin.flush()
            assert json.loads(tag.stdout.readline())["text"] == line
        tag.stdin.close()
    assert tag.returncode == 0


def test_a_closed_pipe_is_quiet(command, write):
    path = write("in.txt", f"{REQUEST}\n" * 5000)
    with subprocess.Popen([*command, "tag", path], stdout=PIPE, stderr=PIPE) as tag:
        assert meaning(json.loads(tag.stdout.readline())) == CITIES
        tag.stdout.close()
        assert tag.stderr.read() == b""


def test_a_terminated_run_leaves_no_file(command, tmp_path):
    with subprocess.Popen([*command, "tag", "-", "-o", tmp_path / "out"], stdin=PIPE, stderr=PIPE) as tag:
        tag.stdin.write(b'{"text": 1}\n')
        tag.stdin.flush()
        assert b"stdin:1" in tag.stderr.readline()
        tag.send_signal(signal.SIGTERM)
        assert tag.wait() != 0
    assert not list(tmp_path.iterdir())


def test_a_terminal_gets_a_view_without_the_users_escapes(command):
    ours, theirs = pty.openpty()
    subprocess.run(
        [*command, "tag", "-"], input=f"{REQUEST} \x1b]0;x\x07".encode(), stdout=theirs, check=True
    )
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    assert "toloc.city_name" in shown and '"concepts"' not in shown and "\x1b]" not in shown


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_behind_stdout_is_one_line(command):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*command, "tag", "-"], input=REQUEST, stdout=full, stderr=PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr == "slu-stream: stdout: cannot be written: No space left on device\n"


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
def test_a_file_that_cannot_grow_is_named_and_stays_as_it_was(command, write, tmp_path, name):
    output = write(name, "earlier")
    done = subprocess.run(
        [*command, "tag", "-", "-o", output],
        input=REQUEST,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )
    assert (done.returncode, done.stderr) == (1, f"slu-stream: {output}: cannot be written: File too large\n")
    assert output.read_text() == "earlier" and list(tmp_path.iterdir()) == [output]
