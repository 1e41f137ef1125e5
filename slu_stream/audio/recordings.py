"""The recordings that a list of files and folders stands for, each with a name of its own."""

import os
import stat
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import cast

from slu_stream.audio.decoding import Audio
from slu_stream.audio.files import RAW_SUFFIXES, SUFFIXES, open_audio
from slu_stream.audio.streams import open_stream
from slu_stream.errors import InputError

STDIN = Path("-")


@dataclass(frozen=True, slots=True)
class Recording:
    path: Path
    source: str  # its frames' `source`

    @property
    def name(self) -> str:
        """What messages call it."""
        return "stdin" if self.path == STDIN else str(self.path)

    @property
    def is_stream(self) -> bool:
        """Whether it can be read only once, by this process."""
        return self.path == STDIN or (os.path.exists(self.path) and not self.path.is_file())  # noqa: PTH110

    def open(self, channel: int | None = None, rate: int | None = None) -> AbstractContextManager[Audio]:
        if self.path != STDIN:
            return open_audio(self.path, channel, rate)
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError(self.name, None, "no audio is piped in; for a microphone, run: slu-stream mic")
        return open_stream(cast(BufferedReader, sys.stdin.buffer), self.name, channel, rate)


def find_recordings(
    paths: Iterable[Path], on_error: Callable[[InputError], None], *, raw: bool = False
) -> list[Recording]:
    """Each file once, in the order given, and each folder's audio files in the order of their names."""
    suffixes = SUFFIXES | (RAW_SUFFIXES if raw else frozenset())
    found: dict[Path, Path] = {}
    for path in paths:
        files = [path]
        try:
            is_folder = path != STDIN and stat.S_ISDIR(path.stat().st_mode)
        except OSError as error:
            on_error(InputError(path, None, error.strerror or "cannot be read"))
            continue
        if is_folder:
            files = [file for file in _walk(path, on_error) if file.suffix.lower() in suffixes]
            if not files:
                on_error(InputError(path, None, "this folder holds no audio files"))
        for file in files:
            found.setdefault(Path("/dev/stdin" if file == STDIN else os.path.normpath(file.absolute())), file)
    return list(map(Recording, found.values(), source_names(list(found))))


def source_names(paths: list[Path]) -> list[str]:
    """Each file's stem, or where stems clash, as much of its path as tells them apart.

    >>> source_names([Path("/calls/mon/a.wav"), Path("/calls/tue/a.wav"), Path("/b.wav"), Path("/b.mp3")])
    ['mon/a', 'tue/a', 'b.wav', 'b.mp3']
    """
    folders = defaultdict(list)
    for path in paths:
        folders[path.stem].append(path.parent)
    tops = {stem: os.path.commonpath(parents) for stem, parents in folders.items()}
    below = [path.relative_to(tops[path.stem]) for path in paths]
    names = [_text(path.parent / path.stem) for path in below]
    for longer in (below, paths):
        uses = Counter(names)
        names = [_text(path) if uses[name] > 1 else name for name, path in zip(names, longer, strict=True)]
    return names


def _text(path: Path) -> str:
    """A file name's bytes need not be text, but JSON's must."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def _walk(top: Path, on_error: Callable[[InputError], None]) -> Iterator[Path]:
    """Every file that is not hidden. Links are followed, each folder once."""

    def report(error: OSError) -> None:
        on_error(InputError(error.filename, None, error.strerror or "cannot be read"))

    seen = set()
    for folder, folders, files in os.walk(top, onerror=report, followlinks=True):
        if (real := Path(folder).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(folder, name) for name in sorted(files) if not name.startswith("."))
