"""Where Vosk models come from: a folder that the user names, the cache, or one checked download."""

import logging
import os
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from slu_stream import languages
from slu_stream.errors import InputError, SluError

log = logging.getLogger("slu_stream")

Progress = Callable[[int, int | None], None]
"""Takes the bytes fetched so far, and their total if the server gave one."""
ProgressDisplay = Callable[[str], AbstractContextManager[Progress]]
"""Takes a model's name, and lasts as long as its download."""

_TIMEOUT = 20  # seconds without a byte from the server


@dataclass(frozen=True, slots=True)
class Download:
    name: str  # of the archive, and of the one folder in it
    sha256: str
    site: str = "https://alphacephei.com/vosk/models"

    @property
    def url(self) -> str:
        return f"{self.site}/{self.name}.zip"


# What Vosk reads from a model. One of the files in each row must be there.
_NEEDED = (
    ("am/final.mdl",),
    ("conf/mfcc.conf", "conf/fbank.conf"),
    ("conf/model.conf",),
    ("graph/HCLr.fst", "graph/HCLG.fst"),
    ("graph/Gr.fst", "graph/HCLG.fst"),
)

_display: ContextVar[ProgressDisplay | None] = ContextVar("display", default=None)


def cache_dir() -> Path:
    """The folder for downloaded models and compiled graphs. It may not exist yet."""
    return Path(os.environ.get("SLU_STREAM_CACHE") or user_cache_path("slu-stream")).expanduser()


@contextmanager
def showing_downloads(display: ProgressDisplay) -> Iterator[None]:
    """Report to `display` any download that starts in the block."""
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)


def official(language: str) -> Download:
    return Download(*languages.language(language).vosk)


def local_model(language: str, given: Path | None = None) -> Path | None:
    """The model that `find_model` would give, or None if it would have to download one."""
    if named := given or os.environ.get("SLU_STREAM_ASR_MODEL"):
        return _checked(Path(named).expanduser())
    if language not in languages.LANGUAGES:
        raise SluError(f"no Vosk model is known for the language {language!r}; name one with --asr-model")
    folder = cache_dir() / official(language).name
    return _checked(folder) if folder.exists() else None


def find_model(language: str, given: Path | None = None) -> Path:
    """The Vosk model folder: `given`, $SLU_STREAM_ASR_MODEL, or the official one, downloaded once."""
    return local_model(language, given) or _install(official(language))


def _checked(folder: Path) -> Path:
    if not folder.is_dir():
        cause = "is a file; unpack it and name the folder" if folder.exists() else "does not exist"
        raise InputError(folder, None, f"this Vosk model {cause}")
    if (folder / "final.mdl").exists():
        raise InputError(folder, None, "this Vosk model has the old layout, whose pauses cannot be set")
    for choices in _NEEDED:
        if not any((folder / name).is_file() and (folder / name).stat().st_size for name in choices):
            inner = next(folder.glob("*/am/final.mdl"), None)
            hint = f"; did you mean {inner.parents[1]}?" if inner else ""
            raise InputError(folder, None, f"not a Vosk model: {choices[0]} is missing or empty{hint}")
    return folder


def _install(download: Download) -> Path:
    from filelock import FileLock

    cache = cache_dir()
    folder = cache / download.name
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "download.lock"):
        for stale in cache.glob(".download-*"):  # of a process that was killed
            shutil.rmtree(stale, ignore_errors=True)
        if not folder.exists():  # another process may have fetched it while this one waited
            with tempfile.TemporaryDirectory(dir=cache, prefix=".download-") as scratch:
                with zipfile.ZipFile(_fetch(download, Path(scratch))) as archive:
                    archive.extractall(scratch)
                _checked(Path(scratch) / download.name).rename(folder)
    return folder


class _Meter:
    """A `Progress` in the shape of the progress bar that pooch drives."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._done, self.total = progress, 0, 0

    def update(self, size: int) -> None:
        self._done += size
        self._progress(min(self._done, self.total or self._done), self.total or None)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        pass


def _fetch(download: Download, scratch: Path) -> Path:
    import pooch
    import requests

    log.info("downloading the speech model, once: %s", download.url)
    archive = scratch / "model.zip"
    by_hand = (
        f"Fetch {download.url} yourself and unpack it so that {cache_dir() / download.name} is the model's "
        "folder, or name a model with --asr-model"
    )
    display = _display.get()
    with display(download.name) if display else nullcontext() as progress:
        meter = _Meter(progress) if progress else False
        try:
            pooch.HTTPDownloader(meter, chunk_size=1 << 16, timeout=_TIMEOUT)(
                download.url, str(archive), None
            )
        except requests.RequestException as error:
            answer = error.response
            cause = "the connection failed" if answer is None else f"HTTP status {answer.status_code}"
            raise SluError(f"cannot download the speech model: {cause}. {by_hand}") from error
    if pooch.file_hash(str(archive)) != download.sha256:
        raise SluError(f"the downloaded speech model has the wrong checksum, and was discarded. {by_hand}")
    return archive
