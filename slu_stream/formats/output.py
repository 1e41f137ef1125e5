"""Where results go: stdout, or a file that appears whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from slu_stream.errors import InputError
from slu_stream.formats.lines import StrPath, is_stdin


@contextmanager
def open_output(path: StrPath | None, inputs: Iterable[StrPath] = ()) -> Iterator[BinaryIO]:
    """A binary stream for `-o PATH`; None or `-` is stdout, and a name that ends in `.gz` is gzipped.

    The file takes its name only when the block ends without an error. One of `inputs` is refused.
    """
    if path is None or is_stdin(path):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    target = Path(path)
    if target.exists() and not target.is_file():  # a device or a named pipe cannot be replaced
        with target.open("wb") as stream:
            yield stream
        return
    if target.exists() and any(_is_same(target, source) for source in inputs):
        raise InputError(path, None, "is also an input; write to another file")
    with _replacing(target) as stream:
        if target.suffix == ".gz":
            import gzip

            with gzip.GzipFile(target.name, "wb", 6, stream) as packed:
                yield packed  # type: ignore[misc]
        else:
            yield stream


def _is_same(target: Path, source: StrPath) -> bool:
    try:
        found = os.fstat(0) if is_stdin(source) else Path(source).stat()
    except OSError:
        return False
    return os.path.samestat(target.stat(), found)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    target = path.resolve()  # write through a link, not over it
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(path, None, "cannot be written: the file is read-only")
    try:
        stream = draft.open("xb")
    except OSError as error:
        raise InputError(path, None, f"cannot be written: {error.strerror}") from None
    try:
        with stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
