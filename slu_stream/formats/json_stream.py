"""The JSON objects of a file, one at a time: a line each, in an array, or pretty-printed in a row."""

import re
from collections.abc import Iterator
from typing import Any

import orjson

from slu_stream.formats.lines import MAX_LINE, NOT_UTF8, Lines, is_undecoded
from slu_stream.formats.records import BadRecord, brief

Fields = dict[str, Any]
Objects = Iterator[tuple[int, Fields | BadRecord]]

# Everything up to the next brace that is outside a string. A string that never closes ends with its line.
_TO_BRACE = re.compile(r'(?:[^"{}]++|"(?:[^"\\]++|\\.?)*+"?)*+([{}])')
_BETWEEN = re.compile(r"[\s,\[\]]*")
_KALDI_LOG = re.compile(r"(?:LOG|WARNING) \(")
# Vosk under a comma-decimal locale writes 0,93, and WhisperX writes NaN for a time that it could not find.
_MENDABLE = re.compile(r'("(?:conf|confidence|start|end|score|avg_logprob)"\s*:\s*)(?:NaN|(-?\d+),(\d+))')


def read_objects(lines: Lines) -> Objects:
    """Each object after the number of its first line. A broken one spoils only itself."""
    splitter = _Splitter()
    for number, line in lines:
        if splitter.parts and line.startswith("{") and not splitter.expects_object():
            yield splitter.abandon("the JSON object is never closed")
        if not splitter.parts and (whole := _whole_line(line)) is not None:
            yield number, whole
            continue
        yield from splitter.feed(number, line)
        if splitter.length > MAX_LINE:
            yield splitter.abandon(f"the JSON object is over {MAX_LINE:,} characters long")
            return
    if splitter.parts:
        yield splitter.abandon("the JSON object is never closed")
    elif splitter.arrays > 0:
        yield number, BadRecord("the JSON array is never closed, so the file may have been cut short")


def _whole_line(line: str) -> Fields | None:
    if line.startswith("{") and line.endswith("}"):
        try:
            return orjson.loads(line)  # type: ignore[no-any-return]
        except orjson.JSONDecodeError:
            pass
    return None


def _parse(text: str) -> Fields | BadRecord:
    try:
        return orjson.loads(text)  # type: ignore[no-any-return]
    except orjson.JSONDecodeError as error:
        mended = _MENDABLE.sub(lambda m: m[1] + (f"{m[2]}.{m[3]}" if m[2] else "null"), text)
        if mended != text:
            return _parse(mended)
        return BadRecord(NOT_UTF8 if is_undecoded(text) else f"invalid JSON: {error.msg}")


class _Splitter:
    """Finds where top-level objects end, by counting braces."""

    def __init__(self) -> None:
        self.parts: list[str] = []  # the open object's lines so far
        self.first_line = self.depth = self.length = 0
        self.arrays = 0  # open ones, around the objects

    def expects_object(self) -> bool:
        """Whether a brace at the margin is a nested object, as without indentation, or the next record."""
        return self.parts[0].strip() == "{" and self.parts[-1].rstrip().endswith(("[", "},", ":"))

    def abandon(self, cause: str) -> tuple[int, BadRecord]:
        self._take()
        return self.first_line, BadRecord(cause)

    def feed(self, number: int, line: str) -> Objects:
        start = 0
        while True:
            if not self.parts:
                between = _BETWEEN.match(line, start)[0]  # type: ignore[index]
                start += len(between)
                is_object = line.startswith("{", start)
                if is_object or start == len(line):
                    self.arrays += between.count("[") - between.count("]")
                if start == len(line) or _KALDI_LOG.match(line):
                    return
                if not is_object:
                    yield number, BadRecord(f"expected a JSON object, not {brief(line[start : start + 50])}")
                    return
                self.first_line = number
            end = self._closing(line, start)
            self.parts.append(line[start:end])
            if end is None:
                self.length += len(line) - start + 1
                return
            yield self.first_line, _parse(self._take())
            start = end

    def _closing(self, line: str, position: int) -> int | None:
        while match := _TO_BRACE.match(line, position):
            position = match.end()
            self.depth += 1 if match[1] == "{" else -1
            if not self.depth:
                return position
        return None

    def _take(self) -> str:
        text = "\n".join(self.parts)
        self.parts, self.depth, self.length = [], 0, 0
        return text
