import io
import json

import pytest
import soundfile
from rich.console import Console

from slu_stream.commands import eval_view
from slu_stream.formats.writers import Writer
from slu_stream.scoring import score
from slu_stream.scoring.evaluation import Evaluation
from tests.formats.test_corpora import MEDIA
from tests.scoring.builders import example, frame

ROUTES = {"1": ("boston", "denver"), "2": ("dallas", "atlanta")}


@pytest.fixture
def corpus(tmp_path):
    """Two plain requests as the test split, beside a train split that must not be scored."""
    for split, routes in {"test": ROUTES.values(), "train": [("a", "b")]}.items():
        folder = tmp_path / "corpus" / split
        folder.mkdir(parents=True)
        (folder / "seq.in").write_text("".join(f"show me flights from {a} to {b}\n" for a, b in routes))
        (folder / "seq.out").write_text("O O O O B-fromloc.city_name O B-toloc.city_name\n" * len(routes))
        (folder / "label").write_text("atis_flight\n" * len(routes))
    return tmp_path / "corpus"


@pytest.fixture
def scores(run):
    def scores(*arguments):
        done = run("eval", *arguments)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return scores


def test_a_model_on_manual_text_and_its_saved_frames_score_alike(scores, run, corpus, tmp_path):
    run("tag", corpus / "test" / "seq.in", "-o", tmp_path / "frames.jsonl", check=True)
    result = scores(corpus, "--against", tmp_path / "frames.jsonl")
    assert [result[key] for key in ("turns", "cer", "slot_f1", "frame_accuracy", "wer")] == [2, 0, 1, 1, 0]
    assert result["against"]["paired"]["cer"] == {"difference": 0, "interval": [0, 0], "p_value": 1}


def test_recogniser_output_is_joined_by_id_and_blamed(scores, corpus, tmp_path):
    (tmp_path / "heard.trn").write_text("show me flights from dallas to boston (2)\n")
    result = scores(corpus, "--asr", tmp_path / "heard.trn", "--report", tmp_path / "report.html")
    assert [result[key] for key in ("coverage", "missing", "deletions", "cer", "cver")] == [
        0.5,
        ["1"],
        2,
        0.5,
        0.75,
    ]
    assert result["causes"] == {"recogniser": 1, "tagger": 0, "unknown": 0, "missing": 3}
    assert "toloc.city_name: atlanta" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("heard", "cause"),
    [("a (1)\nb (9)", "the id '9' is not in the reference"), ("a (1)\nb (1)", "more than one")],
)
def test_unknown_and_repeated_ids_stop_it(run, corpus, tmp_path, heard, cause):
    (tmp_path / "heard.trn").write_text(heard)
    done = run("eval", corpus, "--asr", tmp_path / "heard.trn")
    assert (done.returncode, done.stdout) == (1, "")
    assert "heard.trn: " in done.stderr and cause in done.stderr


def test_blank_lines_after_plain_text_are_not_unknown_ids(scores, corpus, tmp_path):
    (tmp_path / "heard.txt").write_text("\nshow me flights from dallas to atlanta\n\n\n")
    result = scores(corpus, "--asr", tmp_path / "heard.txt")
    assert (result["coverage"], result["cer"]) == (1, 0.5)


def test_the_report_never_overwrites_the_reference(run, corpus):
    done = run("eval", corpus / "test" / "seq.in", "--report", corpus / "test" / "label")
    assert done.returncode == 1 and (corpus / "test" / "label").read_text() == "atis_flight\n" * 2


def test_a_recordings_turns_are_joined(scores, run, corpus, tmp_path, speech, asr_model):
    folder = tmp_path / "audio"
    folder.mkdir()
    for id, (start, end) in ROUTES.items():
        samples = speech(0.3, f"show me flights from {start} to {end}", 3.0, "thank you", 0.3)
        soundfile.write(folder / f"{id}.wav", samples, 16000)
    run("listen", folder, "--asr-model", asr_model, "-o", tmp_path / "frames.jsonl", check=True)
    result = scores(
        corpus, "--audio", folder, "--asr-model", asr_model, "--against", tmp_path / "frames.jsonl"
    )
    assert result["frame_accuracy"] == result["against"]["frame_accuracy"] == 1
    assert result["word_edits"]["insertions"] >= 2


def test_rasa_yaml_is_a_reference(scores, tmp_path):
    line = "flights from [boston](fromloc.city_name) to [denver](toloc.city_name)"
    (tmp_path / "nlu.yml").write_text(f"nlu:\n- intent: atis_flight\n  examples: |\n    - {line}\n")
    assert scores(tmp_path / "nlu.yml")["frame_accuracy"] == 1


def test_full_media_frames_are_scored_full_and_relaxed(scores, tmp_path):
    (tmp_path / "media_testHC.xml").write_bytes(MEDIA)
    words = "[j' aimerais réserver](command-tache=réservation) euh [deux](nombre-chambre-autre=3) aujourd'hui"
    (tmp_path / "frames.jsonl").write_bytes(Writer().encode([frame(words, id="7_2")]))
    full, relaxed = (
        scores(tmp_path, "--frames", tmp_path / "frames.jsonl", mode)
        for mode in ("--format=media-full", "--relaxed")
    )
    assert (full["cer"], relaxed["cer"], relaxed["cver"]) == (2 / 3, 1 / 3, 2 / 3)
    assert (relaxed["intent_accuracy"], relaxed["cver_basis"]) == (None, "values and text")


def test_the_terminal_view_has_the_figures_and_no_escapes():
    result = score([example("to [boston](city)", "fly")], [frame("to [austin](\x1b[2Jtown)", "[red]fly")])
    console = Console(file=io.StringIO(), width=80, markup=False)
    eval_view.show(Evaluation(result), 5, console)
    shown = " ".join(console.file.getvalue().split())
    assert "said to boston heard to austin" in shown and "fly → [red]fly" in shown and "\x1b" not in shown
    assert "Concept error rate 100.00" in shown and "Concepts 1 1 0 0" in shown
    assert "(spoken-form text)" in shown and "1 of 1 turns" in shown
