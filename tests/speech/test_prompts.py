"""A line that asks one thing at a time, in text and in synthetic speech."""

import json
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

import slu_stream
from examples.identify_caller import identify
from slu_stream import Context, SluError, settled
from slu_stream.asr.grammar import Grammar

NOW = datetime(2027, 1, 4, 9)
DOMAIN = Path(__file__).parents[2] / "examples" / "caller-en.yaml"


@pytest.fixture(scope="module")
def bundle(run, asr_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("caller") / "bundle"
    done = run("train", DOMAIN, "-o", folder, "--set", "epochs=3", "--asr-model", asr_model)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def model(bundle, asr_model):
    return slu_stream.load(bundle, asr_model=asr_model)


@pytest.fixture
def hear(model, speech):
    def hear(slot, *pieces, voice="rms", **context):
        listener = model.listen(context=Context(NOW, expect=slot, **context))
        [frame] = settled(listener.feed(speech(0.3, *pieces, 3.5, voice=voice)))
        return frame

    return hear


def received(frame):
    return [concept.value for concept in frame.concepts] if frame.status == "ok" else None


@pytest.mark.parametrize(
    ("slot", "pieces", "value"),
    [
        ("account", ["four four seven", 2, "one nine oh", 2, "two three"], "44719023"),
        ("account", ["four four seven two, sorry, four four seven one nine zero two three"], "44719023"),
        ("birth", ["six twenty six", 2, "sixty three"], "1963-06-26"),
        ("birth", ["June ninth", 2, "nineteen eighty five"], "1985-06-09"),
        ("confirm", ["that's not right"], False),
    ],
)
def test_an_answer_in_pieces_is_one_turn_that_closes_at_once(hear, slot, pieces, value):
    frame = hear(slot, *pieces)
    assert received(frame) == [value]
    assert frame.amends is None and frame.at - frame.end < 0.7


@pytest.mark.parametrize(
    ("pieces", "value"),
    [
        (["S", 2, "M", 2, "Y", 2, "T", 2, "H"], "Smyth"),
        (["Miller, M, I, double L, E, R"], "Miller"),
        (["whiskey oscar oscar delta"], "Wood"),
        (["Okafor"], "Okafor"),
        (["H, O, O, K"], None),
    ],
)
def test_a_name_is_said_or_spelled(hear, pieces, value):
    assert received(hear("surname", *pieces)) == (value and [value])


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("four four seven one nine two three", "incomplete_value:account"),
        ("four four seven one nine five two three six", "invalid_value:account"),
    ],
)
def test_a_wrong_length_is_heard_as_it_is(hear, text, doubt):
    frame = hear("account", text)
    assert frame.text == text and doubt in frame.doubts


@pytest.mark.parametrize("slot", ["account", "surname"])
def test_a_request_gets_through_and_other_talk_does_not(hear, slot):
    frame = hear(slot, "let me talk to an agent")
    assert (frame.status, frame.intent.name) == ("ok", "operator")
    assert [received(hear(slot, text)) for text in ("hold on", "I don't know")] == [None, None]


def test_names_that_sound_the_same_are_rivals(hear):
    frame = hear("surname", "Reed", voice="slt", values={"surname": ["Reed", "Reid"]})
    [concept] = frame.concepts
    assert frame.status == "unsure" and {concept.value, concept.rivals[0].value} == {"Reed", "Reid"}
    assert 0.3 < frame.to_dict()["concepts"][0]["rivals"][0]["confidence"] <= concept.confidence < 0.7


def test_a_callers_own_name_is_heard_without_a_prompt(hear):
    frame = hear(None, "my last name is Hartwell", values={"surname": ["Hartwell", "Zimmer"]})
    assert received(frame) == ["Hartwell"]


def test_silence_and_hiss_are_no_answer(model):
    hiss = np.random.default_rng(0).normal(0, 300, 16000 * 6).astype(np.int16)
    for slot in model.slots:
        listener = model.listen(expect=slot)
        assert [f.text for f in settled(listener.feed(hiss) + listener.flush()) if f.status == "ok"] == []


def test_the_graphs_part_of_a_score_can_be_taken_off(model, speech):
    engine, audio = model._prepared().prompt_engine(), speech("seven three")
    scores = []
    for weight in (1, 30):
        grammar = Grammar([["seven", "three"], *[["seven", "nine"]] * weight])
        best = engine.decoder(0, grammar).hear(0, audio, 2)[0]
        scores.append(best.score - grammar.score(best.said))
    assert scores[0] == pytest.approx(scores[1], abs=0.3)


def test_a_turn_may_be_limited_to_some_intents(model):
    frame = model.understand("get me an operator", Context(intents=["repeat"]))
    assert (frame.status, frame.doubts) == ("unsure", ("unexpected_intent",))
    assert model.understand("say that again", Context(intents=["repeat"])).status == "ok"
    with pytest.raises(SluError, match="no intent 'operater'; try operator"):
        model.understand("pardon", Context(intents=["operater"]))


@pytest.mark.parametrize("text", ["not sure", "no idea", "I don't know"])
def test_a_hedge_is_neither_yes_nor_no(model, text):
    assert received(model.understand(text, expect="confirm")) is None


def test_the_commands_take_values_and_intents(run, bundle, tmp_path):
    (tmp_path / "names.txt").write_text("\ufeffZimmer\r\n\r\nMt\r\n", "utf-8")
    options = ["-m", bundle, "--expect", "surname", "--values", f"surname={tmp_path / 'names.txt'}"]
    done = run("tag", "-", *options, "--intent", "give_surname", input="z i double m e r\nm t\noperator\n")
    frames = [json.loads(line) for line in done.stdout.splitlines()]
    assert [[c["value"] for c in f["concepts"]] for f in frames] == [["Zimmer"], ["Mt"], []]
    assert [frame["status"] for frame in frames] == ["ok", "ok", "unsure"]
    (tmp_path / "cases.yaml").write_text(
        "- {text: h a l l, expect: surname, values: {surname: [Hall]}, intent: give_surname,\n"
        "   slots: {surname: Hall}}\n"
        "- {text: operator, intents: [repeat], intent: null}\n"
    )
    assert run("test", tmp_path / "cases.yaml", "-m", bundle).returncode == 0
    assert "not a slot and a file" in run("tag", "-", "-m", bundle, "--values", "surname", input="").stderr


@pytest.mark.parametrize(
    ("lines", "account"),
    [
        (
            ["four four seven one nine zero two three", "six twenty six sixty three", "M, I, L, L, E, R"],
            "44719023",
        ),
        (["four four seven one", "operator"], None),
    ],
)
def test_the_example_identifies_a_caller(model, speech, lines, account):
    audio = speech(*(piece for line in lines for piece in (0.3, line, 4.5)), voice="rms")
    said = []
    assert identify(model, np.array_split(audio, len(audio) // 800), said.append) == account
    assert len(said) == 4
