"""Intents whose examples hold titles or names."""

from random import Random

import pytest
import yaml

import slu_stream
from slu_stream.domain import read_domain
from slu_stream.training.inventory import naming_intents
from slu_stream.training.language import load_pack
from slu_stream.training.preparation import TrainingJob, prepare
from slu_stream.training.system import Options
from slu_stream.training.trainer import train

TITLES = "red river,the wait,ghost town,a quiet life,north star,paper moon,old men,the bus,iron gate,honey"
ASKS = ("lend me {}", "i want to borrow {}", "can i take out {} please")
INTENTS = {
    "borrow": {"examples": [Random(t).choice(ASKS).format(f"[{t}](title)") for t in TITLES.split(",")]},
    "give_back": {"templates": ["take back {title}"]},
    "hours": {"examples": ["when do you open", "what time do you close", "are you open on sundays"]},
}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("titles") / "titles.yaml"
    path.write_text(
        yaml.safe_dump({"intents": INTENTS, "slots": {"title": {"open": True, "values": ["emma"]}}})
    )
    return read_domain(path)


def test_only_intents_that_examples_show_take_any_words(corpus):
    assert naming_intents(prepare(TrainingJob(corpus), Options(epoch_size=1)).setup) == {"borrow"}


def test_made_up_values_keep_to_their_own_slot():
    known = {"country": [["france"], ["japan"], ["peru"]], "state": [["ohio"], ["texas"], ["oregon"]]}
    near = load_pack("en").values_near(known)
    assert ["brazil"] in near["country"][1] and ["brazil"] not in near["state"][1]
    assert ["kansas"] in near["state"][1] and ["kansas"] not in near["country"][1]


def test_a_bundle_with_word_vectors_finds_a_new_title(corpus, tmp_path):
    train(TrainingJob(corpus, settings={"epochs": 2, "epoch_size": 150, "learning_rate": 0.01}), tmp_path)
    frame = slu_stream.load(tmp_path).understand("please lend me silver lake")
    assert (frame.intent.name, [concept.text for concept in frame.concepts]) == ("borrow", ["silver lake"])
