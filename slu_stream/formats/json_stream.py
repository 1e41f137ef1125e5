"""The JSON objects of a file, one at a time: a line each, in an array, or pretty-printed in a row."""

import json
import re
from collections.abc import Iterator

import orjson

from slu_stream.formats.lines import MAX_LINE, NOT_UTF8, Lines, is_undecoded
from slu_stream.formats.records import BadRecord, Fields, brief

Objects = Iterator[tuple[int, Fields | BadRecord]]

_BETWEEN = re.compile(r"(?:[\s,\[\]]|(?:LOG|WARNING) \(.*)*+")  # Vosk's log may be mixed in
# Vosk under a comma-decimal locale writes 0,93, and WhisperX writes NaN for a time that it could not find.
_MENDABLE = re.compile(r'("(?:conf|confidence|start|end|score|p|\w*prob\w*)"\s*:\s*)(?:NaN|(-?\d+),(\d+))')
_find_end = json.JSONDecoder().raw_decode  # orjson is stricter about values, but cannot stop at an end


def read_objects(lines: Lines) -> Objects:
    """Each object after the number of its first line. After a broken one, reading goes on at the next."""
    unread = _Unread()
    for number, line in lines:
        if not unread.lines:
            if not line.startswith(unread.skips_to):
                continue
            unread.first, unread.skips_to = number, ""
            unread.margin = line[: len(line) - len(line.lstrip())]
            if line.endswith("}") and isinstance(whole := _parse(line), dict):
                yield number, whole
                continue
        unread.lines.append(line)
        unread.size += len(line) + 1
        # Look where an object should end, and now and then anyway, but never so often as to be quadratic.
        may_end = len(unread.lines) == 1 or (
            "}" in line and not line.removeprefix(unread.margin)[:1].isspace()
        )
        if unread.wasted < (4 * unread.size + 100_000 if may_end else unread.size - 10_000):
            yield from unread.objects(is_all=False)
        if unread.size > MAX_LINE:
            yield unread.first, BadRecord(f"the JSON object is over {MAX_LINE:,} characters long")
            return
    yield from unread.objects(is_all=True)
    if unread.arrays > 0:
        yield number, BadRecord("the JSON array is never closed, so the file may have been cut short")


def _parse(text: str) -> Fields | BadRecord:
    try:
        return orjson.loads(text)  # type: ignore[no-any-return]
    except orjson.JSONDecodeError as error:
        return BadRecord(NOT_UTF8 if is_undecoded(text) else f"invalid JSON: {error.msg}")


class _Unread:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.first, self.margin = 0, ""  # the first line's number and indentation
        self.size = self.wasted = 0  # characters held, and characters parsed without finding an end
        self.arrays = 0  # open ones, around the objects
        self.skips_to = ""  # how the line after a broken object starts

    def objects(self, is_all: bool) -> Objects:
        text = _MENDABLE.sub(lambda m: m[1] + (f"{m[2]}.{m[3]}" if m[2] else "null"), "\n".join(self.lines))
        text, at = text + "\n", 0
        while True:
            between = _BETWEEN.match(text, at)[0]  # type: ignore[index]
            at, self.first = at + len(between), self.first + between.count("\n")
            if text[at : at + 1] in ("{", "") and "(" not in between:
                self.arrays += between.count("[") - between.count("]")
            if at == len(text):
                break
            try:
                if text[at] != "{":
                    raise BadRecord(
                        f"expected a JSON object, not {brief(text[at : at + 50].splitlines()[0])}"
                    )
                end = _find_end(text, at)[1]
                found = _parse(text[at:end])
            except (ValueError, RecursionError) as error:
                if getattr(error, "pos", 0) == len(text) and not is_all:
                    break
                found, end = self._broken(text, at, error)
            yield self.first, found
            at, self.first = end, self.first + text.count("\n", at, end)
        self.lines, self.size = text[at:].split("\n")[:-1], len(text) - at
        self.wasted = self.size + (0 if at else self.wasted)

    def _broken(self, text: str, at: int, error: Exception) -> tuple[BadRecord, int]:
        """The fault, and where to go on: at the next line, or the next object at this one's margin."""
        if isinstance(error, BadRecord):
            return error, text.index("\n", at) + 1
        opening = self.margin + "{"
        end = text.find(f"\n{opening}", at) + 1
        self.skips_to, self.arrays = "" if end else opening, 0
        cause = "it is nested too deeply, or a number is too long"
        if isinstance(error, json.JSONDecodeError):
            if error.pos >= (end or len(text)) - 1:
                return BadRecord("the JSON object is never closed"), end or len(text)
            line = self.first + text.count("\n", at, error.pos)
            cause = f"{error.msg.removesuffix(' at').lower()} on line {line}"
        return BadRecord(f"invalid JSON: {cause}"), end or len(text)
