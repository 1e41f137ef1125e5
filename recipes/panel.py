"""Distillation: unlike networks label made-up sentences together, for a small one to learn from.

A fine-tuned encoder knows the language, and compact networks know the corpus's lists and spellings.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import TypeVar

import numpy as np
import orjson
import torch
from torch import Tensor

from recipes.distilling import made_up_sentences
from recipes.language import SIZE, embed, in_bytes
from recipes.teacher import Teacher
from slu_stream.asr.everyday import Everyday
from slu_stream.commands.messages import say
from slu_stream.commands.train import progress_bar
from slu_stream.labels import Span
from slu_stream.languages import tokenise
from slu_stream.taggers.decoding import viterbi
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import by_length
from slu_stream.training.compact import CompactSystem
from slu_stream.training.compact_network import crf_loss
from slu_stream.training.language import load_pack
from slu_stream.training.loop import DevScore
from slu_stream.training.preparation import TrainingJob, prepare
from slu_stream.training.samples import Sample
from slu_stream.training.system import System, Vectors
from slu_stream.training.trainer import apply_settings, train_system

Member = TypeVar("Member", bound=System)

_ON_TEXT = {"talk": 0, "prefixes": 0, "asr_errors": 0, "negatives": 0, "pairs": 0}
_COMPACT = [{**_ON_TEXT, "epochs": 12, "width": 128, "hidden": 160, "swap": swap} for swap in (0.05, 0.3)]
_ENCODER_SHARE = 0.6  # the compact networks share the rest
_SOFTEN = 1.5  # the temperature of the intents, whose runners-up teach the most
_LIKELY = 0.4  # a concept with less of a chance costs more than it gains


def member(kind: type[Member], job: TrainingJob, path: Path) -> Member:
    """Trained, and kept in `path` for the next run."""
    if not path.exists():
        with progress_bar() as progress:
            system = train_system(job, kind, progress)[0]
        path.parent.mkdir(parents=True, exist_ok=True)
        changed = {name: weight for name, weight in system.named_parameters() if weight.requires_grad}
        torch.save(changed, draft := path.with_suffix(".part"))
        draft.rename(path)
    options = apply_settings(kind.defaults, job.settings)
    system = kind(options, prepare(job, options).setup)
    system.load_state_dict(torch.load(path), strict=False)
    return system.eval()


def marginals(scores: Tensor, transitions: Tensor) -> Tensor:
    """The chance of each tag at each token, over all of a CRF's paths: the gradient of their total."""
    scores = scores.detach().requires_grad_()
    with torch.enable_grad():
        loss = crf_loss(scores, torch.zeros(scores.shape[:2], dtype=torch.long), transitions.detach())
        [chances] = torch.autograd.grad(loss.sum(), scores)
    chances[..., 0] += 1  # the loss took off the score of the path of tag 0
    return chances.clamp(0, 1)


def _teacher(job: TrainingJob, settings: Mapping[str, object], folder: Path) -> Teacher:
    return member(Teacher, replace(job, settings=settings), folder / "teacher.pt").for_reading()


class Panel:
    def __init__(self, job: TrainingJob, settings: Mapping[str, object], folder: Path) -> None:
        self.teacher = _teacher(job, settings, folder)
        self._compact = [
            member(CompactSystem, replace(job, seed=seed, settings=own), folder / f"compact-{seed}.pt")
            for seed, own in enumerate(_COMPACT)
        ]

    def label(self, sentences: Sequence[Sentence]) -> list[Sample]:
        """With the members' chances, and the concepts on the path that they like best together."""
        ordered = sorted(range(len(sentences)), key=lambda at: self.teacher.size(sentences[at].tokens))
        with torch.no_grad():
            found = dict(zip(ordered, by_length([sentences[at] for at in ordered], self._label), strict=True))
        return [found[at] for at in range(len(sentences))]

    def _label(self, batch: Sequence[Sentence]) -> list[Sample]:
        labels, share = self.teacher.setup.labels, (1 - _ENCODER_SHARE) / len(self._compact)
        legal = torch.from_numpy(labels.legal)
        opinions = [(_ENCODER_SHARE, *self.teacher(batch), self.teacher.transitions + legal)]
        for each in self._compact:
            scores = each.network(torch.from_numpy(each.lexicon.encode(batch)))
            opinions.append((share, scores.tags, scores.intents, each.network.transitions + legal))
        parts = [
            (w * tags, w * steps, w * marginals(tags, steps), w * (intents / _SOFTEN).softmax(dim=1))
            for w, tags, intents, steps in opinions
        ]
        tags, steps, chances, intents = (
            torch.stack(each).sum(dim=0).numpy() for each in zip(*parts, strict=True)
        )
        samples = []
        for at, sentence in enumerate(batch):
            path = viterbi(tags[at, :, None], steps[:, None])[:, 0]
            mentions = labels.mentions(path.tolist(), chances[at, np.arange(len(path)), path].tolist())
            spans = [Span(*mention[:3]) for mention in mentions if mention.confidence > _LIKELY]
            soft = chances[at].astype(np.float16), intents[at].astype(np.float16)
            intent = labels.intents[intents[at].argmax()]
            samples.append(Sample(sentence.tokens, spans, intent, teacher=soft))
        return samples

    def dev_score(self) -> DevScore:
        dev = self.teacher.setup.dev
        found = self.label([sample.sentence for sample in dev])
        return DevScore.of(dev, [(each.intent, each.spans) for each in found])


def taught(job: TrainingJob, count: int, settings: Mapping[str, object], folder: Path) -> list[Sample]:
    """`count` labelled sentences, all derived from train. `settings` are the encoder's. Each step resumes."""
    if not (path := folder / "taught.npz").exists():
        panel = Panel(job, settings, folder)
        say(f"labelling, with the panel at {panel.dev_score()}")
        augmenter = prepare(job, panel.teacher.options).augmenter
        made_up = dict.fromkeys(islice(made_up_sentences(augmenter, Random(0)), count))
        samples = panel.label(list(map(Sentence, made_up)))
        rows = orjson.dumps(
            [(each.tokens, [span[:3] for span in each.spans], each.intent) for each in samples]
        )
        tags, intents = zip(*(each.teacher for each in samples), strict=True)
        arrays = {"rows": np.frombuffer(rows, np.uint8), "tags": np.concatenate(tags), "intents": intents}
        np.savez(draft := path.with_suffix(".part.npz"), **arrays)
        draft.rename(path)
    with np.load(path) as saved:
        rows = orjson.loads(saved["rows"].tobytes())
        tags = np.split(saved["tags"], np.cumsum([len(tokens) for tokens, _, _ in rows])[:-1])
        return [
            Sample(tokens, [Span(*span) for span in spans], intent, teacher=soft)
            for (tokens, spans, intent), *soft in zip(rows, tags, saved["intents"], strict=True)
        ]


def tuned_vectors(job: TrainingJob, settings: Mapping[str, object], folder: Path) -> Vectors:
    """What the fine-tuned encoder makes of each word alone, which tells a student about those train lacks."""
    lang = job.language
    said = [*(example.text for example in job.corpus.train), *Everyday.read(lang).after_word]
    words = list(dict.fromkeys([*tokenise(" ".join(said), lang), *load_pack(lang).words]))[:SIZE]
    if not (path := folder / "vectors.npy").exists():
        teacher = _teacher(job, settings, folder)
        order = np.argsort([teacher.size([word]) for word in words])
        found = embed([words[at] for at in order], teacher.tokenizer, teacher.encoder)
        np.save(path, in_bytes(found)[order.argsort()])
    return words, np.load(path)
