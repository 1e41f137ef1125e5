"""Progress bars for downloads and recordings. They show only on a terminal, and leave nothing behind."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from slu_stream.asr import store
from slu_stream.errors import InputError

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, ProgressColumn

    from slu_stream.model import Model


def downloads() -> AbstractContextManager[None]:
    """Show a bar for a speech model that is downloaded in the block."""
    return store.showing_downloads(_download)


def prepare(model: "Model") -> None:
    """Fetch the speech model and build the graphs, where the cache lacks them."""
    with preparing():
        model.prepare()


@contextmanager
def preparing() -> Iterator[None]:
    """For a block that fills the cache."""
    try:
        with downloads():
            yield
    except OSError as error:  # a failed write names no file
        raise InputError(error.filename or store.cache_dir(), None, error.strerror or str(error)) from None


def bar(console: "Console", *columns: "ProgressColumn", shown: bool = True) -> "Progress":
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        *columns,
        TimeRemainingColumn(),
        console=console,
        disable=not (shown and console.is_interactive),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        redirect_stderr=sys.stderr.isatty(),
    )


@contextmanager
def _download(name: str) -> Iterator[store.Progress]:
    from rich.progress import DownloadColumn

    from slu_stream.commands.view import terminal

    with bar(terminal(stderr=True), DownloadColumn()) as progress:
        task = progress.add_task(name, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
