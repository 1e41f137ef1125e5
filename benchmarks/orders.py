"""Orders with several items, which people wrote, against two menus that are trained as they stand.

    python -m benchmarks.orders text speech [--split dev]

The dev split is the odd lines, and test the even ones. An order is right if it is ok, and has just the
reference's items. Speech is synthetic, in voices that nothing trained on.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import slu_stream
from benchmarks.domains import bundle_of
from benchmarks.recordings import ROOT
from slu_stream.frames import Frame
from slu_stream.scoring.cases import Case
from slu_stream.scoring.judging import judge
from slu_stream.scoring.tables import percent

_VOICES = {"dev": ("slt", "kal16"), "test": ("rms", "awb")}


def items_of(frame: Frame) -> list[list[str]]:
    """As the references write them, where no number means one."""
    items: defaultdict[int | None, list[str]] = defaultdict(list)
    for concept in frame.tagged:
        if concept.reason in (None, "negated"):
            items[concept.item].append(f"{'not ' if concept.reason else ''}{concept.name}={concept.value}")
    counted = (item + ["number=1"] * all("number=" not in fact for fact in item) for item in items.values())
    return sorted(map(sorted, counted))


def measure(menu: str, spoken: bool, options: argparse.Namespace) -> None:
    folder = options.data / "orders"
    model = slu_stream.load(bundle_of(folder / f"{menu}.yaml", options.work))
    lines = (folder / f"{menu}.jsonl").read_text("utf-8").splitlines()[options.split == "test" :: 2]
    orders, voices = list(map(json.loads, lines)), _VOICES[options.split] if spoken else (None,)
    right = wrong = whatever_status = 0
    for at, voice in enumerate(voices):
        own = orders[at :: len(voices)]
        cases = [Case(menu, 0, order["text"], None, ()) for order in own]
        for order, verdict in zip(own, judge(model, cases, voice), strict=True):
            received = [request for frame in verdict.frames for request in frame.requests or [frame]]
            is_exact = list(map(items_of, received)) == [sorted(map(sorted, order["items"]))]
            is_ok = any(frame.status == "ok" for frame in received)
            right, wrong = right + (is_ok and is_exact), wrong + (is_ok and not is_exact)
            whatever_status += is_exact
            if options.failures and not (is_ok and is_exact):
                heard = (f"{f.status}: {f.text} {[d.because for d in f.doubts]}" for f in received)
                print(order["text"], *heard, sep="\n    ")
    rates = " | ".join(percent(count / len(orders)) for count in (right, wrong, whatever_status))
    print(f"| {menu}, {'synthetic speech' if spoken else 'text'} | {len(orders)} | {rates} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=("text", "speech"))
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--menus", nargs="+", default=("pizza", "burger"))
    parser.add_argument("--failures", action="store_true", help="list them")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--work", type=Path, default=ROOT / "work" / "orders", help="where bundles are kept")
    chosen = parser.parse_args()
    print("| | Orders | Right | Wrong and ok | Exact, whatever the status |\n|---|---|---|---|---|")
    for part in chosen.parts:
        for name in chosen.menus:
            measure(name, part == "speech", chosen)
