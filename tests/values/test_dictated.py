"""Spellings, codes, digits and dates of birth, as callers read them out."""

import re
from datetime import datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slu_stream.errors import SluError
from slu_stream.languages import language
from slu_stream.slots import Slot
from slu_stream.values import parse, resolve, say
from slu_stream.values.dictation import dictate
from slu_stream.values.patterns import Pattern

NOW = datetime(2027, 1, 4, 9)
POSTCODE = "[A-Z]{1,2}[0-9][A-Z0-9]? ?[0-9][A-Z]{2}"
ZIP, BIRTH = Slot("digits", length=(5,)), Slot("date", prefer="past", full=True, region="US")


@pytest.mark.parametrize(
    ("lang", "text", "value"),
    [
        ("en", "W-O-O-D", "WOOD"),
        ("en", "WOOD", "WOOD"),
        ("en", "w double oh d", "WOOD"),
        ("en", "h a double l", "HALL"),
        ("en", "h a two l's", "HALL"),
        ("en", "B as in boy, A, K for king, E, R", "BAKER"),
        ("en", "n as in nine x as in x ray o as in oscar", "NXO"),
        ("en", "whiskey oscar oscar delta", "WOOD"),
        ("en", "Miller, M I double L E R", "MILLER"),
        ("en", "shawn that's s e a n", "SEAN"),
        ("en", "m i l l e r miller", "MILLER"),
        ("en", "Mike, M I K E", "MIKE"),
        ("en", "mike i k e", "MIKE"),
        ("en", "o apostrophe b r i e n", "OBRIEN"),
        ("en", "s m i t no s m y t h", "SMYTH"),
        ("en", "wood", None),
        ("en", "operator a b c", None),
        ("en", "not m a t", None),
        ("en", "i see", None),
        ("en", "why", None),
        ("en", "victor", None),
        ("en", "a b three", None),
        ("fr", "d u p o n t", "DUPONT"),
        ("fr", "Vallet, V A deux L E T", "VALLET"),
        ("fr", "Dupond, ça s'écrit D U P O N D comme Daniel", "DUPOND"),
        ("fr", "r e accent aigu m i grec", "REMY"),
        ("fr", "double v a g", "WAG"),
    ],
)
def test_letters(lang, text, value):
    assert parse("letters", text, lang) == value


@pytest.mark.parametrize(
    ("slot", "text", "readings"),
    [
        (ZIP, "one five two one sorry three one seven", ("15317",)),
        (ZIP, "one five two one three no four", ("15214",)),
        (ZIP, "one five two no wait uh i mean one six two one three", ("16213",)),
        (ZIP, "one five two one sorry one five three", ()),
        (Slot("digits"), "one two three four sorry one two four three five six", ("124356",)),
        (Slot("digits"), "one two three four no five", ("1235", "5")),
        (Slot("letters"), "d as in boy a t", ("BAT", "DAT")),
        (Slot("code", pattern=POSTCODE), "oh x one two a b", ("OX12AB",)),
        (Slot("code", pattern=POSTCODE), "m one o a oh", ("M10AO",)),
        (Slot("code", pattern=POSTCODE), "m one a a a", ()),
        (Slot("digits", min=100, max=500), "six oh one", ()),
        (Slot("digits", length=(7, 10)), "268-4418", ("2684418",)),
    ],
)
def test_the_shape_settles_what_the_words_leave_open(slot, text, readings):
    found = resolve(slot, text)
    assert (found.readings, found.toss_up) == (readings, len(readings) > 1)


def test_a_french_correction():
    assert resolve(ZIP, "soixante quinze zéro douze, pardon, treize", "fr").value == "75013"


def test_a_length_parts_french_pairs():
    said = "zéro quatre vingt deux treize quinze seize"
    assert resolve(Slot("digits", length=(10,)), said, "fr").readings == ("0422131516",)


@pytest.mark.parametrize(
    ("slot", "text", "incomplete"),
    [
        (ZIP, "one five two", True),
        (ZIP, "one five two one three four", False),
        (Slot("digits", min=10_000_000, max=99_999_999), "four four seven", True),
        (Slot("code", pattern=POSTCODE), "s w one", True),
        (Slot("code", pattern=POSTCODE), "one s w", False),
        (BIRTH, "june ninth", True),
        (BIRTH, "yesterday", True),
        (BIRTH, "two thirty sixty", False),
    ],
)
def test_a_beginning_is_told_from_a_mistake(slot, text, incomplete):
    found = resolve(slot, text, now=NOW)
    assert (found.impossible, found.incomplete) == (True, incomplete)


@pytest.mark.parametrize(
    ("lang", "text", "value"),
    [
        ("en-US", "six twenty six sixty three", "1963-06-26"),
        ("en-US", "six three sixty eight", "1968-06-03"),
        ("en-GB", "six three sixty eight", "1968-03-06"),
        ("en-GB", "6/3/1968", "1968-03-06"),
        ("en-US", "oh six oh three nineteen sixty eight", "1968-06-03"),
        ("en-US", "zero six two six one nine six three", "1963-06-26"),
        ("en-US", "five twenty two thousand one", "2001-05-20"),
        ("en-US", "one one twenty oh five", "2005-01-01"),
        ("en-US", "six slash two slash ninety", "1990-06-02"),
        ("en-US", "twelve twenty five twenty seven", "1927-12-25"),
        ("en-GB", "the third of the fifth ninety", "1990-05-03"),
        ("en", "july four seventy six", "1976-07-04"),
        ("en", "may second oh five", "2005-05-02"),
        ("en", "december nineteen sixty", None),
        ("en", "six thirty", None),
        ("fr", "douze zéro trois quatre-vingt-cinq", "1985-03-12"),
        ("fr", "douze zéro trois mille neuf cent soixante", "1960-03-12"),
    ],
)
def test_dates_said_as_numbers(lang, text, value):
    assert parse("date", text, lang, NOW, "past") == value


def test_without_a_region_the_order_stays_open():
    found = resolve(Slot("date", prefer="past"), "six three sixty eight", now=NOW)
    assert found.toss_up and set(found.readings) == {"1968-06-03", "1968-03-06"}


@pytest.mark.parametrize("lang", ["en", "fr"])
@given(st.text("ABDEILNOSUVWXY", min_size=2, max_size=12), st.integers(0, 99))
def test_any_spelling_comes_back(lang, value, seed):
    assert parse("letters", " ".join(dictate(value, language(lang), Random(seed))), lang) == value


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    "slot", [ZIP, BIRTH, Slot("code", pattern=POSTCODE), Slot("digits", min=10, max=999)]
)
def test_what_is_said_has_the_shape(slot, lang):
    rng = Random(0)
    said = [" ".join(say(slot, lang, rng)) for _ in range(200)]
    assert [text for text in said if not resolve(slot, text, lang, NOW).readings] == []


@pytest.mark.parametrize("text", [r"(AB|A)*B+\d?", r"^[^B]{2,3}(1|B.)?$", r"(A?B*)+1", r"\w(A+)?1"])
@given(st.text("AB1", max_size=6))
def test_a_pattern_agrees_with_pythons(text, value):
    pattern = Pattern(text)
    assert pattern.fits(value) == bool(re.fullmatch(text, value))
    assert not pattern.fits(value) or all(pattern.may_grow(value[:end]) for end in range(len(value)))


@pytest.mark.parametrize("text", ["[A-", r"(A)\1", "(?=A)B", "É+", "(A{999}){999}"])
def test_a_pattern_that_cannot_be_used_is_reported(text):
    with pytest.raises(SluError, match="pattern"):
        Pattern(text)
