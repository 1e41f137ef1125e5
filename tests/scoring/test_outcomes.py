import json
from dataclasses import replace

from slu_stream.scoring import score
from slu_stream.scoring.joining import join_frames, relax
from slu_stream.scoring.outcomes import Tally
from tests.scoring.builders import example, frame


def test_outcomes_and_confident_frames():
    turns = [
        ("go", "go", "ok", 0.9),
        ("go", "go", "ok", 0.6),
        ("go", "stop", "ok", 0.99),
        ("go", "go", "unsure", 0.95),
        (None, "go", "ok", 0.95),
        (None, "go", "no_match", 0.1),
    ]
    references = [example("words", turn[0], str(id)) for id, turn in enumerate([*turns, ("go",)])]
    frames = [
        replace(frame("words", intent, str(id), confidence), status=status)
        for id, (_, intent, status, confidence) in enumerate(turns)
    ]
    result = score(references, frames)
    assert result.outcomes == Tally(7, 5, 2, 2, 2, 1, confident=3, confident_right=1)
    assert result.frame_accuracy == 3 / 5


def test_without_intents_every_sentence_is_a_request():
    assert score([example("to [rome](city)")], [frame("to [rome](city)", "go")]).outcomes.right == 1


def test_an_application_does_not_receive_withdrawn_concepts():
    tagged = frame("[oslo](city) no [rome](city)", "go")
    repaired = replace(tagged, concepts=tagged.concepts[1:], withdrawn=tagged.concepts[:1])
    for found in (repaired, relax(repaired, {"city": "city"}), join_frames("1", [repaired, frame("")])):
        result = score([example("oslo no [rome](city)", "go")], [found])
        assert (result.outcomes.right, result.frame_accuracy) == (1, 0)
        assert score([example("[oslo](city) no [rome](city)", "go")], [found]).outcomes.wrong == 1


def test_eval_counts_out_of_scope_sentences(run, hotel, tmp_path):
    lines = [
        {"text": "what time is check out", "intent": "ask_hours"},
        {"text": "cancel my booking", "intent": None},
        {"text": "will it rain in the mountains", "intent": None, "slots": None},
    ]
    (tmp_path / "test.jsonl").write_text("\n".join(map(json.dumps, lines)))
    result = json.loads(run("eval", tmp_path, "-m", hotel, "--report", tmp_path / "report.html").stdout)
    assert [result[key] for key in ("right", "wrong", "refused", "rightly_refused")] == [1, 1, 0, 1]
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "<td>Wrong and ok</td><td>1 of 3 inputs</td>" in page and "cancel my booking" in page


def test_eval_takes_a_rasa_folder_and_an_expected_slot(run, hotel, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "nlu.yml").write_text(
        "nlu:\n- intent: book_room\n  examples: |\n    - [four](nights)\n"
    )
    results = [run("eval", tmp_path, "-m", hotel, "--expect", slot) for slot in ("nights", "guests")]
    assert [json.loads(done.stdout)["cer"] for done in results] == [0, 1]
