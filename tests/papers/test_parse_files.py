import pytest
from hypothesis import given
from hypothesis import strategies as st

from slu_stream.errors import InputError
from slu_stream.taggers.syntax.conllu import write_conllu
from slu_stream.taggers.syntax.contractions import split
from slu_stream.taggers.syntax.rows import ROOT, Row, Written, align, depths, fold
from slu_stream.taggers.syntax.sources import find_source
from slu_stream.taggers.syntax.trees import project


def conllu(*lines):
    """Lines of "id form lemma pos head relation"."""
    columns = [line.split() for line in lines]
    return "".join("\t".join([*row[:4], "_", "_", *row[4:], "_", "_"]) + "\n" for row in columns)


def source(tmp_path, text, name="parses.conllu", lang="en"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return find_source(str(tmp_path / name), lang)


def shown(tree, tokens, node=-1):
    node %= len(tree.labels)
    children = [shown(tree, tokens, child) for child, parent in enumerate(tree.parents) if parent == node]
    return f"({tree.labels[node]} {tokens[node] if node < len(tokens) else ' '.join(children)})"


PORT = conllu(
    "1 Près près ADV 0 root",
    "2-3 du _ _ _ _",
    "2 de de ADP 4 case",
    "3 le le DET 4 det",
    "4 port port NOUN 1 obl",
    "4.1 est être AUX _ _",
    "5 . . PUNCT 1 punct",
)


@pytest.mark.parametrize(
    "saved", [PORT, "\ufeff# text = Près du port.\r\n" + PORT.replace("\n", "\r\n") + "\r\n"]
)
def test_a_french_contraction_is_one_row(tmp_path, saved):
    assert source(tmp_path, saved, lang="fr").rows([["près", "du", "port"]]) == [
        (
            Row("près", "près", "ADV", ROOT, "root"),
            Row("du", "de+le", "ADP+DET", 2, "case"),
            Row("port", "port", "NOUN", 0, "obl"),
        )
    ]


def test_clitics_are_joined_and_numbers_spread(tmp_path):
    text = conllu(
        "1 I I PRON 3 nsubj", "2 'd would AUX 3 aux", "3 take take VERB 0 root", "4 21 21 NUM 3 obj"
    )
    assert source(tmp_path, text).rows([["i'd", "take", "twenty", "one"]])[0] == (
        Row("i'd", "i+would", "PRON+AUX", 1, "nsubj"),
        Row("take", "take", "VERB", ROOT, "root"),
        Row("twenty", "twenty", "NUM", 1, "obj"),
        Row("one", "one", "NUM", 2, "flat"),
    )


def test_written_rows_read_back(tmp_path, treebank):
    write_conllu(tmp_path / "bank.conllu", treebank)
    assert (
        find_source(str(tmp_path), "en").rows([[row.form for row in rows] for rows in treebank]) == treebank
    )


@st.composite
def written_trees(draw):
    forms = draw(st.lists(st.sampled_from(["go", "i", "'d", "21", ",", "7:30pm", "st", "am"]), min_size=1))
    order = draw(st.permutations(range(len(forms))))
    heads = {word: order[draw(st.integers(0, at - 1))] if at else ROOT for at, word in enumerate(order)}
    kinds = st.sampled_from(["nsubj", "case", "mark", "obj"])
    return [Row(form, form, "NOUN", heads[index], draw(kinds)) for index, form in enumerate(forms)]


@given(written_trees())
def test_any_tree_stays_one_tree_over_spoken_tokens(words):
    tokens, said = align([Written(word.form) for word in words], "en")
    rows = fold(words, tokens, said)
    assert [row.form for row in rows] == tokens
    assert depths([row.head for row in rows]).count(0) == bool(tokens)
    tree = project(rows)
    assert all(parent > node and parent >= len(tokens) for node, parent in enumerate(tree.parents[:-1]))
    assert set(tree.parents[:-1]) == set(range(len(tokens), len(tree.labels))) or not tokens


def test_projected_phrases(treebank):
    tokens = [row.form for row in treebank[0]]
    assert shown(project(treebank[0]), tokens) == (
        "(ROOT (VP (VERB find) (NP (NOUN flights) "
        "(PP (ADP from) (NP (PROPN boston))) (PP (ADP to) (NP (PROPN denver))))))"
    )


def test_official_parsers_get_syntactic_words():
    assert split(["i'd", "say", "don't", "o'clock"], "en")[0] == ["i", "'d", "say", "do", "n't", "o'clock"]
    assert split(["aux", "des", "auquel"], "fr") == (
        ["à", "les", "des", "à", "lequel"],
        [[0, 1], [2], [3, 4]],
    )


def test_penn_trees_lose_traces_punctuation_and_functions(tmp_path):
    text = """( (S (NP-SBJ (PRP I))
                   (VP (MD 'd) (VP (VB take) (NP (CD 21)) (S (NP (-NONE- *-1))))) (. .)) )
              (ROOT (INTJ (UH Hello) (-LRB- -LRB-)))"""
    tokens = ["i'd", "take", "twenty", "one"]
    first, second = source(tmp_path, text, "trees.mrg").trees([tokens, ["hello"]])
    assert (
        shown(first, tokens) == "(ROOT (S (NP (PRP+MD i'd)) (VP (VP (VB take) (NP (CD twenty) (CD one))))))"
    )
    assert shown(second, ["hello"]) == "(ROOT (INTJ (UH hello)))"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.conllu", "1 go go VERB\n", r"a.conllu:1: CoNLL-U has 10 tab-separated columns, not 1"),
        ("a.conllu", conllu("1 a a X 0 root", "3 b b X 1 obj"), r":2: expected word 2, not '3'"),
        ("a.conllu", conllu("1 a a X _ _"), r":1: the governor must be a word's number"),
        ("a.conllu", conllu("1 a a X 5 obj"), r":1: .* a word that it does not have"),
        ("a.conllu", "\n" + conllu("1 a a X 2 obj", "2 b b X 1 obj"), r":2: .* cycle"),
        ("a.conllu", "près".encode("latin-1"), "not UTF-8"),
        ("a.conllu", "", "holds no parsed sentence"),
        ("a.mrg", "(S (NN a))\n(S (NN b)", r"a.mrg:2: .* never closed"),
        ("a.mrg", "(S (NN a)))", r":1: a tree must start with a phrase"),
        ("a.mrg", "\nplain words", r":2: expected a bracket"),
    ],
)
def test_a_fault_names_its_place(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        source(tmp_path, text, name)


def test_a_sentence_without_a_parse_is_named(tmp_path):
    with pytest.raises(InputError, match="no parse of 'loin du port'"):
        source(tmp_path, PORT, lang="fr").trees([["loin", "du", "port"]])


def test_brackets_cannot_give_dependencies(tmp_path):
    with pytest.raises(InputError, match="use CoNLL-U"):
        source(tmp_path, "(S (NN a))", "a.mrg").rows([["a"]])
