"""The one trainer: a corpus goes in, and a bundle comes out."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, fields, replace
from difflib import get_close_matches
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from typing import Any

import torch

from slu_stream.bundle import MANIFEST, NGRAMS, Manifest, write_json, write_manifest
from slu_stream.errors import SluError
from slu_stream.taggers.loading import ARCHITECTURES
from slu_stream.training.augment import Augmenter
from slu_stream.training.calibration import calibrate
from slu_stream.training.inventory import slot_uses, unlisted_slots, usual_hours, usual_refusals
from slu_stream.training.language_model import domain_ngrams
from slu_stream.training.loop import DevScore, Progress, fit
from slu_stream.training.preparation import Pair, TrainingJob, prepare
from slu_stream.training.system import Options, System

_TRUTH = {
    "true": True,
    "on": True,
    "yes": True,
    "1": True,
    "false": False,
    "off": False,
    "no": False,
    "0": False,
}
_AT_LEAST_ONE = ("epochs", "batch_size", "width", "hidden", "layers")


def system_class(arch: str) -> type[System]:
    if arch not in ARCHITECTURES:
        raise SluError(f"unknown architecture {arch!r}; choose from {', '.join(ARCHITECTURES)}")
    found: type[System] = resolve_name(f"slu_stream.training.{ARCHITECTURES[arch].system}")
    return found


def apply_settings(options: Options, settings: Mapping[str, object]) -> Options:
    """Change options by name. Text is read as the type that the option has."""
    names = [field.name for field in fields(options)]
    changes: dict[str, Any] = {}
    for name, value in settings.items():
        if name not in names:
            raise SluError(
                f"unknown setting {name!r}; try {', '.join(get_close_matches(name, names) or names)}"
            )
        kind = type(getattr(options, name))
        try:
            changes[name] = _TRUTH[str(value).lower()] if kind is bool else kind(value)
        except (KeyError, ValueError):
            raise SluError(f"the setting {name} must be {kind.__name__}, not {value!r}") from None
        if kind in (int, float) and not changes[name] >= (least := int(name in _AT_LEAST_ONE)):
            raise SluError(f"the setting {name} must be at least {least}")
    if changes.get("dropout", 0) >= 1:
        raise SluError("the setting dropout must be below 1")
    return replace(options, **changes)


def _quiet(label: str, done: float) -> None:
    pass


def train_system(
    job: TrainingJob, kind: type[System], progress: Progress = _quiet
) -> tuple[System, Augmenter, list[Pair], DevScore]:
    options = apply_settings(kind.options_for(len(job.corpus.train), job.corpus.generated), job.settings)
    progress("preparing", 0)
    augmenter, dev = prepare(job, options)
    torch.manual_seed(job.seed)
    rng = Random(job.seed)
    with _training_arithmetic():
        system = kind(options, augmenter.setup)
        return system, augmenter, dev, fit(system, lambda: augmenter.draw(rng, job.taught), rng, progress)


@contextmanager
def _training_arithmetic() -> Iterator[None]:
    """One thread, since the layers are too small to share out and a seed then fixes the result."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # tiny gradients are otherwise very slow
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


def train(job: TrainingJob, folder: Path, progress: Progress = _quiet) -> DevScore:
    """Train a bundle. What was in `folder` stays until the new bundle is whole."""
    folder = _checked_target(folder)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        system, augmenter, dev, score = train_system(job, system_class(job.arch), progress)
        progress("calibrating", 1)
        setup, rng = system.setup, Random(0)
        if system.options.asr_errors:
            dev += [(said, augmenter.recogniser.hear(said, rng)) for said, heard in dev if said is heard]
        draft = Path(scratch)
        write_json(draft / NGRAMS, domain_ngrams(augmenter).to_dict())
        manifest = Manifest(
            job.arch,
            job.language,
            setup.labels,
            setup.slots,
            setup.domains,
            setup.required,
            slot_uses(setup.train),
            unlisted_slots(setup),
            usual_refusals(setup),
            calibrate(system, dev),
            job.graph,
            training={"seed": job.seed, "options": asdict(system.options), "dev": score._asdict()},
            hours={} if job.corpus.generated else usual_hours(setup.train, setup.slots, job.language),
            **system.save(draft),
        )
        write_manifest(draft, manifest)
        _install(draft, folder)
    return score


def _checked_target(folder: Path) -> Path:
    if folder.exists() and not _holds_bundle(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise SluError(f"{folder}: this exists and is not a bundle; give -o a new or empty folder")
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    return folder


def _holds_bundle(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() and b'"tokeniser"' in (folder / MANIFEST).read_bytes()


def _install(draft: Path, folder: Path) -> None:
    """Move the files in, the manifest last. Anything else in the folder is the user's, and stays."""
    folder.mkdir(exist_ok=True)
    for path in sorted(draft.iterdir(), key=lambda path: path.name == MANIFEST):
        path.replace(folder / path.name)
