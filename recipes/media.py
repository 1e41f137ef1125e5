"""MEDIA: French hotel-booking calls, with concepts and values and no intents.

The corpus belongs to ELRA (S0272, E0024), so this recipe downloads nothing and reads your own licensed
copy: a folder with ELRA's XML, or with train, dev and test files of columns. It has never been run
on MEDIA itself, only on other text in the same layouts.

    python -m recipes.media FOLDER [--transcripts FOLDER | --audio FOLDER | --synthesise]
"""

import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from recipes.common import SLOT_TABLES, WORK, Work, evaluate, run, trained, with_slots
from recipes.transcripts import Synthetic, recordings, transcribe
from slu_stream.asr.engine import Engine
from slu_stream.asr.store import find_model
from slu_stream.commands.options import AsrModel
from slu_stream.commands.train import parse_settings
from slu_stream.corpus import Corpus
from slu_stream.errors import InputError, SluError
from slu_stream.formats import read_corpus, read_hypotheses
from slu_stream.formats.corpora import SPLITS, corpus_parts
from slu_stream.frames import Hypothesis
from slu_stream.training.preparation import TrainingJob

Heard = dict[str, list[Hypothesis]]  # by split

_VOICES = {"train": ("espeak:fr", "espeak:fr+f2"), "dev": ("espeak:fr+m3",), "test": ("espeak:fr+f4",)}
_BASES = {"values": "the corpus's values", "text": "spoken-form text", "values and text": "values, else text"}


def corpora(folder: Path, full: Path | None) -> Iterator[tuple[str, Corpus]]:
    """The corpus under each scoring mode that the files allow. XML holds both; columns hold one."""
    if full is None and any(path.suffix.lower() == ".xml" for path, _ in corpus_parts(folder)):
        full = folder
    for mode, place in (("relaxed", folder), ("full", full)):
        if place is not None:
            corpus = read_corpus(place, f"media-{mode}")
            if empty := [split for split in SPLITS if not getattr(corpus, split)]:
                raise InputError(place, None, f"has no {' or '.join(empty)} split")
            yield mode, with_slots(corpus, SLOT_TABLES / "media.yaml")


def given_transcripts(folder: Path) -> Heard:
    heard = {}
    for split in SPLITS:
        if len(paths := list(folder.glob(f"{split}.*"))) != 1:
            raise InputError(folder, None, f"must hold one file of transcripts named {split}.*")
        heard[split] = list(read_hypotheses(paths[0]))
    return heard


def decoded(corpus: Corpus, audio: Path | None, asr_model: Path | None, work: Path) -> Heard:
    """Vosk's general graph has seen none of these sentences, so train has as many errors as test."""
    engine = cache(lambda: Engine.stock(find_model("fr", asr_model)))
    heard = {}
    for split in SPLITS:
        if audio is None:
            speech = Synthetic(work / "audio" / split, "fr", _VOICES[split])
        else:
            speech = recordings(audio / split if (audio / split).is_dir() else audio)
        spoken = [example for example in getattr(corpus, split) if example.words]
        path = work / f"{split}-{'recorded' if audio else 'synthetic'}.jsonl"
        heard[split] = list(read_hypotheses(transcribe([(engine, spoken)], speech, path)))
    return heard


def result(job: TrainingJob, test: Sequence[Hypothesis] | None, work: Path) -> str:
    """A table's cells. A bundle is resumed only if the same job made it."""
    bundle = trained(job, work / f"{job.arch}-{zlib.crc32(repr(job).encode()):08x}")
    score = evaluate(bundle, job.corpus.test, test)
    rates = [f"{100 * rate:.1f}" if rate is not None else "" for rate in (score.cer, score.cver, score.wer)]
    return " | ".join([*rates, _BASES[score.cver_basis], str(bundle)])


def main(
    folder: Annotated[Path, typer.Argument(help="Your copy of MEDIA. Columns are taken to be relaxed.")],
    full: Annotated[Path | None, typer.Option(help="Columns whose concepts have their specifiers.")] = None,
    transcripts: Annotated[Path | None, typer.Option(help="ASR output: train.*, dev.* and test.*.")] = None,
    audio: Annotated[Path | None, typer.Option(help="A recording for each turn's id, to decode.")] = None,
    synthesise: Annotated[bool, typer.Option(help="Decode synthetic speech, from espeak-ng.")] = False,
    arch: Annotated[list[str] | None, typer.Option(show_default="attention and compact")] = None,
    setting: Annotated[
        list[str] | None, typer.Option("--set", help="A setting, such as syntax=true.")
    ] = None,
    parser: Annotated[str | None, typer.Option(help="Where syntax comes from.")] = None,
    asr_model: AsrModel = None,
    work: Work = WORK,
) -> None:
    """Train on MEDIA, and print CER and CVER, relaxed and full, on manual and on ASR transcripts."""
    if bool(transcripts) + bool(audio) + synthesise > 1:
        raise SluError("give only one of --transcripts, --audio and --synthesise")
    work, modes, settings = work / "media", dict(corpora(folder, full)), parse_settings(setting or [])
    heard = given_transcripts(transcripts) if transcripts else None
    if audio or synthesise:
        heard = decoded(modes["relaxed"], audio, asr_model, work)
    rows = []
    for name in arch or ("attention", "compact"):
        for mode, corpus in modes.items():
            job = TrainingJob(corpus, "fr", name, settings=settings, parser=parser)
            rows.append(f"| {name} | {mode} | manual | {result(job, None, work)} |")
            if heard:
                job = TrainingJob(
                    corpus, "fr", name, 0, settings, heard["train"], heard["dev"], parser=parser
                )
                kind = "ASR, synthetic speech" if synthesise else "ASR"
                rows.append(f"| {name} | {mode} | {kind} | {result(job, heard['test'], work)} |")
    print(
        "| System | Scoring | Transcripts | CER | CVER | WER | CVER compares | Bundle |\n" + "|---" * 8 + "|"
    )
    print("\n".join(rows))


if __name__ == "__main__":
    run(main)
