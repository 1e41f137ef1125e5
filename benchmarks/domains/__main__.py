"""What an application receives in domains that the product was not tuned to, with default settings.

    python -m benchmarks.domains text speech clinc snips several [--split dev]

text, speech: the domains in benchmarks/domains, typed, and spoken by flite. Test has voices of its own.
several: those domains' turns with several requests, and how often a single request is split.
clinc, snips: domain files of ten and twenty examples an intent, on those corpora's own splits.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import slu_stream
from benchmarks.domains import DOMAINS, bundle_of
from benchmarks.domains.several import several
from benchmarks.recordings import ROOT
from slu_stream.formats import read_corpus
from slu_stream.frames import Hypothesis
from slu_stream.scoring import score
from slu_stream.scoring.cases import Case, Request, read_cases
from slu_stream.scoring.judging import Verdict, by_kind, judge
from slu_stream.scoring.outcomes import Tally, outcome_of
from slu_stream.scoring.tables import percent

_VOICES = {"dev": ("slt", "kal16"), "test": ("rms", "awb")}


def row(name: str, verdicts: Sequence[Verdict], more: str = "") -> None:
    tally = Tally.of(verdicts)
    rates = " | ".join(percent(tally.shares[key].rate) for key in ("right", "wrong", "confident_right"))
    print(f"| {name} | {tally.inputs} | {rates} ({tally.confident}) | {more} |", flush=True)


def domains(options: argparse.Namespace, spoken: bool) -> None:
    totals: dict[str, list[Verdict]] = {}
    for path in sorted((DOMAINS / options.split).glob("*.yaml")):
        model, cases = (
            slu_stream.load(bundle_of(path, options.work)),
            read_cases(path.with_suffix(".cases.jsonl")),
        )
        if spoken and model.language != "en":
            continue
        voices = _VOICES[options.split] if spoken else (None,)
        verdicts = [
            v for at, voice in enumerate(voices) for v in judge(model, cases[at :: len(voices)], voice)
        ]
        row(path.stem, verdicts)
        totals.setdefault(model.language, []).extend(verdicts)
    for lang, verdicts in totals.items():
        kinds = by_kind(verdicts).items()
        counts = ", ".join(f"{kind} {tally.right}/{tally.wrong}/{tally.inputs}" for kind, tally in kinds)
        row(f"**{lang}, {'synthetic speech' if spoken else 'text'}**", verdicts, f"right/wrong/all: {counts}")


def clinc(options: argparse.Namespace) -> None:
    folder = options.data / "clinc"
    lines = list(map(json.loads, (folder / f"{options.split}.jsonl").read_text("utf-8").splitlines()))
    cases = [Case("", 0, r["text"], None, (Request(r["intent"], {}),) if r["intent"] else ()) for r in lines]
    verdicts = judge(slu_stream.load(bundle_of(folder / "ten-examples.yaml", options.work)), cases)
    inside = [v.frames[0].intent.name == v.case.requests[0].intent for v in verdicts if v.is_request]
    outside = [v.outcome == "wrong" for v in verdicts if not v.is_request]
    accuracy, accepted = (percent(sum(found) / len(found)) for found in (inside, outside))
    row("CLINC", verdicts, f"accuracy {accuracy}, out of scope and ok {accepted}")


def snips(options: argparse.Namespace) -> None:
    """A frame is right if it has the corpus's intent and spans."""
    model = slu_stream.load(bundle_of(options.data / "snips" / "twenty-examples.yaml", options.work))
    examples = getattr(read_corpus(options.data / "snips"), options.split)
    frames = model.understand_many([Hypothesis(example.words, example.id) for example in examples])
    verdicts = []
    for example, frame in zip(examples, frames, strict=True):
        spans = [(concept.name, *concept.span) for concept in frame.concepts]
        is_right = frame.intent.name == example.intent and spans == [span[:3] for span in example.spans]
        outcome = outcome_of(is_request=True, is_ok=frame.status == "ok", is_right=is_right)
        verdicts.append(
            Verdict(Case("", 0, example.text, None, (Request(example.intent, {}),)), (frame,), outcome)
        )
    scores, tally = score(examples, frames, "en"), Tally.of(verdicts)
    precision = percent(tally.right / (tally.right + tally.wrong))
    row("SNIPS", verdicts, f"slot F1 {percent(scores.slot_f1)}, ok frames that are right {precision}")


PARTS = {
    "text": lambda o: domains(o, False),
    "speech": lambda o: domains(o, True),
    "clinc": clinc,
    "snips": snips,
    "several": several,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--work", type=Path, default=ROOT / "work" / "domains", help="where bundles are kept")
    chosen = parser.parse_args()
    print("| | Inputs | Right | Wrong and ok | Right at 0.9 or more (of) | |\n|---|---|---|---|---|---|")
    for part in chosen.parts:
        PARTS[part](chosen)
