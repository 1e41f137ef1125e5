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

from slu_stream.bundle import HASSIL, MANIFEST, NGRAMS, WORDINGS, Bundle, Manifest, write_json, write_manifest
from slu_stream.encoder import ENCODER
from slu_stream.errors import SluError
from slu_stream.taggers.loading import ARCHITECTURES, load_tagger
from slu_stream.training.calibration import USUAL, calibrate, outcomes
from slu_stream.training.exemplars import act_shares, write_exemplars
from slu_stream.training.held_out import Estimate, estimate, held_out, weights_of
from slu_stream.training.inventory import (
    slot_uses,
    unlisted_slots,
    usual_hours,
    usual_refusals,
    without_stand_ins,
)
from slu_stream.training.language_model import domain_ngrams
from slu_stream.training.loop import DevScore, Progress, fit
from slu_stream.training.preparation import Pair, Prepared, TrainingJob, prepare
from slu_stream.training.profile import profile_of
from slu_stream.training.samples import spoken_sample
from slu_stream.training.system import Options, System
from slu_stream.understanding.confidence import UNCALIBRATED, Weights
from slu_stream.understanding.pipeline import Understanding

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
_PULL_ON_A_CORPUS, _PULL_ON_A_DOMAIN = 2.0, 60.0  # a domain file has few sentences to spare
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


def _options(job: TrainingJob, kind: type[System]) -> Options:
    changes = kind.by_profile.get(profile_of(job.corpus).name, {})
    return apply_settings(replace(kind.defaults, **changes), job.settings)


def train_system(
    job: TrainingJob, kind: type[System], progress: Progress = _quiet
) -> tuple[System, Prepared, DevScore]:
    options = _options(job, kind)
    progress("preparing", 0)
    prepared = prepare(job, options)
    torch.manual_seed(job.seed)
    rng = Random(job.seed)
    with _training_arithmetic():
        system = kind(options, prepared.setup)
        return system, prepared, fit(system, lambda: prepared.augmenter.draw(rng, job.taught), rng, progress)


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


def train(job: TrainingJob, folder: Path, progress: Progress = _quiet) -> DevScore | Estimate:
    """Train a bundle. What was in `folder` stays until the new bundle is whole."""
    folder = _checked_target(folder)
    job = replace(job, arch=job.arch or profile_of(job.corpus).arch)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        draft = Path(scratch, "bundle")
        report: DevScore | Estimate
        if job.corpus.wordings:  # its own sentences would all be right, and say nothing of new ones
            report, calibration = _trial(job, Path(scratch, "trial"), progress)
            manifest, prepared, _ = _draft(job, draft, progress)
        else:
            manifest, prepared, report = _draft(job, draft, progress)
            progress("calibrating", 1)
            found = outcomes(_understanding(draft), _also_misheard(prepared.dev, prepared, manifest))
            calibration = calibrate(found, [1] * len(found), UNCALIBRATED, _PULL_ON_A_CORPUS)
        write_json(draft / NGRAMS, domain_ngrams(prepared.augmenter).to_dict())
        if job.corpus.hassil:
            write_json(draft / HASSIL, job.corpus.hassil)
            manifest = replace(manifest, slots=without_stand_ins(manifest.slots, job.corpus.hassil))
        training = {**manifest.training, "dev": report._asdict()}
        write_manifest(draft, replace(manifest, calibration=calibration, training=training))
        _install(draft, folder)
    return report


def _draft(job: TrainingJob, folder: Path, progress: Progress) -> tuple[Manifest, Prepared, DevScore]:
    """Write a bundle that understands text, with the confidences that are usual for its profile."""
    system, prepared, score = train_system(job, system_class(job.arch or ""), progress)
    setup, corpus = system.setup, job.corpus
    folder.mkdir()
    manifest = Manifest(
        setup.arch,
        job.language,
        setup.labels,
        setup.slots,
        setup.domains,
        setup.required,
        slot_uses(setup.train),
        unlisted_slots(setup),
        usual_refusals(setup),
        USUAL if corpus.wordings else {},
        job.graph,
        training={"seed": job.seed, "options": asdict(system.options)},
        hours={} if corpus.wordings else usual_hours(setup.train, setup.slots, job.language),
        acts=act_shares(corpus, job.language),
        items={name: kinds for name, kinds in corpus.items.items() if name in setup.labels.intents},
        **system.save(folder),
    )
    if corpus.wordings:
        write_json(folder / WORDINGS, corpus.wordings.to_dict())
    if (folder / ENCODER).exists():
        manifest = replace(
            manifest, network={**manifest.network, **write_exemplars(corpus, job.language, folder)}
        )
    write_manifest(folder, manifest)
    return manifest, prepared, score


def _trial(job: TrainingJob, folder: Path, progress: Progress) -> tuple[Estimate, Weights]:
    """Train briefly on part of a domain file, and see how the rest is understood."""
    corpus, lang = held_out(job.corpus), job.language
    if not corpus.dev:
        return estimate(job.corpus, (), ()), USUAL
    epochs = max(_options(job, system_class(job.arch or "")).epochs // 2, 1)
    brief = replace(
        job, corpus=replace(corpus, dev=()), settings={**job.settings, "epochs": epochs}, asr_train=()
    )
    manifest, prepared, _ = _draft(
        brief, folder, lambda label, done: progress("a trial on part of the file", done)
    )
    examples = [example for example in corpus.dev if spoken_sample(example, lang).tokens]
    said = [replace(spoken_sample(e, lang), in_domain=e.intent is not None) for e in examples]
    pairs = _also_misheard([(sample, sample) for sample in said], prepared, manifest)
    found = outcomes(_understanding(folder), pairs)
    calibration = calibrate(found, weights_of(job.corpus, examples, found), USUAL, _PULL_ON_A_DOMAIN)
    return estimate(job.corpus, examples, found[: len(examples)]), calibration


def _understanding(folder: Path) -> Understanding:
    return Understanding(bundle := Bundle(folder), load_tagger(bundle))


def _also_misheard(pairs: list[Pair], prepared: Prepared, manifest: Manifest) -> list[Pair]:
    if not manifest.training["options"]["asr_errors"]:
        return pairs
    rng, recogniser = Random(0), prepared.augmenter.recogniser
    return pairs + [(said, recogniser.hear(said, rng)) for said, heard in pairs if said is heard]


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
