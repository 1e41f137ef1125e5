"""The takeaway example, trained briefly: items from end to end."""

from pathlib import Path

import pytest

import slu_stream
from slu_stream.batch import steps

EXAMPLE = Path(__file__).parents[2] / "examples" / "takeaway-en.yaml"


@pytest.fixture(scope="module")
def model(run, asr_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("takeaway") / "bundle"
    done = run("train", EXAMPLE, "-o", folder, "--set", "epochs=2", "--set", "epoch_size=500")
    assert done.returncode == 0, done.stderr
    return slu_stream.load(folder, asr_model=asr_model)


def items(frame):
    return [(concept.item, concept.name, concept.value) for concept in frame.concepts]


def test_a_sentence_of_the_file_has_items(model):
    frame = model.understand("two large ramen with egg and a cola for delivery").to_dict()
    assert (frame["status"], frame["items"]) == ("ok", ["bowl", "drink"])
    assert [concept["item"] for concept in frame["concepts"]] == [1, 1, 1, 1, 2, None]


def test_a_longer_list_is_one_request(model):
    frame = model.understand(
        "could i get a small cola a pad thai and two dumplings actually make the cola a large"
    )
    assert frame.status == "ok"
    assert items(frame) == [
        (1, "drink", "cola"),
        (2, "dish", "pad thai"),
        (3, "number", 2),
        (3, "side", "dumplings"),
        (1, "size", "large"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "how much is a ramen and a cola",
        "i had a ramen with egg and a cola",
        "a ramen with egg and lobster and a cola",
        "a ramen and a cola never mind",
        "i don't want a ramen",
    ],
)
def test_talk_about_items_is_not_ok(model, text):
    frame = model.understand(text)
    assert all(request.status != "ok" for request in frame.requests or [frame])


def test_a_bare_answer_is_no_item(model):
    frame = model.understand("large", expect="size")
    assert (frame.status, items(frame)) == ("ok", [(None, "size", "large")])


def test_a_callers_own_values_are_found(model):
    frame = model.understand("a ramen and two ginger beers", values={"drink": ["ginger beers"]})
    assert items(frame)[-2:] == [(2, "number", 2), (2, "drink", "ginger beers")]


def test_a_spoken_order(model, speech):
    audio = speech(0.3, "I would like two green curry with beef and no peanuts and a large lemonade", 1.5)
    [final] = [frame for step in steps(model.listen(), [audio]) for frame in step.settled]
    assert (final.status, [(c.item, c.value, c.reason) for c in final.withdrawn]) == (
        "ok",
        [(1, "peanuts", "negated")],
    )
    assert [(item, value) for item, _, value in items(final)] == [
        (1, 2),
        (1, "green curry"),
        (1, "beef"),
        (2, "large"),
        (2, "lemonade"),
    ]
