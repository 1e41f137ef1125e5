"""Both papers' ablations, with the published figure beside each. docs/papers.md holds the output.

Every network has its full size, and is trained on the corpus as it is written, with none of the trainer's
augmentation. The transcripts and the French parser are made when first needed. A second run resumes.

    python -m recipes.ablations --data DIR
    python -m recipes.ablations --data DIR --corpus atis --only asr --only asr-all --spoken 1000
"""

import shutil
import time
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import Annotated

import numpy as np
import torch
import typer

import slu_stream
from recipes import atis, massive, parsers
from recipes.common import WORK, Data, Work, evaluate, run, trained
from recipes.study import Study
from slu_stream.bundle import MANIFEST, Bundle, write_manifest
from slu_stream.errors import SluError
from slu_stream.frames import Hypothesis
from slu_stream.scoring import carry_over, word_errors
from slu_stream.taggers.paper import PaperTagger
from slu_stream.taggers.recnn import RecnnTagger
from slu_stream.taggers.syntax.sources import BUILT_IN
from slu_stream.training.papers.common import AS_WRITTEN
from slu_stream.training.papers.recnn import PUBLISHED, tune
from slu_stream.training.preparation import TrainingJob
from slu_stream.training.samples import spoken_sample, spoken_samples

CORPORA = ("atis", "massive-fr")
_EPOCHS = 24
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
# The default network, to tell what attention gains from what any decoder of tag sequences does.
COMPACTS = (
    ("compact-plain", "The default network, without its CRF", {"crf": False}),
    ("compact", "The default network", {}),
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
class Ladder:
    study: Study  # its `spoken` is how much of train the ASR rows have transcripts of
    parser: str | None
    seeds: int
    only: Sequence[str] = ()

    @cached_property
    def heard(self) -> dict[str, list[Hypothesis]]:
        return self.study.stock_splits(self.study.spoken)

    @cached_property
    def _parser(self) -> str:
        lang, folder = self.study.lang, self.study.folder.parent / "parsers" / self.study.lang
        if self.parser or lang == "en":
            return self.parser or BUILT_IN
        if not folder.exists():
            splits = parsers.treebank(self.study.data, lang)
            parsers.train(splits["train"], splits["dev"], lang, folder)
        return str(folder)

    def wants(self, name: str) -> bool:
        return not self.only or name in self.only

    def bundles(self, name: str, arch: str, settings: Mapping[str, object], asr: bool = False) -> list[Path]:
        """One for each seed, in a folder that no run with other settings, transcripts or parser shares."""
        study, parser = self.study, self._parser if arch == "recnn" or settings.get("syntax") else None
        job = TrainingJob(study.corpus, study.lang, arch, settings={**AS_WRITTEN, **settings}, parser=parser)
        if asr:
            job = replace(job, asr_train=self.heard["train"], asr_dev=self.heard["dev"])
        mark = zlib.crc32(repr((job.settings, parser, len(job.asr_train), len(job.asr_dev))).encode())
        folder = study.folder / "ablations"
        return [trained(replace(job, seed=n), folder / f"{name}-{mark:08x}-{n}") for n in range(self.seeds)]

    def cells(self, bundles: Sequence[Path], metrics: Sequence[str], asr: bool = False) -> list[str]:
        """Each metric on test, as the mean over the bundles and their range."""
        test = self.study.corpus.test
        scores = [evaluate(bundle, test, self.heard["test"] if asr else None) for bundle in bundles]
        rates = [[100 * (score.rate(metric) or 0) for score in scores] for metric in metrics]
        return [f"{fmean(each):.1f} ({min(each):.1f}-{max(each):.1f})" if any(each) else "" for each in rates]


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def _header(*cells: str) -> None:
    print()
    _row(*cells)
    print("|---" * len(cells) + "|")


def tagger_table(ladder: Ladder) -> None:
    _header("Network", "Transcripts", "Intent", "Slot F1", "CER", "Published CER, on MEDIA")
    detecting = None
    for name, description, arch, groups, asr, published in TAGGERS:
        if not ladder.wants(name) or (asr and not ladder.study.spoken):
            continue
        switches = {group: index < groups for index, group in enumerate(_GROUPS)}
        rate = 0.007 if groups else 0.015  # a word that is one vector learns more slowly than a sum of many
        epochs = _EPOCHS // 2 if arch == "bidirectional" else _EPOCHS  # each half is trained twice
        bundles = ladder.bundles(name, arch, {**switches, "epochs": epochs, "learning_rate": rate}, asr)
        cells = ladder.cells(bundles, ("intent_accuracy", "slot_f1", "cer"), asr)
        _row(description, "ASR" if asr else "manual", *cells, published)
        detecting = bundles[0] if switches["detector"] else detecting
    for name, description, settings in COMPACTS:
        if ladder.wants(name):
            bundles = ladder.bundles(name, "compact", {**settings, "epochs": _EPOCHS // 2, "pairs": 0})
            _row(description, "manual", *ladder.cells(bundles, ("intent_accuracy", "slot_f1", "cer")), "")
    if detecting:
        detector_table(ladder, detecting)


def detector_table(ladder: Ladder, bundle: Path) -> None:
    """How well each confidence foretells the errors in the ASR test set."""
    references, lang = {example.id: example for example in ladder.study.corpus.test}, ladder.study.lang
    pairs = [(references[heard.id], heard.words) for heard in ladder.heard["test"]]
    samples = [
        spoken_sample(carry_over(*pair, lang), lang, errors=word_errors(*pair, lang)) for pair in pairs
    ]
    samples = [sample for sample in samples if sample.tokens]
    wrong = np.concatenate([sample.errors for sample in samples])
    detector = PaperTagger(Bundle(bundle))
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


def searched(ladder: Ladder, bundle: Path, published: bool) -> Path:
    """A copy of a bundle's network that searches by the paper's formula alone, or not at all."""
    copy = bundle.with_name(f"{bundle.name}-{'published' if published else 'plain'}")
    shutil.copytree(bundle, copy, ignore=shutil.ignore_patterns(MANIFEST), dirs_exist_ok=True)
    loaded, weights = Bundle(bundle), None
    if published:
        tune(reader := RecnnTagger(loaded), spoken_samples(ladder.study.corpus.dev, "en"), PUBLISHED)
        weights = reader.weights._asdict()
    write_manifest(copy, replace(loaded.manifest, network={**loaded.manifest.network, "viterbi": weights}))
    return copy


def recnn_table(ladder: Ladder) -> None:
    def row(description: str, bundles: Sequence[Path], published: str) -> None:
        _row(description, *ladder.cells(bundles, ("intent_accuracy", "slot_f1")), published)

    _header("Variant", "Intent", "Slot F1", "Published intent", "Published F1")
    whole = ladder.bundles("recnn", "recnn", {})
    row("With Viterbi, the prior's weight tuned too", whole, " | ")
    row("With Viterbi as published", [searched(ladder, bundle, True) for bundle in whole], "95.40 | 93.96")
    row("Without Viterbi (as are all below)", [searched(ladder, b, False) for b in whole], "95.40 | 93.22")
    for name, description, settings, published in RECNNS:
        row(description, ladder.bundles(f"recnn-{name}", "recnn", {**settings, "viterbi": False}), published)


def latency_table(ladder: Ladder) -> None:
    """Test sentences one at a time, from text to frame. A parser remembers, so this must come first."""
    model = slu_stream.load(ladder.bundles("recnn", "recnn", {})[0])
    corpus = ladder.study.corpus
    seen = {example.text for example in (*corpus.train, *corpus.dev)}
    texts = list(dict.fromkeys(example.text for example in corpus.test if example.text not in seen))
    _header("RecNN + Viterbi, one sentence", "Median CPU ms", "95th percentile")
    for name in ("With the parser", "Already parsed"):
        times = []
        for text in texts:
            start = time.process_time()
            model.understand(text)
            times.append(1000 * (time.process_time() - start))
        _row(name, f"{median(times):.1f}", f"{quantiles(times, n=20)[-1]:.1f}")


def main(
    data: Data = None,
    corpus: Annotated[list[str] | None, typer.Option(show_default=" and ".join(CORPORA))] = None,
    only: Annotated[list[str] | None, typer.Option(help="Rows to run, such as attention or recnn.")] = None,
    spoken: Annotated[int, typer.Option(help="The most train sentences to decode; 0 for no ASR.")] = 12_000,
    parser: Annotated[str | None, typer.Option(help="Where syntax comes from.")] = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many times each network is trained.")] = 3,
    work: Work = WORK,
) -> None:
    """Train and score the taggers' ladder on each corpus, and the RecNN's variants on ATIS."""
    for chosen, known in ((corpus, CORPORA), (only, [*(row[0] for row in (*TAGGERS, *COMPACTS)), "recnn"])):
        if unknown := set(chosen or ()) - set(known):
            raise SluError(f"there is no {min(unknown)!r}; choose from {', '.join(known)}")
    torch.set_num_threads(1)
    for name in corpus or CORPORA:
        print(f"\n## {name}")
        study = atis.study(data, work) if name == "atis" else massive.study("fr", data, work)
        ladder = Ladder(replace(study, spoken=spoken), parser, seeds, only or ())
        if name == "atis" and ladder.wants("recnn"):
            latency_table(ladder)
            recnn_table(ladder)
        tagger_table(ladder)


if __name__ == "__main__":
    run(main)
