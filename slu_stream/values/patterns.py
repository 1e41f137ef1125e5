"""A regular expression over capitals and digits, as an automaton: it can tell a beginning from a mismatch."""

import re
import string
from collections.abc import Iterable
from random import Random
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from slu_stream.errors import SluError

SYMBOLS = string.ascii_uppercase + string.digits

_SEPARATORS = " -/."  # written but not said, so no value has them
_MOST_STATES = 2000
_CATEGORIES = {"DIGIT": r"\d", "NOT_DIGIT": r"\D", "SPACE": r"\s", "NOT_SPACE": r"\S", "WORD": r"\w"}


class Pattern:
    """State 0 is the start. Matching takes a time in proportion to the value's length.

    >>> plate = Pattern("[A-Z]{2}-[0-9]{3}")
    >>> plate.fits("AB123"), plate.may_grow("AB1"), plate.may_grow("A1")
    (True, True, False)
    """

    def __init__(self, text: str) -> None:
        self._arcs: list[list[tuple[str, int]]] = [[]]  # the symbols that lead to a state; none for free
        try:
            self._end = self._sequence(_parser.parse(text), 0)
        except (re.error, RecursionError, OverflowError) as error:
            raise SluError(f"the pattern is no regular expression ({error})") from None

    def fits(self, value: str) -> bool:
        return self._end in self._after(value)

    def may_grow(self, value: str) -> bool:
        return any(symbols for state in self._after(value) for symbols, _ in self._arcs[state])

    def sample(self, alphabet: str, rng: Random) -> str:
        value, state = "", 0
        while state != self._end and self._arcs[state]:
            symbols, state = rng.choice(self._arcs[state])
            value += rng.choice([s for s in symbols if s in alphabet] or [symbols[:1]])
        return value

    def _after(self, value: str) -> set[int]:
        states = self._free_from([0])
        for symbol in value:
            states = self._free_from(
                to for at in states for symbols, to in self._arcs[at] if symbol in symbols
            )
        return states

    def _free_from(self, states: Iterable[int]) -> set[int]:
        found = set(waiting := list(states))
        while waiting:
            new = {to for symbols, to in self._arcs[waiting.pop()] if not symbols} - found
            found |= new
            waiting += new
        return found

    def _step(self, *sources: int, symbols: str = "") -> int:
        if len(self._arcs) > _MOST_STATES:
            raise SluError("the pattern is too large; lower its counts")
        for source in sources:
            self._arcs[source].append((symbols, len(self._arcs)))
        self._arcs.append([])
        return len(self._arcs) - 1

    def _sequence(self, items: Any, state: int) -> int:
        for kind, detail in items:
            if kind.name == "SUBPATTERN":
                state = self._sequence(detail[-1], state)
            elif kind.name == "BRANCH":
                state = self._step(*[self._sequence(branch, state) for branch in detail[1]])
            elif kind.name in ("MAX_REPEAT", "MIN_REPEAT"):
                state = self._repeat(state, *detail)
            elif kind.name != "AT":
                matched = _matched(kind.name, detail)
                if not matched:
                    raise SluError("the pattern asks for a character other than A to Z and 0 to 9")
                state = self._step(state, symbols="".join(s for s in SYMBOLS if s in matched))
        return state

    def _repeat(self, state: int, least: int, most: int, items: Any) -> int:
        for _ in range(least):
            state = self._step(self._sequence(items, state))
        if most == _parser.MAXREPEAT:
            state = self._step(state)
            self._arcs[self._sequence(items, self._step(state))].append(("", state))
            return self._step(state)
        ends = [state]
        for _ in range(most - least):
            ends.append(self._step(self._sequence(items, ends[-1])))
        return self._step(*ends)


def _matched(kind: str, detail: Any) -> set[str]:
    """The characters that one item of a parsed expression stands for."""
    known = set(SYMBOLS + _SEPARATORS)
    if kind == "ANY":
        return known
    if kind in ("LITERAL", "NOT_LITERAL", "RANGE"):
        low, high = detail if kind == "RANGE" else (detail, detail)
        found = {each for each in known if low <= ord(each) <= high or low <= ord(each.lower()) <= high}
        return known - found if kind == "NOT_LITERAL" else found
    if kind == "CATEGORY" and (written := _CATEGORIES.get(detail.name.removeprefix("CATEGORY_"))):
        return {each for each in known if re.match(written, each)}
    if kind == "IN":
        found = {
            each for part, inner in detail if part.name != "NEGATE" for each in _matched(part.name, inner)
        }
        return known - found if detail[0][0].name == "NEGATE" else found
    raise SluError("a pattern may have characters, classes, groups, | and counts, but nothing else")
