"""The moment that relative values are resolved against."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime


class NoClockError(Exception):
    """The words are relative, and nobody said when they were spoken."""


class IncompleteError(Exception):
    """The words leave out a part that has to be said."""


@dataclass(slots=True)
class Clock:
    """Hands out the time, and remembers whether a rule asked for it."""

    moment: datetime | None
    prefer: str | None = None
    region: str | None = None  # the speaker's, such as "GB"
    full: bool = False  # nothing may be left to the clock but the century
    used: bool = False
    _near: tuple[date, int] | None = None

    @property
    def now(self) -> datetime:
        if self.full:
            raise IncompleteError
        self.used = True
        if self.moment is None:
            raise NoClockError
        return self.moment

    @property
    def latest_year(self) -> int:
        """Two digits name the nearest such year up to this one. Undated speech is no later than today."""
        if self.moment is None and self.prefer != "past":
            raise NoClockError
        self.used = True
        return (self.moment or datetime.now()).year + (0 if self.prefer == "past" else 20)

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def direction(self) -> int:
        return -1 if self.prefer == "past" else 1

    @property
    def origin(self) -> tuple[date, int]:
        """From which day, and which way, to look for a date that is only partly given."""
        return self._near or (self.today, self.direction)

    @contextmanager
    def seeking_from(self, day: date, direction: int) -> Iterator[None]:
        self._near = day, direction
        try:
            yield
        finally:
            self._near = None
