import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

import slu_stream
from slu_stream import Context, Hypothesis, SluError, Word
from slu_stream.bundle import READY_MADE, ready_made
from slu_stream.frames import MAX_WORDS


@pytest.fixture(scope="module")
def flights():
    return slu_stream.load("flights")


def values(concepts):
    return [(concept.name, concept.value) for concept in concepts]


def test_a_frame_keeps_the_input_words(flights):
    frame = flights.understand("Flights from St. Louis to Boston after 7:30pm?").to_dict()
    assert (frame["status"], frame["intent"]["name"]) == ("ok", "atis_flight")
    assert [(c["name"], c["text"], c["span"]) for c in frame["concepts"]] == [
        ("fromloc.city_name", "St. Louis", [2, 4]),
        ("toloc.city_name", "Boston", [5, 6]),
        ("depart_time.time_relative", "after", [6, 7]),
        ("depart_time.time", "7:30pm?", [7, 8]),
    ]
    assert frame["concepts"][-1]["value"] == "19:30"
    assert frame["words"][0] == {"word": "Flights", "start": None, "end": None, "confidence": None}


@pytest.mark.parametrize(
    "text",
    ["", "?", "the", "uh the", "hello", "thank you", "play some jazz in the kitchen", "wake me up at six"],
)
def test_other_speech_is_not_ok(flights, text):
    assert flights.understand(text).status == "no_match"


def test_the_threshold_trades_misses_for_false_accepts():
    text = "flights from boston to denver"
    assert [slu_stream.load(threshold=t).understand(text).status for t in (0.5, 1)] == ["ok", "unsure"]


def test_a_doubtful_word_lowers_the_confidence(flights):
    def heard(confidence):
        words = [Word(word, confidence=1.0) for word in "flights from boston to".split()]
        return flights.understand(Hypothesis((*words, Word("denver", confidence=confidence))))

    assert heard(0.3).confidence < heard(1.0).confidence - 0.01
    assert heard(0.3).concepts[1].confidence < heard(1.0).concepts[1].confidence


def test_a_later_alternative_wins_only_when_it_makes_more_sense(flights):
    def best(*texts):
        first, *others = (Hypothesis.from_text(text).words for text in texts)
        return flights.understand(Hypothesis(first, alternatives=tuple(others))).text

    assert best("fright rum bossed into den fur", "flights from boston to denver").endswith("denver")
    assert best("flights from boston to dallas", "flights from boston to denver").endswith("dallas")


def test_repairs_and_negations_are_withdrawn(flights):
    frame = flights.understand("flights to boston, no, denver, not monday, tuesday")
    assert values(frame.concepts) == [("toloc.city_name", "denver"), ("depart_date.day_name", "tuesday")]
    assert [(c.value, c.reason) for c in frame.withdrawn] == [("boston", "corrected"), ("monday", "negated")]
    assert flights.understand("flights to boston to denver").status == "unsure"
    assert flights.understand("flights to boston on monday or tuesday").status == "ok"
    assert flights.understand("flights to boston, never mind").cancelled


def test_relative_values_need_a_reference_time(flights):
    text, now = "flights to boston tomorrow", datetime(2027, 1, 31, 23, tzinfo=ZoneInfo("Europe/Paris"))
    frame = flights.understand(text, now=now).to_dict()
    assert (frame["concepts"][1]["value"], frame["timezone"]) == ("2027-02-01", "Europe/Paris")
    assert flights.understand(text, now=None).concepts[1].value is None


def test_an_expected_slot_takes_a_bare_answer(flights):
    for slot in ("fromloc.city_name", "toloc.city_name"):
        frame = flights.understand("boston", expect=slot)
        assert (frame.status, values(frame.concepts)) == ("ok", [(slot, "boston")])
    with pytest.raises(SluError, match=r"toloc\.city_name"):
        flights.understand("boston", expect="toloc.city")


def test_batches_threads_and_single_calls_agree(flights):
    texts = [
        f"show {word} from boston to denver" + " please" * n
        for n in range(4)
        for word in ("fares", "flights")
    ]
    hypotheses = [Hypothesis.from_text(text) for text in ["", *texts]]
    together = flights.understand_many(hypotheses, Context(now=None))
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda hypothesis: flights.understand(hypothesis, now=None), hypotheses))
    for one, other in zip(together, alone, strict=True):
        assert (values(one.concepts), one.status) == (values(other.concepts), other.status)
        assert one.confidence == pytest.approx(other.confidence, abs=2e-4)


@given(
    text=st.text(max_size=60)
    | st.lists(st.sampled_from("to from boston 7 pm no not l'a , may 3rd".split())).map(" ".join)
)
def test_any_text_gives_a_well_formed_frame(flights, text):
    frame = flights.understand(text)
    json.dumps(frame.to_dict(), allow_nan=False)
    for concept in frame.tagged:
        assert concept.text == " ".join(text.split()[slice(*concept.span)])
        assert 0 <= concept.confidence <= 1


def test_an_overlong_utterance_is_refused(flights):
    with pytest.raises(SluError, match=str(MAX_WORDS)):
        flights.understand("boston " * (MAX_WORDS + 1))


@pytest.mark.parametrize(
    ("name", "text", "intent", "domain", "concept"),
    [
        ("assistant-en", "wake me up at 6:30 am", "alarm_set", "alarm", ("time", "06:30")),
        ("assistant-fr", "réveille-moi à 6h30 du matin", "alarm_set", "alarm", ("time", "06:30")),
    ],
)
def test_the_assistants(name, text, intent, domain, concept):
    frame = slu_stream.load(name).understand(text)
    assert (frame.status, frame.intent.name, frame.intent.domain) == ("ok", intent, domain)
    assert values(frame.concepts) == [concept]


def test_ready_made_bundles_are_small_and_have_cards():
    assert ready_made() == ["assistant-en", "assistant-fr", "flights", "flights-attention", "flights-recnn"]
    for name in ready_made():
        assert sum(path.stat().st_size for path in (READY_MADE / name).iterdir()) <= 10_000_000
        assert (READY_MADE / name / "README.md").exists()


def test_a_consensus_needs_like_bundles():
    frame = slu_stream.load(["flights", "flights"]).understand("flights to boston")
    assert (frame.status, values(frame.concepts)) == ("ok", [("toloc.city_name", "boston")])
    with pytest.raises(SluError, match="consensus"):
        slu_stream.load(["flights", "assistant-en"])


def edit_manifest(**changes):
    return lambda data: json.dumps({**json.loads(data), **changes}).encode()


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("manifest.json", edit_manifest(format=99), "format 99"),
        ("manifest.json", edit_manifest(tokeniser=99), "tokeniser 99"),
        ("manifest.json", edit_manifest(arch="other"), "'other'"),
        ("manifest.json", edit_manifest(slots=3), "damaged"),
        ("manifest.json", edit_manifest(language="xx"), "'xx'"),
        ("manifest.json", edit_manifest(labels={"concepts": ["a"], "intents": []}), "damaged"),
        ("manifest.json", lambda data: data[:100], "damaged"),
        ("network.onnx", lambda data: data[:-1], r"network\.onnx.*damaged"),
        ("ngrams.json.gz", None, r"ngrams\.json\.gz.*missing"),
    ],
)
def test_a_damaged_or_newer_bundle_is_refused_by_name(tmp_path, file, damage, message):
    path = shutil.copytree(READY_MADE / "flights", tmp_path / "mine") / file
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    with pytest.raises(SluError, match=f"mine.*{message}"):
        slu_stream.load(path.parent)


@pytest.mark.parametrize(
    ("bundle", "text", "doubt"),
    [
        ("assistant-en", "did you switch the lights off", "question"),
        ("assistant-en", "make the lights brighter once it gets dark", "deferred"),
        ("assistant-en", "start the coffee machine actually don't", "retracted"),
        ("assistant-fr", "éteins la lumière quand je serai parti", "deferred"),
        ("flights", "show me flights to denver oh no forget I asked", "retracted"),
    ],
)
def test_a_ready_made_bundle_doubts_what_is_no_request_now(bundle, text, doubt):
    assert doubt in slu_stream.load(bundle).understand(text).doubts
