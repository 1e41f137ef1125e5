"""Brand names that Vosk lacks, added to a home's bundle without any `say`, in synthetic speech.

    python -m benchmarks.brands

Each name is spoken as the synthesiser reads its spelling, and as it is respelled the way people say it.
The other rows must not come out as one of the names: the bundle's own devices, everyday things that it does
not list, and for each name the common word that is written most like it.
"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from rapidfuzz import distance, process

import slu_stream
from benchmarks.speech import share
from benchmarks.speech_sets import spoken
from recipes import common
from slu_stream import Frame, Model, settled
from slu_stream.asr.general import GeneralModel
from slu_stream.asr.store import find_model
from slu_stream.domain import read_domain
from slu_stream.languages import tokenise
from slu_stream.training.preparation import TrainingJob

VOICES = {"dev": ("slt", "kal16"), "test": ("rms", "awb")}
SENTENCES = ("turn on the {}", "switch the {} off", "start the {}", "please turn off the {}")
UNLISTED = """sauna toaster blender freezer boiler doorbell camera scanner shredder mixer grill piano guitar
amplifier subwoofer router modem laptop tablet charger vacuum mower scooter elevator aquarium fountain
jacuzzi shower faucet microwave stereo console speaker candle lantern beacon siren
compressor generator treadmill""".split()
_COMMON = 20_000  # words


def heard(model: Model, text: str, voice: str | None, work: Path) -> list[Frame]:
    """With no voice, the text is typed."""
    if voice is None:
        return [model.understand(text)]
    listener = model.listen(partials=False)
    return list(settled(listener.feed(spoken(text, voice, work / "speech")) + listener.flush()))


def outcome(frames: Iterable[Frame], wanted: str | None) -> str:
    names = [[c.value for c in frame.concepts] for frame in frames if frame.status == "ok"]
    return "refused" if not names else "right" if names == [[wanted]] else "wrong"


def main(
    data: Path = Path("../shared/data"),
    work: Path = Path("work"),
    model: Annotated[Path | None, typer.Option(help="A bundle of first-tries/home.yaml.")] = None,
    dev: Annotated[
        bool, typer.Option(help="Use the names and voices for tuning, and list failures.")
    ] = False,
) -> None:
    part = "dev" if dev else "test"
    lines = (Path(__file__).parent / "home" / part / "brands.txt").read_text("utf-8").splitlines()
    general = GeneralModel.read(find_model("en", None))
    brands = {
        name: respelled
        for name, respelled in (line.split("\t") for line in lines if "\t" in line)
        if not all(token in general.ids for token in tokenise(name, "en"))
    }
    home = data / "first-tries" / "home.yaml"
    loaded = slu_stream.load(model or common.trained(TrainingJob(read_domain(home)), work / "home"))
    own = [listed.value for listed in loaded.slots["name"].values]
    loaded.add_values({"name": list(brands)})
    words = [
        word for word in general.commonest(_COMMON) if word.isalpha() and word not in map(str.lower, own)
    ]
    alike = [
        process.extractOne(n.lower(), words, scorer=distance.Indel.normalized_similarity)[0] for n in brands
    ]
    rows = {
        "Names, as spelled": [(name, name) for name in brands],
        "Names, respelled": [(respelled, name) for name, respelled in brands.items()],
        "The bundle's own devices": [(name, name) for name in own],
        "Unlisted things": [(word, None) for word in UNLISTED],
        "Look-alike words": [(word, None) for word in alike],
    }
    print("| | Input | Right | Wrong and ok | Refused |\n" + "|---" * 5 + "|")
    for row, cases in rows.items():
        for kind, voices in (("speech", VOICES[part]), ("typed", () if "respelled" in row else (None,))):
            counts: Counter[str] = Counter()
            for voice, (at, (said, wanted)) in (
                (voice, case) for voice in voices for case in enumerate(cases)
            ):
                frames = heard(loaded, SENTENCES[at % len(SENTENCES)].format(said), voice, work)
                counts[found := outcome(frames, wanted)] += 1
                if dev and found != ("right" if wanted else "refused"):
                    shown = [(f.text, f.confidence, *(doubt.kind for doubt in f.doubts)) for f in frames]
                    typer.echo(f"{found}: {said} ({voice or kind}): {shown}", err=True)
            if counts:
                cells = (share(counts[each], counts.total()) for each in ("right", "wrong", "refused"))
                print(f"| {row} | {kind} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    common.run(main)
