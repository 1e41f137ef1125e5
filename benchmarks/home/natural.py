"""Natural commands and idle sentences, model-written without sight of the templates or the code.

A command is right if its effects are just the label's. Where the label says that several devices fit, we
must ask which, and hassil, which cannot ask, need only do nothing. A sentence is wrongly acted on if it
changes anything that its label does not. Each is given as written, and in spoken form, without punctuation.
"""

import json
import time
from argparse import Namespace
from collections import Counter
from pathlib import Path

import yaml

from benchmarks.home.effects import effects_of, plainest
from benchmarks.home.rival import Rival
from slu_stream.home.agent import Agent
from slu_stream.home.home_file import read_home
from slu_stream.languages import tokenise

_SYSTEMS = ("hassil", "ours", "ours, spoken")


def run(options: Namespace) -> None:
    counts: dict[str, Counter[tuple[str, str]]] = {}
    seconds = []
    for path in sorted((Path(__file__).parent / options.set).glob("*.cases.jsonl")):
        file = path.with_name(path.name.replace(".cases.jsonl", ".yaml"))
        home, lang = read_home(file), yaml.safe_load(file.read_bytes())["language"]
        agent, rival, count = Agent(home, lang), Rival(lang), counts.setdefault(lang, Counter())
        for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            text, area, asks = case["text"], case["area"], case.get("asks", False)
            wanted = plainest(
                [(e["action"], e.get("entity"), e.get("value")) for e in case["effects"]], home, lang
            )
            for system in _SYSTEMS:
                requests, asked, doubts = [], asks, ""
                if system == "hassil":
                    requests = rival.understand(text, home, area)
                else:
                    start = time.process_time()
                    outcome = agent.understand(
                        text if system == "ours" else " ".join(tokenise(text, lang)), area
                    )
                    seconds.append(time.process_time() - start)
                    requests = [(command.intent, dict(command.slots)) for command in outcome.commands]
                    asked, doubts = (
                        bool(outcome.question),
                        f"{outcome.frame.doubts} {outcome.question and outcome.speech}",
                    )
                found = plainest(
                    [each for request in requests for each in effects_of(request, home)], home, lang
                )
                is_error, is_wrong = found != wanted or (asks and not asked), not found <= wanted
                count[system, "commands" if wanted or asks else "others"] += 1
                count[system, "errors"] += is_error and bool(wanted or asks)
                count[system, "wrong"] += is_wrong
                if system == "hassil":
                    rivals = found
                count[system, "as hassil"] += is_wrong and found == rivals
                if options.show and options.set == "dev" and is_error and system != "hassil":
                    print(f"  {system}: {'WRONG' * is_wrong} {text} @{area}: {requests} {doubts}; {wanted}")
    for lang, count in (*counts.items(), ("both", sum(counts.values(), Counter()))):
        for system in _SYSTEMS:
            commands, total = count[system, "commands"], count[system, "commands"] + count[system, "others"]
            print(
                f"natural {options.set} {lang} {system}: {count[system, 'errors']} errors "
                f"in {commands} commands; wrongly acted on {count[system, 'wrong']} of {total} "
                f"({count[system, 'wrong'] / total:.1%}), {count[system, 'as hassil']} just as hassil does"
            )
    print(f"CPU ms a request: mean {1000 * sum(seconds) / len(seconds):.0f}, most {1000 * max(seconds):.0f}")
