"""The value rules: accuracy on NLU++ and Recognizers-Text, speed, and coverage of ATIS and MASSIVE.

The rules were written with every third line of values/en.jsonl in view, so the other lines are also reported
alone. A bare hour is labelled as a.m. there, and counts when either of its readings is the label. An amount
whose currency is labelled "ambiguous" is right when the currency is null.

Of values/recognizers.jsonl, every second line was in view. There only the first reading counts, and a value
that is not null and not accepted is wrong.
"""

import argparse
import json
import time
import timeit
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from recipes.common import SLOT_TABLES, with_slots
from slu_stream.corpus import Corpus, Example
from slu_stream.formats import read_corpus
from slu_stream.labels import Mention
from slu_stream.languages import speak
from slu_stream.slots import Slot
from slu_stream.taggers.prediction import Prediction
from slu_stream.training.inventory import infer_slots
from slu_stream.understanding.analysis import Meaning, Utterance
from slu_stream.understanding.pipeline import interpret
from slu_stream.understanding.resolver import Resolver
from slu_stream.values import parse, resolve

NOW = datetime(2027, 1, 4, 9)
CORPORA = [
    ("ATIS", "atis", "atis", "en"),
    ("MASSIVE en", "massive/en-US.jsonl", "massive", "en"),
    ("MASSIVE fr", "massive/fr-FR.jsonl", "massive", "fr"),
]

Case = dict[str, Any]


def by_rules(case: Case, prefer: str | None = None) -> bool:
    found = resolve(Slot(case["kind"], prefer=prefer or case["prefer"]), case["text"], "en", case["now"])
    wanted = case["value"]
    if case["kind"] == "money" and wanted["currency"] == "ambiguous":
        wanted = {**wanted, "currency": None}
    return wanted in (found.readings if case["kind"] == "time" else found.readings[:1])


def by_dateparser(case: Case) -> bool:
    import dateparser

    settings = {"RELATIVE_BASE": case["now"], "PREFER_DATES_FROM": case["prefer"]}
    found = dateparser.parse(case["text"], languages=["en"], settings=settings)
    return (
        found is not None and f"{found:{'%Y-%m-%d' if case['kind'] == 'date' else '%H:%M'}}" == case["value"]
    )


def share(hits: Sequence[bool]) -> str:
    return f"{100 * sum(hits) / len(hits):.1f}% ({sum(hits)}/{len(hits)})"


def report_accuracy(cases: list[Case], errors: bool) -> None:
    timely = ("date", "time")
    rows: list[tuple[str, Callable[[Case], bool], tuple[str, ...]]] = [
        ("rules", by_rules, ()),
        ("rules, prefer fixed to future", lambda case: by_rules(case, "future"), ()),
        ("rules, dates and times", by_rules, timely),
    ]
    if find_spec("dateparser"):
        rows.append(("dateparser, dates and times", by_dateparser, timely))
    print(f"{'values/en.jsonl':32}{'all lines':20}the other lines")
    for name, is_right, kinds in rows:
        hits = {at: is_right(case) for at, case in enumerate(cases) if not kinds or case["kind"] in kinds}
        print(f"{name:32}{share(list(hits.values())):20}{share([hit for at, hit in hits.items() if at % 3])}")
    for case in cases[::3] if errors else ():
        if not by_rules(case):
            print(f"  wrong: {case['text']!r}, labelled {case['value']}")


def report_recognizers(cases: list[Case], errors: bool) -> None:
    slots = [Slot(case["kind"], prefer=case["prefer"]) for case in cases]
    found = [
        resolve(slot, c["text"], c["lang"], c["now"]).value for slot, c in zip(slots, cases, strict=True)
    ]
    right = [value in case["accept"] for value, case in zip(found, cases, strict=True)]
    wrong = [value is not None and not hit for value, hit in zip(found, right, strict=True)]
    print(f"\n{'values/recognizers.jsonl':32}{'all lines':20}the other lines")
    for name, hits in (("right", right), ("wrong", wrong)):
        print(f"{name:32}{share(hits):20}{share(hits[1::2])}")
    for case, value, hit in list(zip(cases, found, right, strict=True))[::2] if errors else ():
        if not hit:
            print(f"  {case['text']!r} gives {value}, labelled {case['accept'][-1]}")


def read_cases(path: Path) -> list[Case]:
    with path.open(encoding="utf-8") as lines:
        cases = list(map(json.loads, lines))
    return [{**case, "now": case["now"] and datetime.fromisoformat(case["now"])} for case in cases]


def microseconds(work: Callable[[], object], repeats: int = 20) -> float:
    """The mean CPU time of a call after the first, with the garbage collector off."""
    work()
    return timeit.timeit(work, timer=time.process_time, number=repeats) / repeats * 1e6


def report_speed(cases: list[Case]) -> None:
    """`parse` keeps no results, so each call does all the work."""
    costs = sorted(
        microseconds(lambda c=case: parse(c["kind"], c["text"], "en", c["now"], c["prefer"]))
        for case in cases
    )
    median, high = costs[len(costs) // 2], costs[len(costs) * 19 // 20]
    print(f"CPU microseconds a value: median {median:.0f}, 95th percentile {high:.0f}")


def meaning_of(example: Example, resolver: Resolver, lang: str) -> Callable[[], Meaning]:
    """The call that interprets a sentence by its reference tags."""
    spoken = speak([word.word for word in example.words], lang)
    mentions = []
    for span in example.spans:
        if inside := [at for at, owner in enumerate(spoken.owners) if span.start <= owner < span.end]:
            mentions.append(Mention(span.name, inside[0], inside[-1] + 1, 1.0))
    return lambda: interpret(
        Utterance(example.words, *spoken, lang, NOW), Prediction(mentions, None, 1, 1), resolver
    )


def report_coverage(name: str, corpus: Corpus, split: str, lang: str) -> None:
    slots = infer_slots(corpus, lang)
    resolver = Resolver(slots, lang)
    calls = [meaning_of(example, resolver, lang) for example in getattr(corpus, split)]
    meanings = [call() for call in calls]
    typed = [c for m in meanings for c in m.concepts + m.withdrawn if c.name in slots and slots[c.name].type]
    failures = Counter(concept.text for concept in typed if concept.value is None)
    doubts = Counter(doubt.kind for meaning in meanings for doubt in meaning.doubts)
    cost = microseconds(lambda: [call() for call in calls], 3) / len(calls)
    resolved = share([concept.value is not None for concept in typed])
    print(f"\n{name} {split}, reference tags: {resolved} of typed slots resolve")
    print("  commonest failures:", ", ".join(f"{text} ({count})" for text, count in failures.most_common(10)))
    print(f"  sentences with a doubt: {share([bool(m.doubts) for m in meanings])} {dict(doubts)}")
    print(f"  sentences with a withdrawn concept: {share([bool(m.withdrawn) for m in meanings])}")
    print(f"  CPU microseconds a sentence, values cached: {cost:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, default=SLOT_TABLES.parents[2] / "shared" / "data")
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    parser.add_argument("--errors", action="store_true", help="list the errors on the lines in view")
    options = parser.parse_args()
    cases = read_cases(options.data / "values" / "en.jsonl")
    report_accuracy(cases, options.errors)
    report_speed(cases)
    report_recognizers(read_cases(options.data / "values" / "recognizers.jsonl"), options.errors)
    for name, path, table, lang in CORPORA:
        corpus = with_slots(read_corpus(options.data / path), SLOT_TABLES / f"{table}.yaml")
        report_coverage(name, corpus, options.split, lang)


if __name__ == "__main__":
    main()
