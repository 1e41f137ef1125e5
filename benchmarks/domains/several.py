"""Turns with several requests, and single requests that must not be split."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence

import slu_stream
from benchmarks.domains import DOMAINS, bundle_of
from slu_stream.formats import read_corpus
from slu_stream.frames import Frame, Hypothesis
from slu_stream.scoring.cases import read_cases
from slu_stream.scoring.judging import Verdict, is_met, judge
from slu_stream.scoring.tables import percent

_CORPORA = {"flights": "atis", "assistant-en": "massive/en-US.jsonl", "assistant-fr": "massive/fr-FR.jsonl"}


def several(options: argparse.Namespace) -> None:
    turns: Counter[tuple[str, str]] = Counter()
    singles: dict[str, list[Frame]] = {"beside the turns above": [], "of the ordinary cases": []}
    for path in sorted((DOMAINS / options.split).glob("*.yaml")):
        model = slu_stream.load(bundle_of(path, options.work))
        for suffix, frames in zip((".several.jsonl", ".cases.jsonl"), singles.values(), strict=True):
            cases = read_cases(path.with_suffix(suffix))
            for verdict in judge(model, [c for c in cases if c.requests or suffix == ".several.jsonl"]):
                if len(verdict.case.requests) == 1:
                    frames += verdict.frames
                else:
                    turns.update(_counts(model, verdict))
    print("\n| Turns | All | Every request right and ok | Any wrong and ok |\n|---|---|---|---|")
    for name in sorted({name for name, _ in turns}):
        shares = " | ".join(_share(turns[name, key], turns[name, "all"]) for key in ("right", "wrong"))
        print(f"| {name} | {turns[name, 'all']} | {shares} |")
    for name, corpus in _CORPORA.items():
        examples = getattr(read_corpus(options.data / corpus), options.split)
        singles[f"of {corpus}"] = slu_stream.load(name).understand_many(
            [Hypothesis(e.words) for e in examples]
        )
    print("\n| Single requests | All | Split |\n|---|---|---|")
    for name, frames in singles.items():
        print(f"| {name} | {len(frames)} | {_share(_split(frames), len(frames))} |")


def _counts(model: slu_stream.Model, verdict: Verdict) -> Iterator[tuple[str, str]]:
    """A request that is left out is no wrong one, unless the turn's own status is ok."""
    wanted, [frame] = verdict.case.requests, verdict.frames
    is_wrong = frame.status == "ok" or any(
        each.status == "ok" and not any(is_met(request, each, model.slots) for request in wanted)
        for each in frame.requests
    )
    names = [f"**two or three requests, {model.language}**", "**two or three requests**", verdict.case.kind]
    for name in names if wanted else ["no request"]:
        yield str(name), "all"
        yield str(name), "wrong" if is_wrong else "right" if verdict.passed else "refused"


def _split(frames: Sequence[Frame]) -> int:
    return sum(bool(frame.requests) for frame in frames)


def _share(count: int, total: int) -> str:
    return f"{percent(count / total)} ({count})"
