"""What version 0.1.0 saved still opens whole. Never make these files again with later code.

The bundle is from `train kiosk.yaml --set vectors=false --set width=32 --set hidden=32 --set epochs=4`,
and the frames are from `tag` with that bundle.
"""

import json
from datetime import datetime
from pathlib import Path

import pytest

import slu_stream
from slu_stream.batch import steps
from slu_stream.domain import read_domain
from slu_stream.formats import read_frames
from slu_stream.frames import Hypothesis
from slu_stream.scoring.judging import meaning

HERE = Path(__file__).parent
MANIFEST = json.loads((HERE / "kiosk" / "manifest.json").read_bytes())
SAVED = [json.loads(line) for line in (HERE / "frames.jsonl").read_bytes().splitlines()]


def holds(new, old, ignored=()):
    """Whether all that was saved is there. Keys may have been added."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key], ignored) for key in old if key not in ignored)
    if isinstance(old, list):
        return len(new) == len(old) and all(holds(a, b, ignored) for a, b in zip(new, old, strict=True))
    return new == old


@pytest.fixture(scope="module")
def model(asr_model):
    return slu_stream.load(HERE / "kiosk", asr_model=asr_model)


@pytest.fixture(scope="module")
def frames():
    return list(read_frames(HERE / "frames.jsonl"))


def test_the_bundle_opens_whole(model):
    assert (MANIFEST["format"], MANIFEST["tokeniser"]) == (1, 1)
    assert model.intents == MANIFEST["labels"]["intents"]
    assert holds({name: slot.to_dict() for name, slot in model.slots.items()}, MANIFEST["slots"])


def test_the_frames_open_whole(frames):
    """But for the fields that the release did not read back either, since scoring has no use for them."""
    unread = ("now", "doubts", "cancelled", "replaces")
    assert holds([frame.to_dict() for frame in frames], SAVED, unread)


def test_the_bundle_gives_the_same_frames(model, frames):
    again = [model.understand(frame.text, now=datetime(2027, 1, 4, 9)) for frame in frames]
    assert [(new.status, meaning(new)) for new in again] == [(old.status, meaning(old)) for old in frames]
    assert holds([frame.to_dict() for frame in again], SAVED, ("id", "source", "confidence", "doubts"))


def test_the_bundle_still_listens(model, frames, speech):
    heard = steps(model.listen(), [speech(0.3, frames[3].text, 1)])
    [final] = [frame for step in heard for frame in step.settled]
    assert (final.status, meaning(final)) == ("ok", meaning(frames[3]))


def test_the_domain_file_says_what_it_did():
    corpus = read_domain(HERE / "kiosk.yaml", size=200)
    assert holds({name: slot.to_dict() for name, slot in corpus.slots.items()}, MANIFEST["slots"])
    assert holds(corpus.required, MANIFEST["required"])
    used = {(example.intent, span.name) for example in corpus.train for span in example.spans}
    assert used == {(intent, name) for intent, names in MANIFEST["uses"].items() for name in names}
    assert "just two adult tickets to the harbour" in {example.text for example in corpus.train}


def test_an_attention_tagger_still_runs_though_it_cannot_show_its_attention():
    """It was trained, 8 wide, on the corpus of tests/papers."""
    explanation = slu_stream.load(HERE / "attention").explain(
        Hypothesis.from_text("check fares to miami from boston")
    )
    frame = explanation.frame
    assert (frame.status, frame.intent.name, explanation.workings) == ("ok", "airfare", None)
    assert [(c.name, c.value) for c in frame.concepts] == [("goal", "miami"), ("origin", "boston")]
