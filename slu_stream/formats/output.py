"""Where results go: stdout, or a file that appears whole or not at all."""

import glob
import gzip
import io
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from slu_stream.errors import InputError
from slu_stream.formats.lines import StrPath, is_stdin

_CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


@contextmanager
def open_output(path: StrPath | None, inputs: Iterable[StrPath] = ()) -> Iterator[BinaryIO]:
    """A binary stream for `-o PATH`; None or `-` is stdout, and a name that ends in `.gz` is gzipped.

    The file takes its name only when the block ends without an error. One of `inputs` is refused.
    A failed write is an InputError with the path, and a terminal is sent no control character.
    """
    name = "stdout" if path is None or is_stdin(path) else str(path)
    target = Path(name)
    with ExitStack() as stack:
        with _naming(name):
            if path is None or is_stdin(path):
                file: BinaryIO = stack.enter_context(open(sys.stdout.fileno(), "wb", 0, closefd=False))
            elif target.exists() and not target.is_file():  # a device or a named pipe cannot be replaced
                file = stack.enter_context(target.open("wb", 0))
            elif target.exists() and any(_is_same(target, source) for source in inputs):
                raise InputError(name, None, "is also an input; write to another file")
            else:
                file = stack.enter_context(_replacing(target))
        stream: Any = _Output(file, name)
        if target.suffix == ".gz":
            stream = stack.enter_context(gzip.GzipFile(target.name, "wb", 6, stream))
        yield cast(BinaryIO, stream)


class _Output(io.BufferedIOBase):
    """Holds nothing back, so that a write which fails does so once, and not again at exit."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file, self._name = file, name

    def isatty(self) -> bool:
        return self._file.isatty()

    def write(self, content: Any) -> int:
        left = memoryview(content)
        if self.isatty():  # JSON's own escapes, so that JSON stays JSON
            text = str(content, errors="replace")
            left = memoryview(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode())
        with _naming(self._name):
            while left:
                left = left[self._file.write(left) or 0 :]
        return len(content)


@contextmanager
def _naming(path: StrPath) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # the reader has seen enough
        raise
    except OSError as error:
        raise InputError(path, None, f"cannot be written: {error.strerror}") from None


def _is_same(target: Path, source: StrPath) -> bool:
    try:
        found = os.fstat(0) if is_stdin(source) else Path(source).stat()
    except OSError:
        return False
    return os.path.samestat(target.stat(), found)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    target = path.resolve()  # write through a link, not over it
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(path, None, "cannot be written: the file is read-only")
    stem = f".{target.name[:100]}."
    for stale in target.parent.glob(f"{glob.escape(stem)}{'[0-9a-f]' * 8}.part"):  # of runs that were killed
        with suppress(OSError):
            with stale.open("rb+") as file:
                _lock(file)
            stale.unlink()
    draft = target.with_name(f"{stem}{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb", 0) as file:
            with suppress(OSError):  # where locks do not work, no draft is taken for stale either
                _lock(file)
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            with _naming(path):
                os.fsync(file.fileno())  # a network disk may say only now that it is full
                if sys.platform == "win32":
                    file.close()
                draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _lock(file: BinaryIO) -> None:
    """Raises OSError if a live run has the file. Windows needs no lock, as it deletes no open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
