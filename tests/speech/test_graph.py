import ctypes
import math
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from slu_stream import SluError
from slu_stream.asr import engine, overlay
from slu_stream.asr.engine import Engine
from slu_stream.asr.everyday import Everyday
from slu_stream.asr.general import GeneralModel
from slu_stream.asr.ngrams import END, Ngrams
from slu_stream.asr.spelling import Spelling
from slu_stream.labels import Span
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


@pytest.fixture(scope="module")
def general(asr_model):
    return GeneralModel.read(asr_model)


@pytest.fixture(scope="module")
def fruit_engine(asr_model):
    return Engine.for_domain(asr_model, NGRAMS, SLOTS, "en")


def transcript(engine, samples):
    return " ".join(word.word for word in engine.decoder().transcribe(samples))


def test_every_history_has_a_distribution():
    for history in NGRAMS.followers:
        assert math.fsum(NGRAMS.probability(history, symbol) for symbol in NGRAMS.unigram) == pytest.approx(1)


@pytest.mark.parametrize(
    "text", ["bring me a papaya now", "bring me forty seven plates", "please bring the mango"]
)
def test_the_graph_says_listed_values_typed_forms_and_other_orders(fruit_engine, speech, text):
    assert transcript(fruit_engine, speech(0.3, text, 0.3)) == text


@pytest.mark.parametrize(
    "text",
    [
        "bring me a banana now",
        "bring me a manual now",
        "did you bring me a mango",
        "bring me twelve plates when i get home",
        "what time is it",
    ],
)
def test_the_graph_does_not_bend_what_it_does_not_list(fruit_engine, speech, text):
    assert transcript(fruit_engine, speech(0.3, text, 0.3, voice="rms")) == text


def test_the_general_graph_gives_its_words_and_bigrams(general):
    assert general.chance("the") > 100 * general.chance("orange") > general.chance("zorblatt") == 0
    assert general.before("juice")["orange"] > 0.01
    mixed = general.background({"orange": {"whip": 9, "zorblatt": 1}}, 30_000, 100_000)["orange"]
    assert mixed["whip"] > mixed["juice"] > 0 and "zorblatt" not in mixed


def test_a_truncated_general_graph_is_named(asr_model, tmp_path):
    (tmp_path / "graph").mkdir()
    whole = (asr_model / "graph" / "Gr.fst").read_bytes()
    (tmp_path / "graph" / "Gr.fst").write_bytes(whole[: len(whole) // 2])
    with pytest.raises(SluError, match=r"Gr\.fst: .* damaged"):
        GeneralModel.read(tmp_path)


def cached(model, key):
    """The folder of a made-up graph, and the graph as it lay there."""
    graph = {"graph/Gr.fst": key, "graph/words.txt": b"word 1"}
    with overlay.overlay(model, key, lambda: graph) as folder:
        return folder, {name: (folder / name).read_bytes() for name in (*graph, "conf/model.conf")}


@pytest.mark.parametrize("name", ["graph/Gr.fst", "graph/words.txt", "conf/model.conf", "checksum"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: os.truncate(path, 3)])
def test_a_damaged_graph_is_made_again(asr_model, cache, name, damage):
    folder, files = cached(asr_model, b"graph")
    damage(folder / name)
    assert cached(asr_model, b"graph") == (folder, files)


def test_the_cache_keeps_the_latest_graphs_and_any_that_is_loading(asr_model, cache, monkeypatch):
    monkeypatch.setattr(overlay, "_MOST_FOLDERS", 2)
    folders = [cached(asr_model, b"%d" % number)[0] for number in range(3)]
    assert [folder.exists() for folder in folders] == [False, True, True]
    with overlay.overlay(asr_model, b"1") as loading:
        monkeypatch.setattr(overlay, "_MOST_FOLDERS", 0)
        overlay._evict(cache)
        assert (loading / "graph" / "Gr.fst").read_bytes() == b"1"
    overlay._evict(cache)
    assert not any(path.is_dir() for path in cache.iterdir())
    assert (asr_model / "am" / "final.mdl").exists()


def test_windows_gives_vosk_a_short_name_or_says_what_to_do(monkeypatch):
    def short_name(path, buffer, _size):
        buffer.value = path.replace("Zoé", "ZO~1")
        return len(buffer.value)

    monkeypatch.setattr(engine, "sys", SimpleNamespace(platform="win32"))
    windll = SimpleNamespace(kernel32=SimpleNamespace(GetShortPathNameW=short_name))
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    assert engine._path_for_vosk(Path("Zoé")) == "ZO~1"
    with pytest.raises(SluError, match="SLU_STREAM_CACHE"):
        engine._path_for_vosk(Path("José"))


def test_no_symlinks_are_needed_and_the_model_is_left_alone(asr_model, cache, monkeypatch):
    def refuse(*_):
        raise OSError("a required privilege is not held")

    before = {path: path.stat().st_mtime_ns for path in asr_model.rglob("*")}
    monkeypatch.setattr(Path, "symlink_to", refuse)
    Engine.for_domain(asr_model, NGRAMS, SLOTS, "en")
    assert not any(path.is_symlink() for path in cache.rglob("*"))
    assert {path: path.stat().st_mtime_ns for path in asr_model.rglob("*")} == before


def test_two_processes_compile_one_graph(asr_model, cache):
    code = (
        "from pathlib import Path; from slu_stream.asr.engine import Engine, Ngrams;"
        f"Engine.for_domain(Path({str(asr_model)!r}), Ngrams(**{NGRAMS.to_dict()}), {{}}, 'en')"
    )
    processes = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(2)]
    assert [process.wait(120) for process in processes] == [0, 0]
    assert len(list(cache.glob("*/graph/HCLG.fst"))) == 1


def test_a_static_graph_is_noticed(tmp_path, caplog):
    (tmp_path / "graph").mkdir()
    (tmp_path / "graph" / "HCLG.fst").touch()
    assert not overlay.takes_graph(tmp_path)
    assert "static graph" in caplog.text


def test_unsayable_words_are_listed_until_an_alias_mends_them(general):
    spelling = Spelling(general.ids, "en")
    drinks = (ListedValue("zorblatt"), ListedValue("quaffix", ("coffee fix",)))
    notice = spelling.notice(["bring", "quaffix"], {"drink": Slot(values=drinks)})
    assert "cannot say: zorblatt." in notice
    assert spelling.notice(["bring"], {"drink": Slot(values=drinks[1:])}) is None


def test_everyday_counts_keep_common_triples_and_endings():
    everyday = Everyday.count([*[["turn", "it", "off"]] * 9, ["turn", "it", "round"], ["eat", "it"]])
    assert everyday.after_word["it"] == {"off": 9, "round": 1, END: 1}
    assert everyday.chances("turn it") == pytest.approx({"off": 0.82})
    assert "eat it" not in everyday.after_pair
