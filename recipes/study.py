"""The steps of a corpus's recipe: transcripts, a teacher, bundles, and the table. Each resumes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated

import typer

from recipes.common import evaluate, print_table, trained
from recipes.speech import TEST_VOICES, TRAINING_VOICES
from recipes.transcripts import Audio, Synthetic, recordings, transcribe
from slu_stream.asr.engine import Engine
from slu_stream.asr.store import find_model
from slu_stream.corpus import Corpus, Example
from slu_stream.formats import read_hypotheses
from slu_stream.frames import Hypothesis
from slu_stream.training.language_model import domain_ngrams
from slu_stream.training.preparation import TrainingJob, prepare
from slu_stream.training.system import Options

Transcripts = Annotated[
    Path | None, typer.Option(help="Your own ASR output: train.jsonl, dev.jsonl, test.jsonl.")
]
Recordings = Annotated[
    Path | None, typer.Option(help="Audio to decode: train/, dev/ and test/, a file per id.")
]
Spoken = Annotated[int, typer.Option(help="The most sentences of each split to decode; 0 leaves out ASR.")]
Taught = Annotated[
    int, typer.Option(help="Made-up sentences for a teacher to label; 0 leaves out the teacher.")
]
Seeds = Annotated[int, typer.Option(help="How many seeds to train.")]

_FOLDS = 4
_GRAPH_SHARE = 0.4  # of the spoken sentences, which are decoded with a domain graph too
_TRAINING_NOISES, _TEST_NOISES = ("city", "train", "wind"), ("kitchen",)


@dataclass(frozen=True)
class Study:
    corpus: Corpus
    lang: str
    folder: Path
    data: Path | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    spoken: int = 0
    taught: int = 0
    teacher: Mapping[str, object] = field(default_factory=dict)  # changes to its options
    transcripts: Path | None = None
    recordings: Path | None = None
    test_transcripts: Path | None = None  # a published ASR test set
    graph: bool = True
    tuned: bool = False  # whether the student reads its teacher's word vectors, or the language pack's

    def examples(self, split: str) -> Sequence[Example]:
        everything: Sequence[Example] = getattr(self.corpus, split)
        return everything if self.transcripts or self.recordings else everything[: self.spoken]

    def audio(self, split: str) -> Audio:
        if self.recordings:
            return recordings(self.recordings / split)
        voices, names = (
            (TEST_VOICES, _TEST_NOISES) if split == "test" else (TRAINING_VOICES, _TRAINING_NOISES)
        )
        noises = [self.data / "noise" / f"{name}.flac" for name in names] if self.data else []
        voices = voices if self.lang == "en" else (f"espeak:{self.lang}",)
        return Synthetic(self.folder / "audio" / split, self.lang, voices, [n for n in noises if n.exists()])

    def stock(self, split: str) -> list[Hypothesis]:
        """A split as the user's recogniser, or stock Vosk, hears it."""
        if split == "test" and self.test_transcripts and not (self.transcripts or self.recordings):
            path = self.test_transcripts
        elif self.transcripts:
            path = self.transcripts / f"{split}.jsonl"
        else:
            jobs = [(lambda: Engine.stock(find_model(self.lang)), self.examples(split))]
            path = transcribe(jobs, self.audio(split), self.folder / f"{split}-stock.jsonl")
            wanted = {example.id for example in self.examples(split)}  # an earlier run may have made more
            return [heard for heard in read_hypotheses(path) if heard.id in wanted]
        return list(read_hypotheses(path))

    def stock_splits(self, most: int) -> dict[str, list[Hypothesis]]:
        """`stock` for at most so many sentences of train, three tenths as many of dev, and all of test."""
        sizes = {"train": most, "dev": 3 * most // 10, "test": len(self.corpus.test)}
        return {split: replace(self, spoken=size).stock(split) for split, size in sizes.items()}

    def under_graph(self, split: str) -> list[Hypothesis]:
        """Part of a split as a domain graph hears it. No graph has seen the sentences that it decodes."""
        if self.transcripts:
            return []
        examples = self.examples(split)
        examples = examples[: round(_GRAPH_SHARE * len(examples))]
        folds = [examples[fold::_FOLDS] for fold in range(_FOLDS)] if split == "train" else [examples]
        jobs = [(partial(self._graph_without, fold), fold) for fold in folds]
        return list(
            read_hypotheses(transcribe(jobs, self.audio(split), self.folder / f"{split}-graph.jsonl"))
        )

    def _graph_without(self, examples: Sequence[Example]) -> Engine:
        unseen = {example.text for example in examples}
        corpus = replace(self.corpus, train=[e for e in self.corpus.train if e.text not in unseen])
        augmenter = prepare(TrainingJob(corpus, self.lang), Options()).augmenter
        return Engine.for_domain(
            find_model(self.lang), domain_ngrams(augmenter), augmenter.setup.slots, self.lang
        )

    @property
    def has_asr(self) -> bool:
        return bool(self.spoken or self.transcripts or self.recordings)

    @cached_property
    def manual_job(self) -> TrainingJob:
        job = TrainingJob(self.corpus, self.lang, settings=self.settings, graph=self.graph)
        if not self.taught:
            return job
        from recipes.panel import taught, tuned_vectors  # only this step needs transformers

        samples = taught(job, self.taught, self.teacher, self.folder)
        vectors = tuned_vectors(job, self.teacher, self.folder) if self.tuned else None
        return replace(job, taught=samples, vectors=vectors)

    @cached_property
    def asr_job(self) -> TrainingJob:
        train, dev = (self.stock(split) + self.under_graph(split) for split in ("train", "dev"))
        return replace(self.manual_job, asr_train=train, asr_dev=dev)

    def report(self, seeds: int = 1) -> None:
        """Train on manual transcripts, and on ASR ones if it has them. Score on each kind of test set."""
        kind, job = ("asr", self.asr_job) if self.has_asr else ("manual", self.manual_job)
        jobs = {f"{kind}-{seed}": replace(job, seed=seed) for seed in range(seeds)}
        if (self.folder / "manual-0").exists():  # from a run without speech, to compare with
            jobs = {"manual-0": self.manual_job} | jobs
        heard = self.stock("test") if self.has_asr else []
        ids = {hypothesis.id for hypothesis in heard}
        spoken = self.corpus.test if self.transcripts else [e for e in self.corpus.test if e.id in ids]
        bare = [Hypothesis.from_text(hypothesis.text, hypothesis.id) for hypothesis in heard]
        rows = {}
        for name, job in jobs.items():
            bundle = trained(job, self.folder / name)
            rows[f"{bundle}, manual test"] = evaluate(bundle, self.corpus.test)
            if heard:
                rows[f"{bundle}, ASR test"] = evaluate(bundle, spoken, heard)
                rows[f"{bundle}, ASR test without confidences"] = evaluate(bundle, spoken, bare)
        print_table(rows)
