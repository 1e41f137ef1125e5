"""The rule for ok, in a domain trained with default settings."""

import subprocess

import pytest
import soundfile

import slu_stream
from slu_stream.bundle import pack_encoder
from slu_stream.domain import read_domain
from slu_stream.encoder import WINDOW, Encoder
from slu_stream.training.held_out import held_out

DOMAIN = """
intents:
  switch_on:
    templates: ["(turn|switch) on the {machine}", "start the {machine}"]
  switch_off:
    templates: ["(turn|switch) off the {machine}", "stop the {machine}"]
  set_speed:
    templates: ["set the {machine} to {speed}", "run the {machine} at {speed}"]
  release:
    strict: true
    templates: ["release the safety catch"]
  order:
    templates: ["order {part} [without {part:without}]", "I need more {part}"]
  drop:
    templates: ["I don't want the {part}", "remove the {part} from the order"]
  report:
    examples: ["the [lathe](machine) is broken", "there is a fault with the [drill](machine)"]
  done:
    templates: ["that's all", "finished"]
  pause:
    templates: ["take a break", "finished"]
refuse:
  - "the {machine} is fixed"
slots:
  machine: [lathe, drill, band saw, extractor]
  part: [screws, washers, bolts]
  speed: {type: percent}
"""


@pytest.fixture(scope="module")
def trained(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workshop")
    (folder / "workshop.yaml").write_text(DOMAIN)
    done = run("train", folder / "workshop.yaml", "-o", folder / "bundle", "--set", "epochs=4")
    assert done.returncode == 0, done.stderr
    return folder, done.stderr


@pytest.fixture(scope="module")
def model(trained):
    return slu_stream.load(trained[0] / "bundle")


@pytest.mark.parametrize(
    "text", ["who wrote the novel about a white whale", "list morning flights from tampa to reno next week"]
)
def test_talk_of_something_else_is_given_up_after_one_comparison(model, monkeypatch, text):
    compared, compare = [], Encoder.compare
    monkeypatch.setattr(Encoder, "compare", lambda *each: compared.append(each) or compare(*each))
    frame = model.understand(text)
    assert frame.status == "no_match" and "out_of_domain" in frame.doubts
    assert len(compared) <= 3  # two are with the sentences under `refuse`


def received(frame):
    return frame.status, frame.intent.name, {concept.name: concept.value for concept in frame.concepts}


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("could you shut the lathe off", "switch_off", {"machine": "lathe"}),
        ("fire up the band saw please", "switch_on", {"machine": "band saw"}),
        ("switch off the drill, I can't hear myself think", "switch_off", {"machine": "drill"}),
        ("put the extractor at forty percent", "set_speed", {"machine": "extractor", "speed": 40}),
        ("turn on no turn off the drill", "switch_off", {"machine": "drill"}),
        ("start the lathe, no, the drill", "switch_on", {"machine": "drill"}),
        ("the extractor isn't working", "report", {"machine": "extractor"}),
        ("order bolts without washers", "order", {"part": "bolts", "without": "washers"}),
        ("I don't want the screws", "drop", {"part": "screws"}),
        ("order screws not bolts", "order", {"part": "screws"}),
        ("um please release the safety catch", "release", {}),
    ],
)
def test_requests_are_ok(model, text, intent, slots):
    assert received(model.understand(text)) == ("ok", intent, slots)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("did you turn off the lathe", "question"),
        ("I already switched on the drill", "statement"),
        ("start the lathe when I get back", "deferred"),
        ("turn on the extractor actually leave it", "retracted"),
        ("stop the drill and order screws", "several_requests"),
        ("clean the band saw", "unexplained_words"),
        ("run the drill at ten percent more", "unexplained_words"),
        ("undo the safety catch", "strict"),
        ("the lathe is fixed", "refused"),
        ("the drill has been fixed", "refused"),
        ("don't order screws", "negated_request"),
        ("start the lathe no don't, clean the drill", "low_confidence"),
        ("order screws with", "unfinished"),
        ("finished", "ambiguous_request"),
        ("what is the capital of peru", "out_of_domain"),
    ],
)
def test_the_rest_is_doubted(model, text, doubt):
    frame = model.understand(text)
    assert frame.status != "ok" and doubt in frame.doubts


def test_the_file_wins_over_the_expected_slot(model):
    assert received(model.understand("I don't want the bolts", expect="without")) == (
        "ok",
        "drop",
        {"part": "bolts"},
    )
    assert received(model.understand("bolts", expect="without")) == ("ok", "order", {"without": "bolts"})


def test_training_reports_on_unseen_wordings(trained):
    _, said = trained
    assert "sentences in unseen wordings" in said
    assert any("need more examples" in line and "release" in line for line in said.splitlines())
    assert any("finished" in line and "done" in line and "pause" in line for line in said.splitlines())


def test_a_trial_sees_no_copy_of_what_it_is_tried_on(tmp_path):
    names = ["Abba", "Blur", "Cream", "Doves", "Elbow"]
    verbs = ["play", "put on", "I want to hear", "let's have", "queue up"]
    examples = ", ".join(f'"{verb} [{name}](band)"' for verb, name in zip(verbs, names, strict=True))
    (path := tmp_path / "music.yaml").write_text(f"intents:\n  play:\n    examples: [{examples}]\n")
    trial = held_out(read_domain(path, size=200))
    [spared] = trial.dev
    *wording, band = spared.text.split()
    assert len(trial.train) > 100
    assert not any(
        band in example.text or example.text.startswith(" ".join(wording)) for example in trial.train
    )
    assert band not in [listed.value for listed in trial.slots["band"].values]
    assert spared.origin not in [wording.origin for wording in trial.wordings.wordings]


def test_a_frame_does_not_depend_on_its_batch(model):
    texts = ["shut the lathe off", "did you stop the drill", "crank the drill up to ninety percent"]
    together = model.understand_many([slu_stream.Hypothesis.from_text(text) for text in texts])
    assert together == [slu_stream.load(model.folders).understand(text) for text in texts]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_token_gets_a_state_however_long_or_odd(lang):
    tokens = ("naïve", "l'", "日本語", "x" * 500, "o'clock") * WINDOW
    assert pack_encoder(lang).encode(tokens).word_states.shape == (len(tokens), 768)


def test_a_request_buried_in_a_long_turn_is_not_ok(model):
    assert model.understand("start the lathe " + "and so on " * 600).status != "ok"


def test_explain_shows_its_grounds(run, trained):
    done = run("explain", "clean", "the", "lathe", "\x1b[", "-m", trained[0] / "bundle")
    assert done.returncode == 0 and "\x1b" not in done.stdout, done.stderr
    for part in ("Said back as", "workshop.yaml:", "Unexplained words: clean", "unexplained_words: "):
        assert part in done.stdout


def test_explain_takes_a_recording(run, trained, speech, asr_model, tmp_path):
    soundfile.write(path := tmp_path / "turn.wav", speech(0.3, "stop the drill", 1.0), 16000)
    done = run(
        "explain", path, "-m", trained[0] / "bundle", "--asr-model", asr_model, stdin=subprocess.DEVNULL
    )
    assert done.returncode == 0, done.stderr
    for part in ("hypotheses", "stop the drill", "workshop.yaml:6", "exact", "Doubts: none"):
        assert part in done.stdout
