import os
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from slu_stream.audio.recordings import find_recordings, source_names


def test_folders_give_their_audio_once_and_in_order(tmp_path):
    names = ["b/call.WAV", "a/call.wav", "a/._call.wav", "a/notes.txt", "memo.m4a", "x.raw", ".old/y.wav"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "b/loop").symlink_to(tmp_path)
    (tmp_path / "empty").mkdir()
    faults = []
    given = [tmp_path, tmp_path / "b/../a/call.wav", tmp_path / "empty", Path("-")]
    found = find_recordings(given, faults.append)
    assert [recording.source for recording in found] == ["memo", "a/call", "b/call", "stdin"]
    assert [recording.is_stream for recording in found] == [False, False, False, True]
    assert [fault.cause for fault in faults] == ["this folder holds no audio files"]
    assert "x" in [recording.source for recording in find_recordings([tmp_path], faults.append, raw=True)]


def test_a_name_that_is_not_text_becomes_text():
    assert source_names([Path(os.fsdecode(b"/caf\xe9.wav"))]) == ["caf\\xe9"]


@given(
    st.sets(
        st.lists(st.sampled_from(["a", "b", "a.wav", "a.mp3", "a.wav.flac"]), min_size=1, max_size=3).map(
            tuple
        )
    )
)
def test_sources_are_unique(parts):
    paths = [Path("/", *path) for path in sorted(parts)]
    assert len(set(source_names(paths))) == len(paths)
