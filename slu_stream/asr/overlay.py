"""Model folders in the cache that borrow a Vosk model's files, but have our graph and settings."""

import hashlib
import logging
import shutil
import tempfile
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from filelock import FileLock

from slu_stream.asr.store import cache_dir

Graph = tuple[bytes, Mapping[str, int]]

# Vosk's end-point rules are bent into one signal, "the last 0.1 s was silence". Turns close elsewhere.
_SIGNAL_SILENCE = {
    "endpoint.rule1.min-trailing-silence": 0.08,
    **{f"endpoint.rule{rule}.min-trailing-silence": 1e6 for rule in (2, 3, 4, 5)},
}
_DOMAIN_SEARCH = {"beam": 14, "lattice-beam": 4, "max-active": 800, "acoustic-scale": 1.15}
_FEATURES = {"dither": 0}  # Kaldi's dither is unseeded, so the decoder adds its own
_STOCK_LANGUAGE_MODEL = ("graph/Gr.fst", "graph/words.txt", "rescore/", "rnnlm/")
_VERSION = 3  # of what is written here and in graph.py: a change makes every cached folder stale


@cache
def takes_graph(model: Path) -> bool:
    """Whether a model's language model can be replaced. Says so, once, where it cannot."""
    dynamic = (model / "graph" / "HCLr.fst").is_file() and not (model / "graph" / "HCLG.fst").exists()
    if not dynamic:
        logging.getLogger("slu_stream").warning(
            f"{model} has a static graph, so it is used as it is; a small model can be fitted to the domain"
        )
    return dynamic


def overlay(model: Path, key: bytes = b"", graph: Callable[[], Graph] | None = None) -> Path:
    """The folder for `model` with the graph that `key` identifies, made if it is not there yet."""
    model = model.resolve()
    files = sorted(path for path in model.rglob("*") if path.is_file())
    stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    identity = repr((_VERSION, _SIGNAL_SILENCE, _DOMAIN_SEARCH, stamps)).encode() + key
    folder = cache_dir() / "graphs" / hashlib.sha256(identity).hexdigest()[:24]
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        if not folder.is_dir():
            draft = Path(scratch) / "model"
            _write(model, files, draft, graph() if graph else None)
            draft.rename(folder)
    return folder


def _write(model: Path, files: list[Path], folder: Path, graph: Graph | None) -> None:
    settings: dict[str, Mapping[str, float]] = {
        "conf/model.conf": {**_SIGNAL_SILENCE, **(_DOMAIN_SEARCH if graph else {})},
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
    if graph:
        fst, ids = graph
        (folder / "graph" / "Gr.fst").write_bytes(fst)
        table = "".join(f"{word} {number}\n" for word, number in {"<eps>": 0, **ids}.items())
        (folder / "graph" / "words.txt").write_bytes(table.encode())
