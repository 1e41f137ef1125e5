"""The errors that a user can cause, and so can mend. Each reads as one line."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike


class SluError(Exception):
    """Base of every error that slu-stream raises on purpose."""


class InputError(SluError):
    """A fault at a place in a user's file."""

    def __init__(self, path: str | PathLike[str], line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path, self.line, self.cause = str(path), line, cause

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.cause}"


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into the command that installs `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise SluError(
            f"{error.name} is not installed; in your slu-stream checkout, run: pip install '.[{extra}]'"
        ) from error
