import json
import os
from dataclasses import replace
from datetime import datetime

import pytest
import soundfile
import yaml
from hypothesis import given
from hypothesis import strategies as st

import slu_stream
from slu_stream.audio.synthesis import synthesise, usual_voice
from slu_stream.errors import InputError, SluError
from slu_stream.frames import Concept
from slu_stream.scoring.cases import Request, read_cases
from slu_stream.scoring.judging import judge, outcome
from slu_stream.scoring.outcomes import Tally
from slu_stream.slots import Slot
from tests.conftest import ROOT
from tests.scoring.builders import frame

EXAMPLE = ROOT / "examples" / "hotel-en.cases.yaml"
SLOTS = {"a": Slot(), "b": Slot(), "name": Slot(open=True)}
DOUBLE = {"text": "I'd like a double room", "intent": "book_room", "slots": {"room": "double"}}
RAIN = {"text": "will it rain in the mountains", "intent": None, "slots": None}


def said(*concepts, intent="go", status="ok"):
    found = tuple(Concept(name, "", value, (0, 1)) for name, value in concepts)
    return replace(frame("words", intent), concepts=found, status=status)


@pytest.fixture(scope="module")
def model(hotel, asr_model):
    return slu_stream.load(hotel, asr_model=asr_model)


@pytest.fixture
def write(tmp_path):
    def write(*cases, name="cases.jsonl"):
        lines = [case if isinstance(case, str) else json.dumps(case) for case in cases]
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("slots", "concepts", "expected"),
    [
        ("{}", [], "right"),
        ("{a: null}", [], "right"),
        ("{}", [("a", 1)], "wrong"),
        ("{a: 1, b: 2}", [("a", 1)], "wrong"),
        ("{a: 1, b: 2}", [("b", 2), ("a", 1)], "right"),
        ("{a: [1, 2]}", [("a", 1), ("a", 2)], "right"),
        ("{a: [1, 2]}", [("a", 2), ("a", 1)], "wrong"),
        ("{a: 2}", [("a", 2), ("a", 2)], "wrong"),
        ("{a: 2.50}", [("a", 2.5)], "right"),
        ("{a: two}", [("a", 2)], "wrong"),
        ("{a: 0123}", [("a", "0123")], "right"),
        ("{a: 123}", [("a", "0123")], "wrong"),
        ("{a: 19:30, b: 2027-01-05}", [("a", "19:30"), ("b", "2027-01-05")], "right"),
        ("{a: no, b: no}", [("a", False), ("b", "no")], "right"),
        ("{a: 1}", [("a", True)], "wrong"),
        ("{a: true}", [("a", 1)], "wrong"),
        ("{a: None}", [("a", None)], "wrong"),
        ("{a: 'null'}", [("a", "null")], "right"),
        ("{name: ÉLISE}", [("name", "élise")], "right"),
        ("{a: ab12}", [("a", "AB12")], "wrong"),
        ("{a: {amount: 5, currency: null}}", [("a", {"amount": 5.0, "currency": None})], "right"),
        ("{a: {amount: 5, currency: null}}", [("a", {"amount": 5, "currency": "USD"})], "wrong"),
        ("{a: {amount: 5}}", [("a", {"amount": 5, "currency": "USD"})], "wrong"),
    ],
)
def test_values(write, slots, concepts, expected):
    [case] = read_cases(write(f"- {{text: words, intent: go, slots: {slots}}}", name="cases.yaml"))
    assert outcome(case.requests, [said(*concepts)], SLOTS) == expected


@pytest.mark.parametrize(
    ("wanted", "frames", "expected"),
    [
        ([], [], "rightly_refused"),
        ([], [said(status="unsure"), said(status="no_match")], "rightly_refused"),
        ([], [said(status="unsure"), said()], "wrong"),
        (["go"], [], "refused"),
        (["go"], [said(status="unsure")], "refused"),
        (["go"], [said(intent="stop", status="unsure"), said()], "right"),
        (["go"], [said(), said(intent="stop")], "wrong"),
        (["go"], [said(), said()], "wrong"),
        (["go"], [replace(said(), withdrawn=said(("a", 1)).concepts)], "right"),
        (["go", "stop"], [said()], "wrong"),
        (["go", "stop"], [said(status="unsure")], "refused"),
        (["go", "stop"], [said(), said(intent="stop")], "right"),
    ],
)
def test_only_ok_frames_reach_the_application(wanted, frames, expected):
    assert outcome([Request(intent, {}) for intent in wanted], frames, SLOTS) == expected


VALUES = st.integers(-99, 10**9) | st.floats(0, 1e6) | st.booleans() | st.text("anoé019:-", min_size=1)


@given(st.lists(st.tuples(st.sampled_from("ab"), VALUES), max_size=4))
def test_a_frame_meets_its_own_case_in_either_format_and_no_shorter_one(tmp_path_factory, concepts):
    slots = {name: [value for own, value in concepts if own == name] for name in "ab"}
    cases, folder = [{"text": "words", "intent": "go", "slots": slots}], tmp_path_factory.getbasetemp()
    for name, dump in (("own.jsonl", json.dumps), ("own.yaml", yaml.safe_dump)):
        (folder / name).write_text(dump(cases))
        [case] = read_cases(folder / name)
        assert outcome(case.requests, [said(*concepts)], SLOTS) == "right"
        assert outcome(case.requests, [said(*concepts, ("a", 1))], SLOTS) == "wrong"


def test_a_file_saved_on_windows_keeps_its_lines(tmp_path):
    case = json.dumps(DOUBLE | {"now": "2027-01-04T09:00", "note": [1]})
    (tmp_path / "cases.jsonl").write_bytes(f"\r\n{case}\r\n\r\n".encode("utf-8-sig"))
    [case] = read_cases(tmp_path / "cases.jsonl")
    assert (case.line, case.now) == (2, datetime(2027, 1, 4, 9))
    assert case.requests == (Request("book_room", {"room": ["double"]}),)


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ('{"text": "a", "intent": }', "invalid JSON"),
        ({"text": "a", "intnet": "book_room"}, 'needs an "intent"'),
        ({"text": "a", "slots": {}}, 'needs an "intent"'),
        ({"intent": None}, 'needs a "text" or an "audio"'),
        (DOUBLE | {"text": 4}, '"text" must be a string'),
        (DOUBLE | {"text": "a " * 2001}, "over 2,000 words"),
        (DOUBLE | {"slots": ["room"]}, '"slots" must be an object'),
        (DOUBLE | {"now": "monday"}, "not a date or time"),
        (DOUBLE | {"requests": [DOUBLE]}, 'either "requests"'),
        (DOUBLE | {"intent": "book_rom"}, "did you mean 'book_room'"),
        (DOUBLE | {"slots": {"colour": "red"}}, "unknown slot 'colour'"),
        (DOUBLE | {"expect": "night"}, "did you mean 'nights'"),
        (DOUBLE | {"audio": "gone.wav"}, "no recording"),
        ({"text": "a", "requests": [DOUBLE, {"intent": "fly"}]}, "unknown intent 'fly'"),
    ],
)
def test_a_bad_case_is_named_by_file_and_line(model, write, case, cause):
    with pytest.raises(InputError, match=rf"cases\.jsonl:2: .*{cause}"):
        judge(model, read_cases(write(DOUBLE, case)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("intents: {}", ":1: expected a list of cases"),
        ("- {text: a, intent: null}\n- hello", ":2: expected a list of cases"),
        ("- &loop {text: a, intent: null, slots: *loop}", ":1: the YAML is nested too deeply"),
        ("[]", ": holds no case"),
    ],
)
def test_yaml_that_is_not_cases(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_cases(write(text, name="cases.yml"))


def test_the_example_passes(run, hotel):
    done = run("test", EXAMPLE, "-m", hotel)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "11 of 11 cases passed")


def test_spoken_cases_go_through_the_recogniser_with_their_context(run, hotel, asr_model, speech, write):
    nights = {"text": "four", "expect": "nights", "intent": "book_room", "slots": {"nights": 4}}
    done = run("test", write(DOUBLE, nights), "-m", hotel, "--asr-model", asr_model, "--json", "--speak")
    result = json.loads(done.stdout)
    assert (result["voice"], result["right"]) == ("rms", 2)
    assert all(case["frames"][0]["at"] for case in result["cases"])


def test_counts_and_failing_cases(run, hotel, write):
    wrong = DOUBLE | {"slots": {"room": "twin é\x1b[2J"}, "kind": "[red]\x1b[2J"}
    cases = write(DOUBLE, wrong, DOUBLE | {"intent": None}, RAIN, RAIN | {"intent": "ask_price"})
    done = run("test", cases, "-m", hotel, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "wanted book_room {room: twin \\xe9" in done.stdout
    assert done.returncode == 1 and "\x1b" not in done.stdout and "[red]" in done.stdout
    assert f"{cases}:2: wrong and ok: I'd like a double room" in done.stdout
    assert f"{cases}:5: refused" in done.stdout and f"{cases}:1" not in done.stdout
    result = json.loads(run("test", cases, "-m", hotel, "--json").stdout)
    assert [result[name] for name in Tally._fields[:6]] == [5, 3, 1, 2, 1, 1]
    assert [result[f"{name}_rate"] for name in Tally._fields[2:6]] == [1 / 3, 2 / 5, 1 / 3, 1 / 2]
    assert (result["failed"], result["kinds"][wrong["kind"]]["wrong"]) == (3, 1)


def test_against_lists_what_changed_even_if_the_other_bundle_lacks_the_names(run, hotel, write):
    cases = write(RAIN, DOUBLE | {"expect": "room"})
    done = run("test", cases, "-m", hotel, "--against", "flights", "--json")
    [changed] = json.loads(done.stdout)["against"]["changed"]
    assert (done.returncode, changed["line"], changed["passed"]) == (0, 2, True)
    assert not changed["before"]["passed"]
    assert "→ right: I'd like a double room" in run("test", cases, "-m", hotel, "--against", "flights").stdout


def test_a_recording_is_judged_on_all_its_turns(model, speech, write, tmp_path):
    soundfile.write(tmp_path / "one.flac", speech(0.3, DOUBLE["text"], 1), 16000)
    soundfile.write(tmp_path / "two.wav", speech(0.3, DOUBLE["text"], 3.5, "cancel my booking", 1), 16000)
    cases = write(DOUBLE | {"audio": "one.flac"}, DOUBLE | {"audio": "two.wav"})
    assert [verdict.outcome for verdict in judge(model, read_cases(cases))] == ["right", "wrong"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_language_has_a_voice(language, speech):
    try:
        assert len(synthesise("-v bonjour", usual_voice(language))) > 16000
    except SluError as error:
        assert "espeak-ng is not installed" in str(error)
        pytest.skip("needs espeak-ng")


@pytest.mark.parametrize("voice", ["nobody", "espeak:nobody"])
def test_an_unknown_voice_is_refused(voice):
    with pytest.raises(SluError, match=r"nobody|not installed"):
        synthesise("hello", voice)
