"""Runs of number words to numbers. Each run takes as many words as make one well-formed number."""

import re
from decimal import Decimal

Atom = int | str
"""The value of a number word, or any other piece of a gloss. Written numbers are strings."""

_Read = tuple[int, int]  # a value, and the position after it; no words read leaves the position as it was
_END = ["_"] * 4  # lets the readers look ahead freely
_WRITTEN = re.compile(r"\d+(?:\.\d+)?")


def fold(atoms: list[Atom], twenties: bool) -> list[str]:
    """Replace each number by its digits, and drop the `_` marks.

    >>> fold([2, 1000, "and", 20, 1, "_", 8, 11], twenties=False)
    ['2021', '8', '11']
    """
    size = len(atoms)
    atoms = [*atoms, *_END]
    folded = []
    position = 0
    while position < size:
        atom = atoms[position]
        if isinstance(atom, int):
            value, after = _whole(atoms, position, twenties)
            if after == position:  # a table's number that no number word has, such as 500
                value, after = atom, after + 1
            atom, position = _with_fraction(str(value), atoms, after, twenties)
        elif atom == "point":
            atom, after = _with_fraction("0", atoms, position, twenties)
            atom, position = (atom, after) if after > position else ("point", position + 1)
        elif atom[0].isdigit() and _WRITTEN.fullmatch(atom):
            atom, position = _with_fraction(atom, atoms, position + 1, twenties)
        else:
            position += 1
        if atom != "_":
            folded.append(atom)
    return folded


def _below_hundred(atoms: list[Atom], at: int, twenties: bool) -> _Read:
    tens = atoms[at]
    if not isinstance(tens, int) or tens >= 100:
        return 0, at
    if tens >= 20:
        after = at + 2 if twenties and atoms[at + 1] == "and" and atoms[at + 2] in (1, 11) else at + 1
        unit = atoms[after]
        if isinstance(unit, int) and 0 < unit < (20 if twenties and tens in (60, 80) else 10):
            return tens + unit, after + 1
    return tens, at + 1


def _hundreds(atoms: list[Atom], at: int, twenties: bool) -> _Read:
    """Up to "ninety nine hundred and ninety nine"."""
    count, after = _below_hundred(atoms, at, twenties)
    if atoms[after] != 100 or atoms[at] == 0:
        return count, after
    value, after = (count or 1) * 100, after + 1
    joined = atoms[after] == "and"
    rest, end = _below_hundred(atoms, after + joined, twenties)
    following = atoms[end]
    dialled = rest < 10 and not joined and isinstance(following, int) and following < 10  # 800 5 5 5
    return (value, after) if not rest or dialled or following == 100 else (value + rest, end)


def _whole(atoms: list[Atom], at: int, twenties: bool) -> _Read:
    total, ceiling = 0, 10**12
    while True:
        start = at + 1 if total and atoms[at] == "and" else at
        group, after = _hundreds(atoms, start, twenties)
        scale = atoms[after]
        if not isinstance(scale, int) or scale < 1000 or atoms[start] == 0:
            return (total, at) if total and not 0 < group < ceiling else (total + group, after)
        if scale >= ceiling:
            return total, at
        total, ceiling, at = total + (group or 1) * scale, scale, after + 1


def _with_fraction(whole: str, atoms: list[Atom], at: int, twenties: bool) -> tuple[str, int]:
    """Read on through "point two five" or "and a half", then through "million" or "dozen"."""
    number = whole
    if atoms[at] == "and" and atoms[at + 1] == "half" and "." not in whole:
        scale = atoms[at - 1]  # "deux millions et demi"
        is_scaled = isinstance(scale, int) and scale >= 100
        number, at = str(int(whole) + int(scale) // 2) if is_scaled else whole + ".5", at + 2
    elif atoms[at] == "point" and "." not in whole:
        decimals, after = _decimals(atoms, at + 1, twenties)
        if decimals:
            number, at = f"{whole}.{decimals}", after
    scale = 12 if atoms[at] == "dozen" else atoms[at]
    is_scale = atoms[at] == "dozen" or (isinstance(scale, int) and scale >= 100)
    if is_scale and 0 < Decimal(number) < 1000:
        return format((Decimal(number) * int(scale)).normalize(), "f"), at + 1
    return number, at


def _decimals(atoms: list[Atom], at: int, twenties: bool) -> tuple[str, int]:
    digits = ""
    while True:
        start = at + 1 if atoms[at] == "_" and atoms[at + 1] == 0 else at  # "oh"
        value, after = _hundreds(atoms, start, twenties)
        if after == start:
            return digits, at
        digits, at = digits + str(value), after
