"""Real coffee orders against a menu that lacks some of what they ask for. Those must not be ok.

    python -m benchmarks.off_menu

Every third recording is for tuning, and the rest are reported.
"""

from pathlib import Path
from typing import Annotated

import typer
import yaml

import slu_stream
from benchmarks import speech_sets as sets
from benchmarks.speech import measure, ours, share, summary
from recipes import common
from slu_stream.domain import read_domain
from slu_stream.training.preparation import TrainingJob

REMOVED = {
    "first": ("cappuccino", "twenty ounce", "triple shot", "light roast", "soy milk", "brown sugar"),
    "second": ("latte", "iced coffee", "sixteen ounce", "single shot", "dark roast", "whole milk"),
}
_SURE = 0.9


def is_removed(value: str, menu: str) -> bool:
    return any(words in value for words in REMOVED[menu])


def bundle(menu: str, data: Path, work: Path) -> Path:
    domain = yaml.safe_load((data / "barista" / "domain.yaml").read_text("utf-8"))
    for slot in domain["slots"].values():
        slot["values"] = [value for value in slot["values"] if not is_removed(value, menu)]
    work.mkdir(parents=True, exist_ok=True)
    path = work / f"{menu}-menu.yaml"
    path.write_text(yaml.safe_dump(domain), "utf-8")
    return common.trained(TrainingJob(read_domain(path)), path.with_suffix(""))


def main(
    data: Path = Path("../shared/data"),
    work: Path = Path("work"),
    dev: Annotated[bool, typer.Option(help="Use the part that is for tuning.")] = False,
) -> None:
    print(
        f"| Menu | Audio | Off it and ok | On it and right | Right at {_SURE} or more | CPU s per audio s |"
    )
    print("|---" * 6 + "|")
    for menu in REMOVED:
        model = slu_stream.load(bundle(menu, data, work))
        model.prepare()
        for audio, clips in (("clean", sets.clean(data, dev)), ("kitchen 6 dB", sets.noisy(data, dev, 6))):
            outcomes = measure(ours(model), clips)
            off = [o for o in outcomes if any(is_removed(v, menu) for v in (o.clip.slots or {}).values())]
            on = [o for o in outcomes if all(o is not other for other in off)]
            sure = [o.counts for o in outcomes for frame in o.accepted if (frame.confidence or 0) >= _SURE]
            cells = (
                share(sum(bool(o.accepted) for o in off), len(off)),
                share(sum(o.counts for o in on), len(on)),
                share(sum(sure), len(sure)),
                summary(outcomes, {})["CPU s per audio s"],
            )
            print(f"| {menu} | {audio} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    common.run(main)
