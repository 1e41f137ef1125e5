"""Figures laid out once, for the terminal and the report to draw."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    labels: int = 1  # how many columns hold text; the rest hold numbers


def percent(rate: float | None, sign: str = "") -> str:
    return "–" if rate is None else f"{100 * rate:{sign}.2f}"
