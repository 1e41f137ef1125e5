"""The one training loop, with early stopping on dev."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from random import Random
from typing import NamedTuple

import torch

from slu_stream.labels import Mention, Span
from slu_stream.training.samples import Sample
from slu_stream.training.system import System

Progress = Callable[[str, float], None]
"""Told what is being done, and the share of it that is done."""

_NOISE = 0.002  # a later checkpoint this close to the best is the better bet


class DevScore(NamedTuple):
    intent: float
    f1: float
    frame: float

    @classmethod
    def of(
        cls, samples: Sequence[Sample], readings: Sequence[tuple[str | None, Sequence[Span | Mention]]]
    ) -> "DevScore":
        intents = frames = shared = total = 0
        for sample, (intent, spans) in zip(samples, readings, strict=True):
            wanted, found = {span[:3] for span in sample.spans}, {span[:3] for span in spans}
            intents += intent == sample.intent
            frames += intent == sample.intent and wanted == found
            shared += 2 * len(wanted & found)
            total += len(wanted) + len(found)
        return cls(intents / len(samples), shared / total if total else 1.0, frames / len(samples))

    @property
    def overall(self) -> float:
        return sum(self) / len(self)

    def __str__(self) -> str:
        return f"dev intent {self.intent:.1%}, F1 {self.f1:.1%}, frame {self.frame:.1%}"


def dev_score(system: System, samples: Sequence[Sample]) -> DevScore:
    """Scores over spoken tokens. They only steer training; `slu_stream.scoring` gives those to report."""
    system.eval()
    with torch.no_grad():
        readings = system.read([sample.sentence for sample in samples])
    return DevScore.of(samples, [(reading.intent, reading.mentions) for reading in readings])


def fit(system: System, draw: Callable[[], Sequence[Sample]], rng: Random, progress: Progress) -> DevScore:
    """Train on a fresh `draw` each epoch, and leave `system` with the weights that did best on dev."""
    for stage in system.stages():
        _run_stage(system, stage, draw, rng, progress)
    return dev_score(system, system.setup.dev)


def _run_stage(
    system: System, stage: str, draw: Callable[[], Sequence[Sample]], rng: Random, progress: Progress
) -> None:
    options, optimiser = system.options, system.optimiser()
    rates = [group["lr"] for group in optimiser.param_groups]
    best, kept_epoch, kept, label = -1.0, 0, system.state_dict(), stage
    for epoch in range(options.epochs):
        system.train()
        batches = system.batches(draw(), rng)
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / options.epochs
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * system.rate(done)
            optimiser.zero_grad()
            system.loss(batch).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(system.parameters(), 5.0, foreach=True)
            optimiser.step()
            progress(label, done)
        score = dev_score(system, system.setup.dev)
        label = f"{stage}, epoch {epoch + 1}: {score}"
        if score.overall >= best - _NOISE:
            best, kept_epoch, kept = max(best, score.overall), epoch, deepcopy(system.state_dict())
        elif epoch - kept_epoch >= options.patience:
            break
    progress(label, 1.0)
    system.load_state_dict(kept)
