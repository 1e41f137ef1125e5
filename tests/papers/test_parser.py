import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
import stanza
import torch

from recipes.parsers import treebank as read_treebank
from recipes.parsers import without
from slu_stream.errors import SluError
from slu_stream.languages import tokenise
from slu_stream.taggers.syntax.parser import Parser
from slu_stream.taggers.syntax.rows import depths
from slu_stream.taggers.syntax.sources import find_source, record, recorded_source

TREE = "(ROOT (VP (VERB find) (NP (NOUN flights) (PP (ADP to) (NP (PROPN denver))))))"


def forms(rows):
    return [row.form for row in rows]


def test_small_models_parse_what_they_learned(parser, treebank):
    source = find_source(str(parser.parent), "en")
    assert source.rows([forms(treebank[0]), [], forms(treebank[3])]) == [treebank[0], (), treebank[3]]


def test_a_very_long_sentence_is_still_one_tree(parser, treebank):
    tokens = forms(treebank[0]) * 40
    [rows] = find_source(str(parser), "en").rows([tokens])
    assert forms(rows) == tokens
    assert depths([row.head for row in rows]).count(0) == 1


def test_threads_share_a_parser(parser, treebank):
    source = Parser(parser, "en")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda rows: source.rows([forms(rows)])[0], treebank[:12])) == treebank[:12]


def test_parsing_leaves_seeded_training_alone(parser):
    before = torch.get_rng_state()
    Parser(parser, "en").rows([["find", "flights"]])
    assert torch.equal(torch.get_rng_state(), before)


def test_a_parser_forgets_once_it_holds_too_much(parser, treebank, monkeypatch):
    monkeypatch.setattr("slu_stream.taggers.syntax.parser._REMEMBERED", 8)
    source = Parser(parser, "en")
    [first, _] = source.rows([forms(rows) for rows in treebank[:2]])
    assert source.rows([forms(first)])[0] is first
    again, third = source.rows([forms(first), forms(treebank[2])])
    assert again is not first and (again, third) == (first, treebank[2])


def test_a_moved_parser_is_accepted_and_another_refused(parser, tmp_path, monkeypatch):
    recorded = record(find_source(str(parser), "en"))
    assert recorded_source(recorded, "en").name == str(parser)
    monkeypatch.setenv("SLU_STREAM_PARSER", str(moved := shutil.copytree(parser, tmp_path / "moved")))
    assert recorded_source(recorded, "en").name == str(moved)
    other = shutil.copytree(parser, tmp_path / "other")
    weights = torch.load(other / "depparse.pt", weights_only=True)
    next(iter(weights["model"].values())).add_(1)
    torch.save(weights, other / "depparse.pt")
    monkeypatch.setenv("SLU_STREAM_PARSER", str(other))
    with pytest.raises(SluError, match=r"trained with Stanza dependency models \w+, but .*other gives"):
        recorded_source(recorded, "en")


def test_wrong_parsers_are_refused(parser, tmp_path):
    with pytest.raises(SluError, match="'fr'"):
        find_source(str(parser), "fr")
    with pytest.raises(SluError, match="use trees=dependency"):
        find_source(str(parser), "en", "constituency")
    with pytest.raises(SluError, match="no such parser"):
        find_source(str(tmp_path / "absent"), "en")
    damaged = shutil.copytree(parser, tmp_path / "damaged")
    (damaged / "pos.pt").write_bytes(b"half a file")
    with pytest.raises(SluError, match="not a set of Stanza models"):
        find_source(str(damaged), "en")


@pytest.fixture
def stanza_home(tmp_path, monkeypatch):
    """Stanza's own folder of models, empty."""
    monkeypatch.setattr(stanza, "Pipeline", partial(stanza.Pipeline, dir=str(tmp_path)))
    return tmp_path


def install(home, models, dependencies=()):
    """Lay models out as `stanza.download` does."""
    entry = {
        "packages": {"default": dict.fromkeys(["tokenize", *models], "small")},
        "tokenize": {"small": {}},
    }
    for name, path in models.items():
        (home / "en" / name).mkdir(parents=True)
        shutil.copy(path, home / "en" / name / "small.pt")
        entry[name] = {"small": {"dependencies": dependencies if name == "constituency" else []}}
    (home / "resources.json").write_text(json.dumps({"en": entry}))


def test_missing_official_models_give_the_command_that_fetches_them(stanza_home):
    with pytest.raises(SluError, match=r"stanza\.download\('en', package='default'\)"):
        Parser("default", "en")


def test_models_found_by_name_see_contractions_split(stanza_home, parser):
    install(stanza_home, {name: parser / f"{name}.pt" for name in ("pos", "lemma", "depparse")})
    [rows] = Parser("default", "en").rows([["i'd", "find", "flights"]])
    assert forms(rows) == ["i'd", "find", "flights"]
    assert rows[0].lemma == "i+'d"
    with pytest.raises(SluError, match="constituency model for 'en' is not installed"):
        Parser("default", "en", constituency=True)


def test_trees_come_from_stanzas_constituency_parser(stanza_home, parser, tmp_path):
    """The parser is Stanza's own but untrained, so only the tree's form is checked."""
    from stanza.models import constituency_parser
    from stanza.models.common.foundation_cache import FoundationCache
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
    from stanza.models.constituency import parser_training, tree_reader

    vectors, vocabulary = str(tmp_path / "vectors.pt"), PretrainedWordVocab(["find", "to"])
    Pretrain(vocab=vocabulary, emb=torch.ones(len(vocabulary), 2)).save(vectors)
    small = "--hidden_size 8 --pattn_num_layers 0 --retag_method upos --lang en --cpu --wordvec_pretrain_file"
    options, trees = constituency_parser.parse_args([*small.split(), vectors]), tree_reader.read_trees(TREE)
    trainer, *_ = parser_training.build_trainer(options, trees, trees, [], FoundationCache(), None)
    trainer.save(str(tmp_path / "constituency.pt"), save_optimizer=False)
    models = {"pos": parser / "pos.pt", "constituency": tmp_path / "constituency.pt", "pretrain": vectors}
    install(stanza_home, models, [{"model": "pretrain", "package": "small"}])

    source = Parser("default", "en", constituency=True)
    tree, contracted = source.trees([["find", "flights", "to", "denver"], ["i'd", "find"]])
    assert tree.labels[:4] == ("VERB", "NOUN", "ADP", "PROPN")
    assert set(tree.labels[4:-1]) <= {"VP", "NP", "PP"} and tree.labels[-1] == "ROOT"
    assert "+" in contracted.labels[0]
    assert source.identity.startswith("Stanza constituency")


def test_held_out_sentences_are_matched_on_spoken_form(treebank):
    assert without(treebank[:3], ["Find flights, from Boston to Denver!"], "en") == treebank[1:3]


def test_no_atis_dev_or_test_sentence_trains_the_parser(shared):
    kept = {tuple(forms(rows)) for split in read_treebank(shared, "en").values() for rows in split}
    assert len(kept) > 3000
    for split in ("dev", "test"):
        lines = (shared / "atis" / split / "seq.in").read_text().splitlines()
        assert kept.isdisjoint(tuple(tokenise(line, "en")) for line in lines)


def test_the_built_in_parser_is_found_by_name_wherever_another_is(parser, monkeypatch):
    recorded = record(find_source("built-in", "en"))
    monkeypatch.setenv("SLU_STREAM_PARSER", str(parser))
    [rows] = recorded_source(recorded, "en").rows([["show", "flights", "to", "denver"]])
    assert recorded["name"] == "built-in"
    assert [(row.pos, row.head) for row in rows] == [("VERB", -1), ("NOUN", 0), ("ADP", 3), ("PROPN", 1)]
    with pytest.raises(SluError, match="no built-in parser for 'fr'"):
        find_source("built-in", "fr")
