"""Both papers' ablations on ATIS, with the published figure beside each. docs/papers.md holds the output.

Every network is trained on the corpus as it is written, with none of the trainer's augmentation.
The ASR rows need the stock-Vosk transcripts that `recipes.atis` leaves in the work folder.

    python -m recipes.ablations --data DIR --parser parsers
"""

import shutil
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import Annotated

import numpy as np
import torch
import typer

import slu_stream
from recipes.common import WORK, Work, checked, evaluate, joint_bert_corpus, run, trained
from slu_stream.bundle import MANIFEST, Bundle, write_manifest
from slu_stream.corpus import Corpus
from slu_stream.formats import read_hypotheses
from slu_stream.frames import Hypothesis
from slu_stream.scoring import carry_over, word_errors
from slu_stream.taggers.paper import PaperTagger
from slu_stream.taggers.recnn import RecnnTagger
from slu_stream.training.papers.common import AS_WRITTEN
from slu_stream.training.papers.recnn import PUBLISHED, tune
from slu_stream.training.preparation import TrainingJob
from slu_stream.training.samples import spoken_sample, spoken_samples

_SMALL = {"embedding": 64, "hidden": 64, "epochs": 16, "dropout": 0.25, "feature_dropout": 0.1}
_GROUPS = ("categories", "syntax", "morphology", "confidence", "detector")
# Folder, description, architecture, how many of _GROUPS, trained on ASR transcripts too, published CER.
TAGGERS = (
    ("forward", "Forward", "forward", 0, False, "21.2"),
    ("backward", "Backward", "backward", 0, False, "19.3"),
    ("bidirectional", "Bidirectional", "bidirectional", 0, False, "15.3"),
    ("attention", "Attention", "attention", 0, False, "12.9"),
    ("features", "Attention, with categories, syntax and morphology", "attention", 3, False, "11.9"),
    ("asr", "Attention", "attention", 0, True, "24.2"),
    ("asr-features", "Attention, with categories, syntax and morphology", "attention", 3, True, ""),
    ("asr-all", "Attention, with those and both confidences", "attention", 5, True, "23.2"),
)
# Folder, description, settings, published intent accuracy and F1.
RECNNS: tuple[tuple[str, str, dict[str, object], str], ...] = (
    ("shared", "One matrix for all types", {"tying": "shared"}, "94.28 | 92.98"),
    ("pair", "A matrix per (node type, child type)", {"tying": "pair"}, "90.02 | 93.28"),
    ("rank-3", "Rank 3", {"rank": 3}, "93.83 | 93.21"),
    ("rank-10", "Rank 10", {"rank": 10}, "93.49 | 92.46"),
    ("intent", "Intent only", {"task": "intent"}, "95.17 | "),
    ("slots", "Slots only", {"task": "slots"}, " | 93.48"),
)


@dataclass(frozen=True)
class Study:
    corpus: Corpus
    heard: Mapping[str, Sequence[Hypothesis]]  # by split
    parser: str | None
    seeds: int
    folder: Path

    def bundles(self, name: str, arch: str, settings: Mapping[str, object], asr: bool = False) -> list[Path]:
        """One for each seed."""
        job = TrainingJob(self.corpus, "en", arch, settings={**AS_WRITTEN, **settings}, parser=self.parser)
        if asr:
            job = replace(job, asr_train=self.heard["train"], asr_dev=self.heard["dev"])
        return [
            trained(replace(job, seed=seed), self.folder / f"{name}-{seed}") for seed in range(self.seeds)
        ]

    def cells(self, bundles: Sequence[Path], metrics: Sequence[str], asr: bool = False) -> list[str]:
        """Each metric on test, as the mean over the bundles and their range."""
        scores = [
            evaluate(bundle, self.corpus.test, self.heard["test"] if asr else None) for bundle in bundles
        ]
        rates = [[100 * (score.rate(metric) or 0) for score in scores] for metric in metrics]
        return [f"{fmean(each):.1f} ({min(each):.1f}-{max(each):.1f})" if any(each) else "" for each in rates]


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def _header(*cells: str) -> None:
    print()
    _row(*cells)
    print("|---" * len(cells) + "|")


def tagger_table(study: Study) -> None:
    _header("Network", "Transcripts", "Intent", "Slot F1", "CER", "Published CER, on MEDIA")
    for name, description, arch, groups, asr, published in TAGGERS:
        switches = {group: index < groups for index, group in enumerate(_GROUPS)}
        rate = 0.007 if groups else 0.015  # a word that is one vector learns more slowly than a sum of many
        bundles = study.bundles(name, arch, {**_SMALL, **switches, "learning_rate": rate}, asr)
        cells = study.cells(bundles, ("intent_accuracy", "slot_f1", "cer"), asr)
        _row(description, "ASR" if asr else "manual", *cells, published)


def detector_table(study: Study) -> None:
    """How well each confidence foretells the errors in the ASR test set."""
    references = {example.id: example for example in study.corpus.test}
    pairs = [(references[heard.id], heard.words) for heard in study.heard["test"]]
    samples = [
        spoken_sample(carry_over(*pair, "en"), "en", errors=word_errors(*pair, "en")) for pair in pairs
    ]
    samples = [sample for sample in samples if sample.tokens]
    wrong = np.concatenate([sample.errors for sample in samples])
    detector = PaperTagger(Bundle(study.folder / "asr-all-0"))
    _header("Chance of a word error", "Brier score", "Expected calibration error")
    for name, chances in {
        f"Always the share that is wrong, {wrong.mean():.1%}": np.full(len(wrong), wrong.mean()),
        "1 - the recogniser's confidence": 1 - np.concatenate([sample.confidences for sample in samples]),
        "The detector (seed 0)": np.concatenate(
            detector.word_errors([sample.sentence for sample in samples])
        ),
    }.items():
        gaps = np.bincount(np.minimum(10 * chances, 9).astype(int), chances - wrong)
        _row(name, f"{np.mean((chances - wrong) ** 2):.3f}", f"{np.abs(gaps).sum() / len(wrong):.3f}")


def searched(study: Study, bundle: Path, published: bool) -> Path:
    """A copy of a bundle's network that searches by the paper's formula alone, or not at all."""
    copy = bundle.with_name(f"{bundle.name}-{'published' if published else 'plain'}")
    shutil.copytree(bundle, copy, ignore=shutil.ignore_patterns(MANIFEST), dirs_exist_ok=True)
    loaded, weights = Bundle(bundle), None
    if published:
        tune(reader := RecnnTagger(loaded), spoken_samples(study.corpus.dev, "en"), PUBLISHED)
        weights = reader.weights._asdict()
    write_manifest(copy, replace(loaded.manifest, network={**loaded.manifest.network, "viterbi": weights}))
    return copy


def recnn_table(study: Study) -> None:
    def row(description: str, bundles: Sequence[Path], published: str) -> None:
        _row(description, *study.cells(bundles, ("intent_accuracy", "slot_f1")), published)

    _header("Variant", "Intent", "Slot F1", "Published intent", "Published F1")
    whole = study.bundles("recnn", "recnn", {})
    row("With Viterbi, the prior's weight tuned too", whole, " | ")
    row("With Viterbi as published", [searched(study, bundle, True) for bundle in whole], "95.40 | 93.96")
    row("Without Viterbi (as are all below)", [searched(study, b, False) for b in whole], "95.40 | 93.22")
    for name, description, settings, published in RECNNS:
        row(description, study.bundles(f"recnn-{name}", "recnn", {**settings, "viterbi": False}), published)


def latency_table(study: Study) -> None:
    """Test sentences one at a time, from text to frame. A parser remembers, so this must come first."""
    model = slu_stream.load(study.bundles("recnn", "recnn", {})[0])
    seen = {example.text for example in (*study.corpus.train, *study.corpus.dev)}
    texts = list(dict.fromkeys(example.text for example in study.corpus.test if example.text not in seen))
    _header("RecNN + Viterbi, one sentence", "Median CPU ms", "95th percentile")
    for name in ("With the parser", "Already parsed"):
        times = []
        for text in texts:
            start = time.process_time()
            model.understand(text)
            times.append(1000 * (time.process_time() - start))
        _row(name, f"{median(times):.1f}", f"{quantiles(times, n=20)[-1]:.1f}")


def main(
    data: Annotated[Path, typer.Option(help="A folder that holds atis/ and atis-asr/.")],
    parser: Annotated[str | None, typer.Option(help="Where syntax comes from.")] = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many times each network is trained.")] = 2,
    work: Work = WORK,
) -> None:
    """Train and score the papers' variants on ATIS."""
    torch.set_num_threads(1)
    corpus = checked(joint_bert_corpus("atis", data), (4478, 500, 893), "atis")
    paths = {split: work / "atis" / f"{split}-stock.jsonl" for split in ("train", "dev")}
    paths["test"] = data / "atis-asr" / "test.jsonl"
    heard = {split: list(read_hypotheses(path)) for split, path in paths.items()}
    study = Study(corpus, heard, parser, seeds, work / "ablations")
    for table in (latency_table, recnn_table, tagger_table, detector_table):
        table(study)


if __name__ == "__main__":
    run(main)
