"""Model folders in the cache that borrow a Vosk model's files, but have our graph and settings."""

import hashlib
import logging
import os
import shutil
import zlib
from bisect import bisect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from itertools import accumulate
from pathlib import Path

from filelock import FileLock, Timeout

from slu_stream.asr.store import cache_dir

Graph = Mapping[str, bytes]  # its files
Settings = Mapping[str, float]

# Vosk's end-point rules are bent into one signal, "the last 0.1 s was silence". Turns close elsewhere.
_SIGNAL_SILENCE = {
    "endpoint.rule1.min-trailing-silence": 0.08,
    **{f"endpoint.rule{rule}.min-trailing-silence": 1e6 for rule in (2, 3, 4, 5)},
}
# Keeping many paths alive where one is far ahead would have them expand the whole vocabulary.
_DOMAIN_SEARCH = {
    "beam": 12.2,
    "lattice-beam": 4,
    "min-active": 20,
    "max-active": 800,
    "acoustic-scale": 1.15,
}
# A prompt's n-best list is rescored, so it must hold entries that are far behind.
PROMPT_SEARCH = {"beam": 15, "lattice-beam": 8}
OPEN_SEARCH = {"beam": 11, "lattice-beam": 2, "max-active": 2000}
_FEATURES = {"dither": 0}  # Kaldi's dither is unseeded, so the decoder adds its own
_STOCK_LANGUAGE_MODEL = ("graph/Gr.fst", "graph/words.txt", "rescore/", "rnnlm/")
_CHECKSUM = "checksum"  # written last
_MOST_FOLDERS, _MOST_BYTES = 24, 800_000_000
_VERSION = 10  # of what is written here, the graph included: a change makes every cached folder stale


@cache
def takes_graph(model: Path) -> bool:
    """Whether a model's language model can be replaced. Says so, once, where it cannot."""
    dynamic = (model / "graph" / "HCLr.fst").is_file() and not (model / "graph" / "HCLG.fst").exists()
    if not dynamic:
        logging.getLogger("slu_stream").warning(
            f"{model} has a static graph, so it is used as it is; a small model can be fitted to the domain"
        )
    return dynamic


@contextmanager
def overlay(
    model: Path,
    key: bytes = b"",
    graph: Callable[[], Graph | None] | None = None,
    search: Settings | None = None,
) -> Iterator[Path]:
    """The folder for `model` with the graph that `key` identifies, made again unless it is there and whole.

    No process removes it during the block. Vosk needs it no longer once it has loaded it.
    """
    model = model.resolve()
    files = sorted(path for path in model.rglob("*") if path.is_file())
    stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    identity = repr((_VERSION, _SIGNAL_SILENCE, search or _DOMAIN_SEARCH, stamps)).encode() + key
    folder = cache_dir() / "graphs" / hashlib.sha256(identity).hexdigest()[:24]
    if not os.access(folder.parent, os.W_OK) and _is_whole(folder):  # a read-only cache, filled beforehand
        yield folder
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with _lock(folder):
        if is_new := not _is_whole(folder):
            shutil.rmtree(folder, ignore_errors=True)
            _write(model, files, folder, graph() if graph else None, search or _DOMAIN_SEARCH)
            (folder / _CHECKSUM).write_bytes(_checksum(folder))
        os.utime(folder)
        yield folder
    if is_new:
        _evict(folder.parent)


def _lock(folder: Path, timeout: float = -1) -> FileLock:
    """Folders share a few lock files, since one that is in use can never be removed safely."""
    return FileLock(folder.with_name(f"{folder.name[0]}.lock"), timeout)


def _checksum(folder: Path) -> bytes:
    checksum = 0
    for path in sorted(folder.glob("*/**/*")):
        content = path.read_bytes() if path.is_file() and not path.is_symlink() else b"%d" % path.exists()
        checksum = zlib.crc32(path.name.encode() + content, checksum)
    return b"%d" % checksum


def _is_whole(folder: Path) -> bool:
    return (folder / _CHECKSUM).is_file() and (folder / _CHECKSUM).read_bytes() == _checksum(folder)


def _evict(graphs: Path) -> None:
    """Remove the folders that were used longest ago, but none that is being made or loaded."""
    with suppress(FileNotFoundError):  # another process is doing the same
        folders = sorted(filter(Path.is_dir, graphs.iterdir()), key=lambda path: -path.stat().st_mtime_ns)
        sizes = (sum(path.lstat().st_size for path in folder.glob("*/*")) for folder in folders)
        for folder in folders[min(bisect(list(accumulate(sizes)), _MOST_BYTES) + 1, _MOST_FOLDERS) :]:
            with suppress(Timeout), _lock(folder, timeout=0):
                shutil.rmtree(folder, ignore_errors=True)


def _write(model: Path, files: list[Path], folder: Path, graph: Graph | None, search: Settings) -> None:
    settings: dict[str, Settings] = {
        "conf/model.conf": {**_SIGNAL_SILENCE, **(search if graph else {})},
        "conf/mfcc.conf": _FEATURES,
    }
    for source in files:
        name = source.relative_to(model).as_posix()
        if graph and name.startswith(_STOCK_LANGUAGE_MODEL):
            continue
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if name in settings:  # the last line for an option wins
            ours = "".join(f"\n--{option}={value}" for option, value in settings[name].items())
            target.write_bytes(source.read_bytes() + ours.encode() + b"\n")
            continue
        try:
            target.symlink_to(source)
        except OSError:  # Windows without the right, or a file system without links
            shutil.copyfile(source, target)
    for name, content in (graph or {}).items():
        (folder / name).write_bytes(content)
