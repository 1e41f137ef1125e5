import pytest

from slu_stream.commands.train import _read
from slu_stream.domain import is_domain, read_domain
from slu_stream.errors import InputError

FILES = {
    "config.yml": "recipe: default.v1\nlanguage: fr\npipeline:\n",
    "domain.yml": "version: '3.1'\nintents: [voler, saluer]\n",
    "data/nlu.yml": "version: '3.1'\nnlu:\n- intent: voler\n  examples: |\n    - vol pour [Lyon](ville)\n",
    "data/more/chat.yaml": "nlu:\n- intent: saluer\n  examples: |\n    - salut\n"
    "- intent: voler\n  examples: [pars]",
    "data/lookups/villes.yml": "nlu:\n- lookup: ville\n  examples: |\n    - Brest\n",
    "data/stories.yml": "stories: [unclosed\n",
    "data/rules.yml": "",
    "data/.old/nlu.yml": "nlu:\n- intent: ancien\n  examples: [jadis]\n",
    "tests/nlu.yml": "nlu:\n- intent: essai\n  examples: [essaie]\n",
}


@pytest.fixture
def project(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-16" if "villes" in name else "utf-8-sig")
    return tmp_path


@pytest.mark.parametrize("folder", [".", "data"])
def test_train_takes_a_project(project, folder, caplog):
    corpus = _read(project / folder, None, None, None, 0)
    assert corpus.language == "fr"
    assert {(e.intent, e.text, str(e.origin)) for e in corpus.train} == {
        ("voler", "vol pour Lyon", "nlu.yml:5"),
        ("voler", "vol pour Brest", "nlu.yml:5"),
        ("voler", "pars", "chat.yaml:6"),
        ("saluer", "salut", "chat.yaml:4"),
    }
    assert caplog.messages == []


def test_the_configured_language_is_a_default(project):
    assert read_domain(project / "data" / "more" / "chat.yaml", size=1).language == "fr"
    assert read_domain(project, size=1, language="en").language == "en"
    (project / "config.yml").write_text("language: de\n")
    with pytest.raises(InputError, match=r"config\.yml:1: unknown language 'de'"):
        read_domain(project)


def test_what_is_left_out_is_named(project, caplog):
    (project / "data" / "old.md").write_text("## intent:greet\n- hi\n")
    (project / "data" / "pays.yml").write_text("nlu:\n- lookup: pays\n  examples: [Mali]\n")
    read_domain(project, size=1)
    assert "old.md is left out" in caplog.messages[0]
    assert caplog.messages[1].endswith("left out: pays")


def test_a_mistake_names_its_own_file(project):
    (project / "data" / "more" / "bad.yml").write_text("nlu:\n- intent: a\n  examples: ['[b](c']\n")
    with pytest.raises(InputError, match=r"bad\.yml:3: "):
        read_domain(project)


@pytest.mark.parametrize(
    ("path", "advice"),
    [("data/lookups/villes.yml", "project's folder"), ("data/lookups", "an intent's examples")],
)
def test_lookups_alone_are_no_domain(project, path, advice):
    with pytest.raises(InputError, match=advice):
        read_domain(project / path)


def test_a_corpus_with_a_slot_table_is_no_project(tmp_path):
    (tmp_path / "slots.yaml").write_text("slots:\n  nlu: {type: date}\n")
    assert not is_domain(tmp_path)
