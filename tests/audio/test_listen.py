"""`listen` as a whole process, with real Vosk on synthetic speech."""

import csv
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

DENVER, DALLAS = ("boston", "denver"), ("atlanta", "dallas")


def silence(seconds):
    return np.zeros(round(16000 * seconds), np.int16)


def frames(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture(scope="module")
def archive(tmp_path_factory, to_denver, to_dallas):
    """Three good recordings, one that is cut short after its turn, and one that is not audio."""
    folder = tmp_path_factory.mktemp("archive")
    for name in ("mon", "tue"):
        (folder / name).mkdir()
    soundfile.write(folder / "mon/call.flac", np.concatenate([to_denver, silence(3), to_dallas]), 16000)
    soundfile.write(folder / "tue/call.wav", soxr.resample(to_dallas / 32768, 16000, 8000), 8000, "ULAW")
    soundfile.write(folder / "a-song.mp3", soxr.resample(to_denver / 32768, 16000, 44100), 44100)
    soundfile.write(folder / "cut.wav", np.concatenate([to_denver, silence(4)]), 16000)
    os.truncate(folder / "cut.wav", (folder / "cut.wav").stat().st_size - 32000)
    (folder / "notes.wav").write_text("not sound")
    return folder


@pytest.fixture(scope="module")
def alone(archive, run, asr_model):
    return run("listen", archive, "--asr-model", asr_model)


def test_every_turn_is_written_and_every_fault_reported(alone, route):
    assert [(frame["source"], route(frame)) for frame in frames(alone.stdout)] == [
        ("a-song", DENVER),
        ("cut", DENVER),
        ("mon/call", DENVER),
        ("mon/call", DALLAS),
        ("tue/call", DALLAS),
    ]
    assert len({(frame["source"], frame["id"]) for frame in frames(alone.stdout)}) == 5
    assert {frame["now"] for frame in frames(alone.stdout)} == {None}
    cut, notes, summary = alone.stderr.splitlines()
    assert "cut.wav: the audio is cut short" in cut and "notes.wav: not audio" in notes
    assert "3 of 5" in summary
    assert alone.returncode == 1


def test_jobs_give_the_same_output(alone, archive, run):
    together = run("listen", archive, "--jobs", 2)
    assert (together.stdout, together.stderr, together.returncode) == (alone.stdout, alone.stderr, 1)


def test_a_dask_cluster_gives_the_same_output(alone, archive, run):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        protocol="tcp",
        processes=False,
        dashboard_address=None,
    ) as cluster:
        far = run("listen", ".", "--scheduler", cluster.scheduler_address, cwd=archive)
        assert cluster.workers[0].state.executed_count == 5
    assert (far.stdout, far.stderr, far.returncode) == (alone.stdout, alone.stderr, 1)


def test_resume_hears_only_what_is_left_or_has_changed(tmp_path, run, to_denver, to_dallas):
    done, changed, late = (tmp_path / f"{name}.wav" for name in ("done", "changed", "late"))
    output, journal = tmp_path / "out.csv", tmp_path / "out.csv.resume"
    for path in (done, changed):
        soundfile.write(path, to_denver, 16000)
    assert run("listen", late, done, changed, "-o", output).returncode == 1
    assert len(output.read_text().splitlines()) == 3 and journal.exists()

    status = done.stat()  # were it read again, it would now fail
    done.write_bytes(bytes(status.st_size))
    os.utime(done, ns=(status.st_atime_ns, status.st_mtime_ns))
    for path in (changed, late):
        soundfile.write(path, to_dallas, 16000)
    other = run("listen", done, "-o", output, "--resume", "--threshold", 0.9)
    assert other.returncode == 1 and "0 of 1 files" in other.stderr
    assert len(output.read_text().splitlines()) == 3

    resumed = run("listen", late, done, changed, "-o", output, "--resume", "--jobs", 2)
    assert resumed.returncode == 0 and "1 of 3 files" in resumed.stderr
    rows = [
        (row["source"], row["toloc.city_name"]) for row in csv.DictReader(output.read_text().splitlines())
    ]
    assert rows == [("late", "dallas"), ("done", "denver"), ("changed", "dallas")]
    assert not journal.exists()


def test_an_earlier_output_is_kept_from_a_run_that_would_lose_frames(tmp_path, run, to_denver):
    good, bad, quiet, output = (tmp_path / name for name in ("good.wav", "bad.wav", "quiet.wav", "out.jsonl"))
    soundfile.write(good, to_denver, 16000)
    soundfile.write(quiet, silence(1), 16000)
    bad.write_text("not sound")
    output.write_text("earlier\n")
    for inputs in ([good, tmp_path / "gone.wav", "--resume"], [quiet], [good, bad]):
        done = run("listen", *inputs, "-o", output)
        assert done.returncode == 1 and "out.jsonl is left as it was" in done.stderr
        assert output.read_text() == "earlier\n"
    assert "1 of 2 files are done" in run("listen", good, bad, "-o", output, "--resume").stderr
    assert [frame["source"] for frame in frames(output.read_text())] == ["good"]
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("jobs", [1, 2])
def test_every_recording_gives_a_frame_or_says_why_not(tmp_path, run, to_denver, route, jobs):
    soundfile.write(tmp_path / "a.wav", silence(0), 16000)
    soundfile.write(tmp_path / "b.wav", silence(1), 16000)
    soundfile.write(tmp_path / "c.wav", 0.001 * np.sin(np.arange(16000)), 16000)
    soundfile.write(tmp_path / "inverted.wav", np.stack([to_denver, -to_denver], axis=1), 16000)
    soundfile.write(tmp_path / "loud.wav", to_denver.astype(float), 16000, "FLOAT")
    done = run("listen", ".", "--jobs", jobs, cwd=tmp_path)
    assert [route(frame) for frame in frames(done.stdout)] == [DENVER] * 2
    assert done.stderr.splitlines() == [
        "slu-stream: a.wav: no frame, as it holds no samples",
        "slu-stream: b.wav: no frame, as it is pure silence",
        "slu-stream: c.wav: no frame, as no words were heard; its loudest sound is at -63 dB",
    ]
    assert done.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_ends_the_run_and_is_named(archive, run):
    arguments = ("listen", archive / "mon", archive / "tue")
    cause = "cannot be written: No space left on device\n"
    done = run(*arguments, "-o", "/dev/full")
    assert (done.returncode, done.stderr) == (1, f"slu-stream: /dev/full: {cause}")
    with Path("/dev/full").open("w") as full:
        done = run(*arguments, capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, f"slu-stream: stdout: {cause}")


def test_a_cache_without_room_is_named(archive, run, tmp_path):
    resource = pytest.importorskip("resource")
    done = run(
        "listen",
        archive / "tue",
        env={**os.environ, "SLU_STREAM_CACHE": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and str(tmp_path) in line


@pytest.mark.parametrize("library", ["typer", "numpy", "onnxruntime", "vosk"])
@pytest.mark.parametrize("raised", ["KeyboardInterrupt", "ImportError"])
def test_ctrl_c_while_a_library_loads_is_quiet(archive, library, raised):
    code = f"""
import signal, sys

class Interrupting:
    def find_spec(self, name, *_):
        if name == "{library}":
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise {raised} from None

sys.meta_path.insert(0, Interrupting())
from slu_stream.commands import main
main()
"""
    done = subprocess.run([sys.executable, "-c", code, "listen", archive / "tue"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_closed_pipe_ends_the_workers_quietly(start, tmp_path, to_denver):
    for number in range(12):
        soundfile.write(tmp_path / f"{number}.wav", to_denver, 16000)
    listen = start("listen", tmp_path, "--jobs", 2)
    listen.process.stdout.close()
    assert listen.process.stderr.read() == b""
    assert listen.process.wait() == 1


def test_ctrl_c_on_a_file_leaves_no_output_and_keeps_the_files_that_are_done(start, tmp_path, to_denver):
    soundfile.write(tmp_path / "a.wav", to_denver, 16000)
    (tmp_path / "b.wav").touch()
    soundfile.write(tmp_path / "c.wav", np.tile(to_denver, 200), 16000)
    listen = start("listen", tmp_path, "-o", tmp_path / "out.jsonl")
    listen.until_message("b.wav: the file is empty")
    assert listen.finish(signal.SIGINT) == 130
    assert {path.name for path in tmp_path.iterdir()} == {"a.wav", "b.wav", "c.wav", "out.jsonl.resume"}
    assert len(listen.messages) == 2 and "--resume" in listen.messages[1]


def test_a_live_stream_gives_a_frame_without_waiting_for_the_next_turn(start, to_denver, to_dallas, route):
    listen = start("listen", "-", "--rate", 16000)
    listen.send(np.concatenate([to_denver, silence(4)]))
    assert route(listen.until_event(lambda event: True)) == DENVER
    listen.send(np.concatenate([to_dallas, silence(4)]))
    assert route(listen.until_event(lambda event: True)) == DALLAS
    assert listen.finish(signal.SIGINT) == 130
    assert len(listen.events) == 2 and listen.messages == []


def test_events_of_one_side_of_a_piped_call(command, tmp_path, to_denver, to_dallas, route):
    sides = np.zeros((max(len(to_denver), len(to_dallas)), 2), np.int16)
    sides[: len(to_denver), 0], sides[: len(to_dallas), 1] = to_denver, to_dallas
    soundfile.write(path := tmp_path / "call.wav", sides, 16000)
    arguments = ["listen", "-", "--events", "--channel", "right", "--now", "2027-01-08T09:00"]
    done = subprocess.run([*command, *arguments], input=path.read_bytes(), capture_output=True, check=True)
    events = frames(done.stdout)
    assert (events[0]["type"], events[-1]["type"]) == ("speech_start", "final")
    assert "partial" in [event["type"] for event in events]
    assert (route(events[-1]), events[-1]["source"]) == (DALLAS, "stdin")
    assert events[-1]["now"].startswith("2027-01-08T09:00")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_realtime_in_a_terminal_is_the_live_view(command, archive):
    ours, theirs = os.openpty()
    arguments = [*command, "listen", archive / "tue/call.wav", "--realtime"]
    with subprocess.Popen(arguments, stdout=theirs, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(theirs)
        screen = b""
        with suppress(OSError), os.fdopen(ours, "rb", 0) as terminal:
            while data := terminal.read(65536):
                screen += data
    assert process.returncode == 0
    assert all(part in screen.decode() for part in (" dB", "atis_flight", "toloc.city_name", "dallas"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "first.wav"], "-o names an audio file"),
        (["--resume"], "--resume needs -o"),
        (["--channel", "agent"], "not left, right or a number"),
    ],
)
def test_options_that_cannot_work_are_refused_in_a_line(run, tmp_path, arguments, message):
    done = run("listen", "second.wav", *arguments, cwd=tmp_path)
    assert done.returncode == 1
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
    assert list(tmp_path.iterdir()) == []
