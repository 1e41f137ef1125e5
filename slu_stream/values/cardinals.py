"""Runs of number words to numbers. Each run takes as many words as make one well-formed number."""

import re
from decimal import Decimal

Atom = int | float | str
"""A number word's value, a fraction, or any other piece of a gloss. Written numbers are strings."""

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
        elif isinstance(atom, float) or (atom == "half" and _scale(atoms[position + 1])):
            atom, position = _scaled(_digits(_share(atom)), atoms, position + 1)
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


def with_fractions(atoms: list[Atom]) -> list[Atom]:
    """Join each denominator, such as `/4`, to the count before it.

    >>> with_fractions([100, "and", 3, "/4"])
    [100, 'and', 0.75]
    """
    joined: list[Atom] = []
    for atom in atoms:
        if isinstance(atom, str) and atom[0] == "/" and joined and re.fullmatch(r"[1-9]\d?", str(joined[-1])):
            count = int(joined.pop())
            if count < 10 and joined and joined[-1] in range(20, 100, 10):
                count += int(joined.pop())
            if joined[-1:] == ["_"]:
                joined.pop()
            atom = count / int(atom[1:])
        joined.append(atom)
    return joined


def _digits(number: float) -> str:
    return format(Decimal(f"{number:.15g}"), "f")


def _share(atom: Atom) -> float:
    return 0.5 if atom == "half" else atom if isinstance(atom, float) else 0


def _scale(atom: Atom) -> int:
    """What a word multiplies by. One glossed like `*12` means nothing without a count: "dozens"."""
    if isinstance(atom, str):
        return 12 if atom == "dozen" else int(atom[1:]) if atom[0] == "*" else 0
    return atom if isinstance(atom, int) and atom >= 100 else 0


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
    if atoms[after] != 100 or atoms[at] == 0 or (twenties and count >= 20):
        return count, after
    value, after = (count or 1) * 100, after + 1
    joined = atoms[after] == "and"
    rest, end = _below_hundred(atoms, after + joined, twenties)
    following = atoms[end]
    dialled = rest < 10 and not joined and isinstance(following, int) and following < 10  # 800 5 5 5
    return (value, after) if not rest or dialled or following == 100 else (value + rest, end)


def _whole(atoms: list[Atom], at: int, twenties: bool) -> _Read:
    total, ceiling = 0, 10**15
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
    if atoms[at] == "and" and (share := _share(atoms[at + 1])) and "." not in whole:
        scale = _scale(atoms[at - 1])  # "deux millions et demi" is half a million more
        number, at = _digits(int(whole) + share * (scale if scale >= 1000 else 1)), at + 2
    elif atoms[at] == "point" and "." not in whole:
        decimals, after = _decimals(atoms, at + 1, twenties)
        if decimals:
            number, at = f"{whole}.{decimals}", after
    if twenties and atoms[at] == 100 and float(number) >= 20:  # "cinquante cents" is no count of hundreds
        return number, at
    return _scaled(number, atoms, at)


def _scaled(number: str, atoms: list[Atom], at: int) -> tuple[str, int]:
    if (scale := _scale(atoms[at])) and 0 < Decimal(number) < 1000:
        return format((Decimal(number) * scale).normalize(), "f"), at + 1
    return number, at


def _decimals(atoms: list[Atom], at: int, twenties: bool) -> tuple[str, int]:
    digits = ""
    while True:
        start = at + 1 if atoms[at] == "_" and atoms[at + 1] == 0 else at  # "oh"
        value, after = _hundreds(atoms, start, twenties)
        if after == start:
            return digits, at
        digits, at = digits + str(value), after
