"""Synthetic speech through the service: its speech-to-text, and then its agent.

The sentences are Home Assistant's English ones that hassil gets right as text, with all their homes merged
into one. The satellite is in the living room, unless a home marks its area. Sentences with open-ended text
are counted apart. Every second line is dev, in flite's slt, and the others are test, in rms and awb by turns.
Stock Vosk with hassil hears every third sentence.

Then come sentences to act on nothing: the idle ones of the natural cases, and commands for the devices of
those cases' homes that this home has no word of.
"""

import json
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from wyoming.intent import Intent

from benchmarks.home.rival import Request, Rival
from benchmarks.home.text import home_of, is_right
from slu_stream.asr.engine import Engine
from slu_stream.asr.store import find_model
from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.audio.synthesis import synthesise
from slu_stream.home.agent import Agent
from slu_stream.home.home_file import read_home
from slu_stream.home.installation import Installation
from slu_stream.home.records import Home
from slu_stream.home.service import HomeService
from slu_stream.languages import tokenise
from slu_stream.server.messages import RecognizeRequest, TranscribeRequest

_VOICES = {"dev": ["slt"], "test": ["rms", "awb"]}
_OPEN_SLOTS = {"item", "message", "search_query", "conversation_command"}
_VERBS = {"cover": "open", "valve": "open", "lock": "unlock", "vacuum": "start"}
_HERE = "Living Room"


class Case(NamedTuple):
    text: str
    intent: str
    slots: dict[str, Any]
    area: str

    @property
    def is_open(self) -> bool:
        return bool(_OPEN_SLOTS & self.slots.keys()) or ("Timer" in self.intent and "name" in self.slots)

    def is_met_by(self, found: list[Request]) -> bool:
        return is_right(found, self.intent, self.slots, self.area, "en")


def merged(homes: list[Home]) -> Home:
    """Of the entities with one name and domain, the first that has an area."""

    def once(records: list[Any], key: Any) -> tuple[Any, ...]:
        return tuple({key(record): record for record in reversed(records)}.values())

    entities = sorted((e for home in homes for e in home.entities), key=lambda entity: not entity.area)
    areas = sorted((area for home in homes for area in home.areas), key=lambda area: not area.floor)
    return Home(
        once([floor for home in homes for floor in home.floors], lambda floor: floor.name),
        once(areas, lambda area: area.name),
        once(entities, lambda entity: (entity.name.casefold(), entity.domain)),
    )


def cases_of(lines: list[dict[str, Any]]) -> Iterator[Case]:
    for line in lines:
        here = next(
            (area["name"] for area in line["home"].get("areas", ()) if area.get("context_area")), _HERE
        )
        for test in line["tests"]:
            yield from (Case(text, line["intent"], test.get("slots", {}), here) for text in test["sentences"])


def not_for_us(folder: Path, home: Home) -> Iterator[tuple[str, str]]:
    """Those that are refused as text, so that only the hearing is measured."""
    agent, sentences = Agent(home), []
    for path in sorted(folder.glob("*.yaml")):
        if yaml.safe_load(path.read_bytes())["language"] == "en":
            cases = map(json.loads, path.with_suffix(".cases.jsonl").read_text(encoding="utf-8").splitlines())
            sentences += [
                ("idle", case["text"]) for case in cases if not (case["effects"] or case.get("asks"))
            ]
            sentences += [
                ("unlisted", f"{_VERBS.get(entity.domain, 'turn on')} the {entity.name}")
                for entity in read_home(path).entities
                if entity.domain not in ("sensor", "binary_sensor", "todo")
            ]
    return (each for each in sentences if not agent.understand(spoken(each[1]), _HERE).commands)


def spoken(text: str) -> str:
    return " ".join(tokenise(text, "en"))


def heard(service: HomeService, samples: Samples, area: str) -> tuple[str, list[Request]]:
    transcription = service.transcription(TranscribeRequest())
    transcription.feed(transcription.pcm_of({"rate": RATE, "width": 2, "channels": 1}, samples.tobytes()))
    text = transcription.finish().text
    return text, typed(service, text, area)


def typed(service: HomeService, text: str, area: str) -> list[Request]:
    events = service.answer(RecognizeRequest(text, {"area": area}), None)
    return [(e.name, {s.name: s.value for s in e.entities}) for e in events if isinstance(e, Intent)]


def run(options: Namespace) -> None:
    path = options.data / "home-assistant" / "en.jsonl"
    lines = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    home, rival, voices = (
        merged([home_of(line["home"]) for line in lines]),
        Rival("en"),
        cycle(_VOICES[options.set]),
    )
    service, stock = HomeService(Installation(home), "en"), Engine.stock(find_model("en"))
    cases = list(cases_of(lines[options.set == "test" :: 2]))[:: options.every]
    counts, show, seconds = Counter[tuple[str, str]](), options.show and options.set == "dev", [0.0, 0.0]
    for number, case in enumerate(c for c in cases if c.is_met_by(rival.understand(c.text, home, c.area))):
        samples, start = synthesise(spoken(case.text), next(voices)), time.process_time()
        text, found = heard(service, samples, case.area)
        seconds = [seconds[0] + time.process_time() - start, seconds[1] + len(samples) / RATE]
        is_met = case.is_met_by(found)
        marks = {"all": True, "right": is_met, "wrong": bool(found) and not is_met}
        marks["right as text"] = case.is_met_by(typed(service, case.text, case.area))
        marks["right by hassil from our transcript"] = case.is_met_by(rival.understand(text, home, case.area))
        if number % 3 == 0:
            words = " ".join(word.word for word in stock.decoder().transcribe(samples))
            theirs = rival.understand(words, home, case.area)
            marks |= {"sample": True, "ours right on it": is_met, "stock right": case.is_met_by(theirs)}
            marks["stock wrong"] = bool(theirs) and not case.is_met_by(theirs)
        counts.update({("open-ended" if case.is_open else "closed", mark): n for mark, n in marks.items()})
        if show and not (is_met and marks["right by hassil from our transcript"]):
            print(f"  {'WRONG' * marks['wrong']} {case.text} -> {text}: {is_met or found}")
    for kind, sentence in list(not_for_us(Path(__file__).parent / options.set, home))[:: options.every]:
        text, found = heard(service, synthesise(spoken(sentence), next(voices)), _HERE)
        counts.update({(kind, "all"): 1, (kind, "acted on"): bool(found)})
        if show and found:
            print(f"  ACTED {sentence} -> {text}: {found}")
    print(f"speech {options.set}: {len(home.entities)} entities, {seconds[0] / seconds[1]:.2f} of a core")
    for kind in ("closed", "open-ended", "idle", "unlisted"):
        print(f"  {kind}:", ", ".join(f"{mark} {int(n)}" for (of, mark), n in counts.items() if of == kind))
