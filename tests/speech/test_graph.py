import math
import subprocess
import sys
from pathlib import Path

import pytest

from slu_stream.asr.engine import Decoder, Engine
from slu_stream.asr.graph import unsayable_notice
from slu_stream.asr.ngrams import Ngrams
from slu_stream.asr.overlay import takes_graph
from slu_stream.corpus import Span
from slu_stream.slots import ListedValue, Slot

SENTENCES = [
    ("bring me a mango now".split(), [Span("fruit", 3, 4)], 3),
    ("bring me twelve plates".split(), [Span("count", 2, 3)], 2),
]
NGRAMS = Ngrams.count(SENTENCES, {"the": 5, "please": 1})
SLOTS = {
    "fruit": Slot(values=(ListedValue("mango"), ListedValue("papaya"))),
    "count": Slot("number", min=1, max=99),
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SLU_STREAM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "graphs"


def test_every_history_has_a_distribution():
    for history in NGRAMS.followers:
        assert math.fsum(NGRAMS.probability(history, symbol) for symbol in NGRAMS.unigram) == pytest.approx(1)


@pytest.mark.parametrize(
    "text", ["bring me a papaya now", "bring me forty seven plates", "please bring the mango"]
)
def test_the_graph_says_listed_values_typed_forms_and_other_orders(asr_model, speech, text):
    words = Decoder(Engine.for_domain(asr_model, NGRAMS, SLOTS, "en")).transcribe(speech(0.3, text, 0.3))
    assert " ".join(word.word for word in words) == text


def test_no_symlinks_are_needed_and_the_model_is_left_alone(asr_model, cache, monkeypatch):
    def refuse(*_):
        raise OSError("a required privilege is not held")

    before = {path: path.stat().st_mtime_ns for path in asr_model.rglob("*")}
    monkeypatch.setattr(Path, "symlink_to", refuse)
    assert Engine.for_domain(asr_model, NGRAMS, SLOTS, "en").word_id("papaya") > 0
    assert not any(path.is_symlink() for path in cache.rglob("*"))
    assert {path: path.stat().st_mtime_ns for path in asr_model.rglob("*")} == before


def test_two_processes_compile_one_graph(asr_model, cache):
    code = f"import slu_stream; slu_stream.load(asr_model={str(asr_model)!r}).prepare()"
    processes = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(2)]
    assert [process.wait(120) for process in processes] == [0, 0]
    own_graphs = [path for path in cache.glob("*/graph/Gr.fst") if not path.is_symlink()]
    assert len(own_graphs) == 1


def test_a_static_graph_is_noticed(tmp_path, caplog):
    (tmp_path / "graph").mkdir()
    (tmp_path / "graph" / "HCLG.fst").touch()
    assert not takes_graph(tmp_path)
    assert "static graph" in caplog.text


def test_unsayable_words_are_listed_until_an_alias_mends_them(asr_model):
    word_id = Engine.stock(asr_model).word_id
    drinks = (ListedValue("zorblatt"), ListedValue("quaffix", ("coffee fix",)))
    notice = unsayable_notice(["bring", "quaffix"], {"drink": Slot(values=drinks)}, "en", word_id)
    assert "cannot say: zorblatt." in notice
    assert unsayable_notice(["bring"], {"drink": Slot(values=drinks[1:])}, "en", word_id) is None
