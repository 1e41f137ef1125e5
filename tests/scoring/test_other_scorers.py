"""Our figures against seqeval's, jiwer's and NIST sclite's."""

import re
import shutil
import subprocess
from random import Random

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import f1_score, precision_score, recall_score

from slu_stream.corpus import Example, spans_of
from slu_stream.frames import Word
from slu_stream.labels import Span
from slu_stream.scoring import carry_over, score
from slu_stream.scoring.alignment import Edits
from tests.scoring.builders import as_frame

TAGS = st.sampled_from(["O", "O", "B-a", "I-a", "B-b", "I-b"])
WORDS = ["to", "from", "boston", "denver", "friday", "night"]
SENTENCES = st.lists(st.sampled_from(WORDS), max_size=8)


def each_word_a_concept(id, words):
    spans = tuple(Span(word, index, index + 1) for index, word in enumerate(words))
    return Example(str(id), tuple(map(Word, words)), spans)


def score_sequences(pairs):
    references = [each_word_a_concept(id, said) for id, (said, _) in enumerate(pairs)]
    return score(
        references, [as_frame(each_word_a_concept(id, heard)) for id, (_, heard) in enumerate(pairs)]
    )


@given(st.lists(st.lists(st.tuples(TAGS, TAGS), min_size=1, max_size=8), max_size=5))
def test_f1_is_seqevals(sentences):
    sides = [[["B-a"], *([pair[side] for pair in pairs] for pairs in sentences)] for side in (0, 1)]
    references, found = (
        [Example(str(id), (Word("7:30pm"),) * len(tags), spans_of(tags)) for id, tags in enumerate(side)]
        for side in sides
    )
    result = score(references, map(as_frame, found))
    assert result.slot_f1 == pytest.approx(f1_score(*sides))
    assert result.rate("slot_precision") == pytest.approx(precision_score(*sides))
    assert result.rate("slot_recall") == pytest.approx(recall_score(*sides))


@given(st.lists(st.tuples(SENTENCES, SENTENCES), max_size=5))
def test_wer_and_cer_are_jiwers(pairs):
    pairs = [(["to"], ["to"]), *pairs]
    theirs = jiwer.process_words(*([" ".join(pair[side]) for pair in pairs] for side in (0, 1)))
    result = score_sequences(pairs)
    assert result.wer == result.cer == pytest.approx(theirs.wer)
    edits = Edits(theirs.hits, theirs.substitutions, theirs.deletions, theirs.insertions)
    assert result.word_edits == result.concept_edits == edits


@given(st.lists(st.tuples(st.sampled_from([*WORDS, "7pm", "'d", "?"]), TAGS), max_size=8), SENTENCES)
def test_carried_spans_are_ordered_and_apart(tagged, heard):
    said = Example("1", tuple(Word(word) for word, _ in tagged), spans_of([tag for _, tag in tagged]))
    carried = carry_over(said, tuple(map(Word, heard)), "en")
    assert spans_of(carried.tags) == carried.spans


@pytest.fixture
def sclite(tmp_path):
    program = ["sclite"] if shutil.which("sclite") else ["sctk", "sclite"]
    if not shutil.which(program[0]):
        pytest.skip("needs NIST sclite (Debian's sctk)")

    def edits_of_each(pairs):
        for side, name in enumerate(("ref", "hyp")):
            lines = (f"{' '.join(pair[side])} (s_{id:04})\n" for id, pair in enumerate(pairs))
            (tmp_path / name).write_text("".join(lines))
        arguments = ["-r", "ref", "trn", "-h", "hyp", "trn", "-i", "spu_id", "-o", "pralign", "stdout"]
        done = subprocess.run(
            [*program, *arguments], cwd=tmp_path, capture_output=True, text=True, check=True
        )
        return [Edits(*map(int, row.split())) for row in re.findall(r"\(#C #S #D #I\) (.*)", done.stdout)]

    return edits_of_each


def test_errors_are_sclites_on_realistic_mistakes(sclite):
    rng = Random(0)
    names = [f"concept{letter}" for letter in "abcdefghijklmnopqrst"]

    def damaged(name):
        return rng.choices([[name], [], [rng.choice(names)], [name, rng.choice(names)]], [85, 5, 5, 5])[0]

    references = [rng.choices(names, k=rng.randrange(8)) for _ in range(300)]
    pairs = [(said, [heard for name in said for heard in damaged(name)]) for said in references]
    ours = [Edits.of(turn.names) for turn in score_sequences(pairs).turns]
    assert [(e.reference, e.errors) for e in ours] == [(e.reference, e.errors) for e in sclite(pairs)]
    assert sum(edits.errors for edits in ours) > 100


def test_sclites_weights_can_cost_an_extra_error(sclite):
    """It charges 4 for a substitution and 3 for a deletion or an insertion, so 3 + 3 of those beat 5."""
    pairs = [(list("abcde"), list("xyzab"))]
    assert score_sequences(pairs).concept_edits == Edits(substitutions=5)
    assert sclite(pairs) == [Edits(hits=2, deletions=3, insertions=3)]
