"""A domain file, trained by the command, in text and in synthetic speech."""

from datetime import datetime

import pytest

import slu_stream
from examples.hotel_dialog import book
from slu_stream import Context, settled

NOW = datetime(2027, 1, 4, 9)  # a Monday


@pytest.fixture(scope="module")
def model(hotel, asr_model):
    return slu_stream.load(hotel, asr_model=asr_model)


@pytest.fixture(params=["typed", "spoken"])
def understand(request, speech):
    def frame_of(model, text, **context):
        if request.param == "typed":
            return model.understand(text, Context(NOW, **context))
        listener = model.listen(context=Context(NOW, **context))
        [frame] = settled(listener.feed(speech(0.3, text, 2.0)))
        return frame

    return frame_of


def values(frame):
    return {concept.name: concept.value for concept in frame.concepts}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "book a double room for two people on friday",
            {"room": "double", "guests": 2, "arrival": "2027-01-08"},
        ),
        ("hello could I please get a family room for three nights thanks", {"room": "family", "nights": 3}),
        ("can I can I have a um single room", {"room": "single"}),
        (
            "I need a room with parking from march twenty third",
            {"extras": "parking", "arrival": "2027-03-23"},
        ),
        ("book a single no a double room", {"room": "double"}),
        ("book a double room without breakfast", {"room": "double"}),
    ],
)
def test_requests(model, understand, text, expected):
    frame = understand(model, text)
    assert (frame.status, frame.intent.name, values(frame)) == ("ok", "book_room", expected)


@pytest.mark.parametrize(
    "text",
    [
        "what is the weather like today",
        "play some music",
        "book a taxi",
        "hello",
        "don't cancel my booking",
        "I don't want a double room",
        "book a room for forty people",
        "book a room on february thirtieth",
        "book a double room never mind",
    ],
)
def test_what_must_not_be_acted_on(model, understand, text):
    assert understand(model, text).status != "ok"


def test_an_open_slot_takes_a_name_that_the_graph_lacks(model, understand):
    frame = understand(model, "book a double room under the name henderson")
    assert (frame.status, values(frame)) == ("ok", {"room": "double", "name": "henderson"})


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ("guests", "three", 3),
        ("nights", "three", 3),
        ("confirm", "no", False),
        ("name", "henderson", "henderson"),
    ],
)
def test_a_bare_answer_fills_the_expected_slot(model, understand, slot, text, value):
    frame = understand(model, text, expect=slot)
    assert (frame.status, values(frame)) == ("ok", {slot: value})


def test_one_callers_values_stay_that_callers(model, understand):
    text = "book a double room with champagne"
    assert values(understand(model, text, values={"extras": ["Champagne"]})).get("extras") == "Champagne"
    assert values(understand(model, text)).get("extras") is None


def test_added_values_reach_a_listener_between_turns(hotel, asr_model, speech):
    model = slu_stream.load(hotel, asr_model=asr_model)
    listener, samples = model.listen(), speech(0.3, "book a penthouse for two nights", 3.0)
    before = [values(frame).get("room") for frame in settled(listener.feed(samples))]
    model.add_values({"room": ["penthouse"]})
    [after] = settled(listener.feed(samples))
    assert "penthouse" not in before
    assert (after.status, values(after)) == ("ok", {"room": "penthouse", "nights": 2})


def test_the_dialog_example_asks_confirms_and_books(model, speech):
    lines = ["I'd like a double room for two people", "march twenty third", "three"]
    audio = speech(*(piece for line in lines for piece in (0.3, line, 3.0))).tobytes()
    said = []
    booking = book(model, (audio[at : at + 1600] for at in range(0, len(audio), 1600)), said.append)
    assert booking.pop("arrival").endswith("-03-23")
    assert booking == {"room": "double", "guests": 2, "nights": 3}
    assert said[1:3] == ["When do you arrive?", "For how many nights?"]


def test_the_dialog_example_confirms_what_is_unsure(model, speech):
    audio = speech(0.3, "book a double room for forty people", 3.0, "yes", 3.0)
    said = []
    assert (
        book(model, (audio[at : at + 800].tobytes() for at in range(0, len(audio), 800)), said.append) is None
    )
    assert said[1:] == ["Did you say room: double?", "For how many guests?"]


@pytest.mark.parametrize("text", ["supervisor", "one moment", "main menu", "I forgot"])
def test_everyday_talk_is_no_name(model, text):
    frame = model.understand(text, expect="name")
    assert frame.status != "ok" or "name" not in values(frame)


@pytest.mark.parametrize("text", ["Okafor", "Brown", "my name is Cook"])
def test_a_rare_listed_or_introduced_word_is_a_name(model, text):
    frame = model.understand(text, expect="name")
    assert (frame.status, values(frame)["name"].lower()) == ("ok", text.split()[-1].lower())
