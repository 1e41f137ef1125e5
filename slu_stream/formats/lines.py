"""A user's text file as numbered lines: UTF-8, any line ending, gzipped or not, or `-` for stdin."""

import codecs
import gzip
import io
import re
import select
import sys
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import cast

from slu_stream.errors import InputError

StrPath = str | PathLike[str]
Lines = Iterator[tuple[int, str]]

MAX_LINE = 64_000_000
"""Characters in a line or a JSON record. Whisper writes a whole recording on one line, 2 MB to the hour."""

NOT_UTF8 = "not UTF-8 text; save the file as UTF-8"
_UNDECODED = re.compile("[\0\ud800-\udfff]")
COLOUR = re.compile(r"\x1b\[[\d;]*m")  # left by a program that took its output for a terminal
_BLOCK = 1 << 16


def is_stdin(path: StrPath) -> bool:
    return str(path) == "-"


def display_name(path: StrPath) -> str:
    return "stdin" if is_stdin(path) else str(path)


def plain_name(path: StrPath) -> Path:
    """The file's name as it was before any gzip."""
    return Path(Path(display_name(path)).name.removesuffix(".gz"))


def is_undecoded(text: str) -> bool:
    """Whether `read_blocks` met bytes here that are not text."""
    return _UNDECODED.search(text) is not None


def read_lines(path: StrPath, composed: bool = True) -> Lines:
    """Each line, composed (NFC) and without its ending, after its number from 1."""
    for number, line in enumerate(chain.from_iterable(read_blocks(path, composed)), 1):
        if is_undecoded(line):
            raise InputError(display_name(path), number, NOT_UTF8)
        yield number, line


def read_blocks(path: StrPath, composed: bool = True) -> Iterator[list[str]]:
    """Whole lines, as many at a time as have arrived. An empty block says that a pipe has run dry.

    Bytes that are not UTF-8 are left for `is_undecoded` to find, so that they spoil only their own record.
    """
    utf8 = codecs.getincrementaldecoder("utf-8-sig")("surrogateescape")
    decoder = io.IncrementalNewlineDecoder(utf8, translate=True)
    unfinished: list[str] = []
    length = count = 0
    for chunk in _read_chunks(path):
        if chunk is None:
            yield []
            continue
        text = decoder.decode(chunk, final=not chunk)
        if not count and "\0" in text.partition("\n")[0]:
            raise InputError(display_name(path), None, f"{NOT_UTF8} (audio goes to `slu-stream listen`)")
        finished, newline, rest = text.rpartition("\n")
        length += text.find("\n") if newline else len(text)
        if length > MAX_LINE:
            raise InputError(display_name(path), count + 1, f"the line is over {MAX_LINE:,} characters long")
        if newline:
            lines = _split("".join([*unfinished, finished]), composed)
            unfinished, length, count = [], len(rest), count + len(lines)
            yield lines
        unfinished.append(rest)
    if length:
        yield _split("".join(unfinished), composed)


def _split(text: str, composed: bool) -> list[str]:
    text = text.replace("\ufeff", "")  # files that were joined with `cat` have byte-order marks in the middle
    return COLOUR.sub("", unicodedata.normalize("NFC", text) if composed else text).split("\n")


def _read_chunks(path: StrPath) -> Iterator[bytes | None]:
    """The file's bytes and then an empty chunk, with None wherever the next chunk has yet to arrive."""
    try:
        with nullcontext(sys.stdin.buffer) if is_stdin(path) else Path(path).open("rb") as opened:
            file = cast(io.BufferedReader, opened)
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
            while chunk := stream.read1(_BLOCK):
                yield chunk
                if not _has_data(file):
                    yield None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"damaged gzip: {error}"
        raise InputError(display_name(path), None, cause) from None
    yield b""


def _has_data(file: io.BufferedReader) -> bool:
    if file.seekable():
        return True
    return sys.platform != "win32" and bool(select.select([file], [], [], 0)[0])
