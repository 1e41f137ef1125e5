"""What the recipes share: their options, fetching, resumable training, and the closing table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import pooch
import typer

import slu_stream
from slu_stream.bundle import MANIFEST
from slu_stream.commands.messages import say
from slu_stream.commands.train import progress_bar
from slu_stream.corpus import Corpus, Example
from slu_stream.domain import read_slots
from slu_stream.errors import SluError
from slu_stream.formats import read_corpus
from slu_stream.frames import Hypothesis
from slu_stream.scoring import Score, score
from slu_stream.slots import Context
from slu_stream.training.inventory import labels_of
from slu_stream.training.preparation import TrainingJob
from slu_stream.training.trainer import train

WORK = Path("work")
SLOT_TABLES = Path(__file__).parent / "slots"
_JOINT_BERT = (
    "https://raw.githubusercontent.com/monologg/JointBERT/00324f60dda4a491b2913bc3065ae93966caea3f/data"
)

Data = Annotated[
    Path | None,
    typer.Option(
        help="A folder that holds the corpora (atis/, snips/, massive/, noise/).", show_default="download"
    ),
]
Work = Annotated[Path, typer.Option(help="Where results are kept. A second run resumes from them.")]


def run(main: Callable[..., None]) -> None:
    """Run a recipe as a command, with one line for a fault that its user can mend."""
    try:
        typer.run(main)
    except (SluError, OSError) as error:
        say(str(error))
        raise SystemExit(1) from None


def joint_bert_corpus(name: str, data: Path | None) -> Corpus:
    """ATIS or SNIPS in the splits that JointBERT distributes."""
    folder = (data or WORK / "downloads") / name
    if data is None:
        for split in ("train", "dev", "test"):
            for file in ("seq.in", "seq.out", "label"):
                pooch.retrieve(f"{_JOINT_BERT}/{name}/{split}/{file}", None, file, folder / split)
    return read_corpus(folder)


def checked(corpus: Corpus, sizes: tuple[int, int, int], table: str) -> Corpus:
    """`corpus` with the slot types of a table in recipes/slots, if its splits are the official ones."""
    found = (len(corpus.train), len(corpus.dev), len(corpus.test))
    if found != sizes:
        raise SluError(f"{table}: the splits have {found} sentences, and the official ones have {sizes}")
    return with_slots(corpus, SLOT_TABLES / f"{table}.yaml")


def with_slots(corpus: Corpus, table: Path) -> Corpus:
    return replace(corpus, slots=read_slots(table, labels_of(corpus.train).concepts))


def trained(job: TrainingJob, folder: Path) -> Path:
    """Train into `folder`, unless an earlier run finished doing so."""
    if not (folder / MANIFEST).exists():
        with progress_bar() as progress:
            train(job, folder, progress)
    return folder


def evaluate(
    bundles: Path | Sequence[Path], references: Sequence[Example], heard: Iterable[Hypothesis] | None = None
) -> Score:
    """Score a bundle, or a consensus, on the manual text or on ASR transcripts."""
    model = slu_stream.load(bundles)
    hypotheses = (
        [Hypothesis(example.words, example.id) for example in references] if heard is None else list(heard)
    )
    return score(references, model.understand_many(hypotheses, Context(now=None)), model.language)


def print_table(rows: Mapping[str, Score]) -> None:
    """A Markdown table of percentages."""
    print("| | Intent | Slot F1 | Frame | CER | CVER | WER |\n|---|---|---|---|---|---|---|")
    for name, s in rows.items():
        figures = (s.intent_accuracy, s.slot_f1, s.frame_accuracy, s.cer, s.cver, s.wer)
        print(
            f"| {name} | " + " | ".join("" if f is None else f"{100 * f:.1f}" for f in figures) + " |",
            flush=True,
        )
