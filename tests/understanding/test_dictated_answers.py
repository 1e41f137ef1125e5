"""Answers that are read out a symbol at a time."""

import pytest


def values(meaning):
    return [fill.value for fill in meaning.concepts], list(meaning.doubts)


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ("zip", "yeah it's one five two one, sorry, three one seven please", "15317"),
        ("spelling", "that would be w o o d thank you", "WOOD"),
        ("spelling", "my name is miller m i double l e r", "MILLER"),
        ("surname", "wood", "Wood"),
        ("surname", "w double o d", "Wood"),
        ("surname", "smith, that's s m i t h", "Smith"),
        ("surname", "o apostrophe n e i l", "O'Neil"),
        ("agreed", "uh huh", True),
    ],
)
def test_an_answer(answer, slot, text, value):
    assert values(answer(slot, text)) == ([value], [])


@pytest.mark.parametrize("text", ["s m y t h", "a d a m s", "smith s m y t h e"])
def test_a_spelling_is_not_bent_to_a_listed_name(answer, text):
    assert values(answer("surname", text)) == ([None], ["unknown_value:surname"])


def test_a_callers_own_name_may_be_spelled(answer):
    assert values(answer("surname", "s m y t h", values={"surname": ["Smyth"]})) == (["Smyth"], [])


def test_a_wrong_length_is_doubted(answer):
    assert values(answer("zip", "one five two one")) == ([None], ["incomplete_value:zip"])
    assert values(answer("zip", "one five two one three four")) == ([None], ["invalid_value:zip"])


def test_starting_over_withdraws_the_first_try(answer):
    meaning = answer("zip", "one five two no one six two one three")
    assert values(meaning) == (["16213"], [])
    assert [(fill.text, fill.reason) for fill in meaning.withdrawn] == [("one five two", "corrected")]


def test_a_correction_joins_two_mentions(mean):
    assert values(mean("my zip is [one five two one](zip) sorry [three one seven](zip)")) == (["15317"], [])
