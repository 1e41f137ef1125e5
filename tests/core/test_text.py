from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slu_stream.corpus import Example, spans_of, tags_of
from slu_stream.frames import Hypothesis
from slu_stream.labels import Span
from slu_stream.languages import LANGUAGES, speak, tokenise
from slu_stream.training.samples import spoken_sample


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Boston?", "boston"),
        ("7:30pm", "seven thirty p m"),
        ("7:30 P.M.", "seven thirty p m"),
        ("i 'd", "i'd"),
        ("I’d", "i'd"),
        ("St. Louis", "saint louis"),
        ("main st", "main street"),
        ("7 am and I am late", "seven a m and i am late"),
        ("$1,200.50", "one thousand two hundred dollars fifty"),
        ("$5k", "five thousand dollars"),
        ("£1.5bn", "one point five billion pounds"),
        ("$1 million", "one million dollars"),
        ("a 5k run", "a five k run"),
        ("the 22nd", "the twenty second"),
        ("D.C. dc", "d c d c"),
        ("ap57", "a p fifty seven"),
        ("007", "zero zero seven"),
        ("<unk> [noise] - ?", ""),
    ],
)
def test_english_spoken_form(written, said):
    assert tokenise(written, "en") == said.split()


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("L’hôtel", "l' hôtel"),
        ("l' ho\u0302tel", "l' hôtel"),
        ("aujourd' hui", "aujourd'hui"),
        ("21h30", "vingt et une heures trente"),
        ("99", "quatre vingt dix neuf"),
        ("quatre-vingt-dix-neuf", "quatre vingt dix neuf"),
        ("le 1er", "le premier"),
        ("5k€", "cinq mille euros"),
        ("2M€", "deux millions d' euros"),
        ("12,50€", "douze euros cinquante"),
    ],
)
def test_french_spoken_form(written, said):
    assert tokenise(written, "fr") == said.split()


def test_training_sees_each_reading_and_tags_follow():
    example = Example("1", Hypothesis.from_text("flight 811 please").words, (Span("number", 1, 2),))
    rng = Random(0)
    samples = [spoken_sample(example, "en", rng) for _ in range(60)]
    assert {sample.phrase(sample.spans[0]) for sample in samples} == {
        "eight hundred eleven",
        "eight hundred and eleven",
        "eight eleven",
        "eight one one",
    }


@given(
    st.lists(st.text(max_size=12) | st.from_regex(r"[0-9$:.,'a-z€-]{1,25}", fullmatch=True)),
    st.sampled_from(LANGUAGES),
)
def test_any_words_give_ordered_nonempty_tokens(words, lang):
    tokens, owners = speak(words, lang)
    assert len(tokens) == len(owners)
    assert owners == sorted(owners) and set(owners) <= set(range(len(words)))
    assert all(token.split() == [token] for token in tokens)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "word", ["9" * 5000, "1" + "0" * 400, "$" + "1" * 50 + ".5", "1," * 300 + "000", "٣٤"]
)
def test_absurd_numbers_are_still_read(word, lang):
    assert tokenise(word, lang)


@given(st.lists(st.sampled_from(["O", "B-a", "I-a", "B-b", "I-b"]), max_size=12))
def test_spans_survive_being_written_as_tags(tags):
    spans = spans_of(tags)
    assert spans_of(tags_of(spans, len(tags))) == spans
