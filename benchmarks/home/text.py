"""Home Assistant's own test sentences: of those that hassil gets right, how many we do.

Every second line of each file was in view (dev), and the others are reported alone too. The satellite
stands in an area of its own unless the home marks one. A name's domain and that area are slots that a label
may leave out. Each sentence is also given in spoken form, without capitals, digits or punctuation, and with
no satellite.
"""

import json
from argparse import Namespace
from collections import Counter
from typing import Any

from benchmarks.home.rival import Request, Rival
from slu_stream.home.agent import Agent
from slu_stream.home.records import Area, Entity, Floor, Home
from slu_stream.languages import tokenise

_HERE = "Satellite Area"
_WAYS = ("written", "spoken", "no satellite")


def home_of(fields: dict[str, Any]) -> Home:
    return Home(
        tuple(Floor(each["name"]) for each in fields.get("floors", ())),
        tuple(Area(each["name"], each.get("floor")) for each in fields.get("areas", ())),
        tuple(
            Entity(
                each["name"], each["domain"], each.get("area"), each.get("attributes", {}).get("device_class")
            )
            for each in fields.get("entities", ())
        ),
    )


def is_right(found: list[Request], intent: str, labels: dict[str, Any], here: str, lang: str) -> bool:
    if len(found) != 1 or found[0][0] != intent:
        return False
    slots = found[0][1]
    excused = {"domain"} if "name" in slots else set()
    excused |= {"area"} if slots.get("area") == here else set()

    def forms(value: Any) -> set[Any]:
        return {
            tuple(tokenise(v, lang)) if isinstance(v, str) else v
            for v in (value if isinstance(value, list) else [value])
        }

    return slots.keys() - excused <= labels.keys() and all(
        name in slots and forms(slots[name]) & forms(value)
        for name, value in labels.items()
        if name != "domain" or name in slots
    )


def run(options: Namespace) -> None:
    for lang in ("en", "fr"):
        rival, counts = Rival(lang), Counter[tuple[str, str]]()
        lines = (options.data / "home-assistant" / f"{lang}.jsonl").read_text(encoding="utf-8").splitlines()
        agents: dict[Home, Agent] = {}
        for number, line in enumerate(lines):
            half, case = ("dev", "test")[number % 2], json.loads(line)
            if half == "test" and options.set == "dev":
                continue
            home = home_of(case["home"])
            agent = agents[home] = agents.get(home) or Agent(home, lang)
            here = next((a["name"] for a in case["home"].get("areas", ()) if a.get("context_area")), _HERE)
            for test in case["tests"]:
                label = (case["intent"], test.get("slots", {}), here, lang)
                for text in test["sentences"]:
                    counts[half, "all"] += 1
                    if not is_right(rival.understand(text, home, here), *label):
                        continue
                    counts[half, "hassil"] += 1
                    inputs = ((text, here), (" ".join(tokenise(text, lang)), here), (text, None))
                    for way, (said, area) in zip(_WAYS, inputs, strict=True):
                        found = [(c.intent, dict(c.slots)) for c in agent.understand(said, area).commands]
                        counts[half, way] += (right := is_right(found, *label))
                        if options.show and half == "dev" and not right:
                            print(f"  {way}: {said}: {found}, not {label[:2]}")
        for name, halves in (("dev", ["dev"]), ("test", ["test"]), ("all", ["dev", "test"]))[
            : 1 if options.set == "dev" else 3
        ]:
            total = {key: sum(counts[half, key] for half in halves) for key in ("all", "hassil", *_WAYS)}
            ours = ", ".join(f"{way} {total[way]} ({total[way] / total['hassil']:.1%})" for way in _WAYS)
            print(f"text {lang} {name}: hassil gets {total['hassil']} of {total['all']}; of those, {ours}")
