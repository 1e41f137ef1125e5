from dataclasses import replace

import pytest

from slu_stream.corpus import Example
from slu_stream.errors import SluError
from slu_stream.frames import Concept, Word
from slu_stream.labels import Span
from slu_stream.scoring import carry_over, score, word_errors
from slu_stream.scoring.alignment import Edits
from tests.scoring.builders import example, frame


def one(reference, found, lang="en"):
    return score([example(reference)], [frame(found)], lang)


def test_rates_are_pooled_and_insertions_on_empty_turns_count():
    references = [example("[a](x) [b](y) [c](z) [d](w)"), example("hello", id="2")]
    result = score(references, [frame("[a](x) [b](q) [c](z) d"), frame("[hello](x)", id="2")])
    assert result.concept_edits == Edits(hits=2, substitutions=1, deletions=1, insertions=1)
    assert (result.cer, result.slot_f1, result.frame_accuracy, result.wer) == (0.75, 0.5, 0, 0)


def test_a_missing_frame_is_deletions_and_never_right():
    references = [
        example("to [boston](city)", "fly"),
        example("to [denver](city)", "fly", "2"),
        example("", id="3"),
    ]
    result = score(references, [frame("to [denver](city)", "fly", "2")])
    assert result.missing == ["1", "3"]
    assert (result.cer, result.wer, result.intent_accuracy, result.frame_accuracy) == (0.5, 0.5, 0.5, 0.5)


@pytest.mark.parametrize(
    ("references", "frames", "message"),
    [("1", "2", "'2' is not in the reference"), ("1", "11", "more than one"), ("11", "", "more than once")],
)
def test_unknown_and_repeated_ids_are_errors(references, frames, message):
    with pytest.raises(SluError, match=message):
        score([example("a", id=id) for id in references], [frame("a", id=id) for id in frames])


def test_rates_with_nothing_to_divide_by_are_none():
    result = one("", "")
    assert (result.cer, result.cver, result.slot_f1, result.intent_accuracy, result.wer) == (None,) * 5
    assert result.frame_accuracy == 1
    assert one("hello", "[hello](x)").concept_edits == Edits(insertions=1)
    assert score([], []).frame_accuracy is None


@pytest.mark.parametrize(
    ("found", "strict", "lenient"), [("a#b", 1, 1), ("b", 0, 1), ("b#c", 0, 0), (None, 0, 0)]
)
def test_strict_and_lenient_intents(found, strict, lenient):
    result = score([example("x", "a#b")], [frame("x", found)])
    assert (result.intent_accuracy, result.lenient_intent_accuracy, result.frame_accuracy) == (
        strict,
        lenient,
        strict,
    )


def test_status_and_withdrawal_do_not_hide_a_concept():
    found = frame("[boston](city) no [denver](city)")
    found = replace(found, status="no_match", withdrawn=found.concepts[:1], concepts=found.concepts[1:])
    assert score([example("[boston](city) no [denver](city)")], [found]).frame_accuracy == 1


def test_on_the_same_words_the_place_counts():
    result = one("[boston](city) to boston", "boston to [boston](city)")
    assert (result.cver, result.slot_f1, result.frame_accuracy) == (0, 0, 0)


@pytest.mark.parametrize(
    ("reference", "heard"),
    [
        ("to [St. Louis?](city)", "uh to [saint louis](city)"),
        ("flight [811](number)", "flight [eight eleven](number)"),
        ("flight [eight one one](number)", "flight [811](number)"),
        ("at [7:30pm](time)", "at [seven thirty p m](time)"),
        ("to [bwi](airport)", "to [b w i](airport)"),
    ],
)
def test_on_other_words_the_spoken_form_counts(reference, heard):
    result = one(reference, heard)
    assert (result.cver, result.slot_f1, result.frame_accuracy) == (0, 1, 1)


def test_f1_sees_one_tag_for_a_word_that_holds_two_concepts():
    concepts = (Concept("airline", "ua270", "ua", (0, 1)), Concept("number", "ua270", 270, (0, 1)))
    result = score([example("[ua270](airline)")], [replace(frame("ua270"), concepts=concepts)])
    assert (result.slot_f1, result.concept_edits, result.frame_accuracy) == (1, Edits(1, insertions=1), 0)


def test_a_misheard_value_passes_cer_and_nothing_else():
    result = one("to [boston](city)", "to [austin](city)")
    assert (result.cer, result.cver, result.slot_f1, result.frame_accuracy, result.wer) == (0, 1, 0, 0, 0.5)


def test_without_corpus_values_cver_ignores_the_systems_own():
    result = one("to [boston](city)", "to [boston](city=denver)")
    assert (result.cver, result.cver_basis) == (0, "text")


@pytest.mark.parametrize(
    ("given", "value", "cver"),
    [
        ("1", 1, 0),
        ("41.5", 41.50, 0),
        ("Réservation", "réservation", 0),
        ({"amount": 4, "currency": "GBP"}, {"currency": "GBP", "amount": 4.0}, 0),
        ("1", 2, 1),
        ("1", None, 1),
        ("null", None, 1),
        ("1", True, 1),
        ("007", "7", 1),
    ],
)
def test_corpus_values_are_compared(given, value, cver):
    reference = Example("1", (Word("une"),), (Span("n", 0, 1, given),))
    found = replace(frame("une"), concepts=(Concept("n", "une", value, (0, 1)),))
    result = score([reference], [found], "fr")
    assert (result.cer, result.cver, result.cver_basis) == (0, cver, "values")


def test_null_does_not_match_null():
    result = one("[une](n=1) [des](n) [ici](lieu)", "[une](n=1) [des](n) [ici](lieu)", "fr")
    assert (result.value_edits, result.cver_basis) == (Edits(hits=2, substitutions=1), "values and text")


def test_labels_without_words_match_in_any_order():
    labels = [Example("1", (), (Span("drink", 0, 0, "latte"), Span("size", 0, 0, "tall")), "order")]
    right = score(labels, [frame("a [small](size=tall) [latte](drink=latte)", "order")])
    assert (right.cer, right.cver, right.slot_f1, right.frame_accuracy, right.wer) == (0, 0, 1, 1, None)
    extra = score(labels, [frame("[soy](milk=soy) [big](size=large) [latte](drink=latte)", "order")])
    assert (extra.cer, extra.value_edits, extra.frame_accuracy) == (0.5, Edits(1, 1, 0, 1), 0)


@pytest.mark.parametrize(
    ("said", "heard", "wrong"),
    [
        ("to [bwi](a) today", "to [b w i](a) today", ""),
        ("at [5 p m](t) please", "at [five pm](t) please", ""),
        ("[i 'd](x) like [230](n)", "[i'd](x) like [two thirty](n)", ""),
        ("to [newark](c) on friday", "to [new york](c) on friday", "new york"),
        ("to [san jose](c)", "uh to [san uh jose](c) um", "uh uh um"),
        ("to [denver](c) on [monday](d)", "[tender](c) on", "tender"),
        ("[boston](c) [denver](c)", "[austin](c) [denver](c)", "austin"),
        ("to [boston](c)", "", ""),
    ],
)
def test_spans_are_carried_onto_what_was_heard(said, heard, wrong):
    expected = example(heard, "fly")
    assert carry_over(example(said, "fly"), expected.words, "en") == expected
    errors = word_errors(example(said), expected.words, "en")
    assert [word.word for word, error in zip(expected.words, errors, strict=True) if error] == wrong.split()
