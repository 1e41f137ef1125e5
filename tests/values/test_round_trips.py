"""Values that num2words or the tokeniser put into words, and the rules' own spoken forms, all read back."""

import json
from datetime import date, datetime
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from slu_stream.languages import LANGUAGES, language, readings, tokenise
from slu_stream.slots import Slot
from slu_stream.values import SAID_AT, parse, resolve, say, types

BUILT_IN = types()
MONTHS = {
    "en": "January February March April May June July August September October November December",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
}
in_each_language = pytest.mark.parametrize("lang", LANGUAGES)


def spoken(text, lang):
    return " ".join(tokenise(text, lang))


@in_each_language
def test_every_small_number_and_ordinal(lang):
    for number in range(1, 1200):
        assert parse("number", num2words(number, lang=lang), lang) == number
        assert parse("ordinal", num2words(number, lang=lang, to="ordinal"), lang) == number


@in_each_language
@given(number=st.integers(-(10**12) + 1, 10**12 - 1))
@settings(max_examples=300)
def test_large_numbers(lang, number):
    assert parse("number", num2words(number, lang=lang), lang) == parse("number", str(number), lang) == number


@given(st.integers(100, 9999))
def test_each_english_reading_of_a_number(number):
    assert {parse("number", " ".join(way)) for way in readings(str(number), "en")} == {number}


@in_each_language
@given(day=st.dates(date(1900, 1, 1), date(2099, 12, 31)))
@settings(max_examples=300)
def test_dates(lang, day):
    month = MONTHS[lang].split()[day.month - 1]
    nth = num2words(day.day, to="ordinal_num")
    texts = {
        "en": [
            f"{month} {nth}, {day.year}",
            f"{day:%A} the {nth} of {month} {day.year}",
            f"{day.day} {month} {day.year}",
        ],
        "fr": [f"le {day.day} {month} {day.year}"],
    }[lang]
    for text in [*texts, *(spoken(text, lang) for text in texts), day.isoformat(), f"{day:%d/%m/%Y}"]:
        assert parse("date", text, lang) == day.isoformat(), text


@given(
    now=st.datetimes(datetime(1990, 1, 1), datetime(2090, 1, 1)),
    wanted=st.dates(date(2000, 1, 1), date(2000, 12, 31)),
)
def test_a_date_without_its_year_is_the_nearest_in_the_preferred_direction(now, wanted):
    for prefer, sign in (("future", 1), ("past", -1)):
        found = date.fromisoformat(parse("date", f"{wanted:%B} {wanted.day}", now=now, prefer=prefer))
        assert (found.month, found.day) == (wanted.month, wanted.day)
        assert (
            0 <= (found - now.date()).days * sign <= (1461 if (wanted.month, wanted.day) == (2, 29) else 365)
        )


@in_each_language
def test_every_minute_of_the_day(lang):
    for hour in range(24):
        for minute in range(60):
            value = f"{hour:02}:{minute:02}"
            text = (
                f"{hour % 12 or 12}:{minute:02}{'ap'[hour // 12]}m" if lang == "en" else f"{hour}h{minute:02}"
            )
            assert parse("time", text, lang) == value
            assert value in resolve(Slot("time"), spoken(text, lang), lang).readings


@in_each_language
@given(cents=st.integers(100, 10**7))
def test_money(lang, cents):
    text = f"€{cents / 100:,.2f}" if lang == "en" else f"{cents / 100:.2f}€".replace(".", ",")
    for form in (text, spoken(text, lang)):
        assert parse("money", form, lang) == {"amount": cents / 100, "currency": "EUR"}


@in_each_language
@given(digits=st.text("0123456789", min_size=1, max_size=16))
def test_digits(lang, digits):
    said = " ".join(num2words(int(digit), lang=lang) for digit in digits)
    assert parse("digits", said, lang) == parse("digits", digits, lang) == digits


@in_each_language
@pytest.mark.parametrize(
    "slot",
    [
        *map(Slot, BUILT_IN),
        Slot("date", prefer="past"),
        Slot("number", min=1, max=12),
        Slot("number", min=-20, max=45),
        Slot("number", min=0.25, max=0.75),
        Slot("number", min=50000),
        Slot("ordinal", min=2, max=9),
        Slot("money", min=20, max=500),
        Slot("duration", max=3600),
        Slot("time", min=8.5, max=10),
    ],
    ids=lambda slot: "-".join(map(str, slot.to_dict().values())),
)
def test_whatever_is_said_is_in_spoken_form_and_reads_back(lang, slot):
    rng = Random(0)
    now = SAID_AT.replace(year=SAID_AT.year + 1) if slot.prefer == "past" else SAID_AT
    for _ in range(300):
        text = " ".join(say(slot, lang, rng))
        assert spoken(text, lang) == text
        assert resolve(slot, text, lang, now).readings, text


@cache
def pieces(lang):
    words = language(lang).values
    tables = (words.numbers, *words.topics.values())
    known = sorted(
        {phrase for table in tables for phrases in table.values() for phrase in phrases.split("|")}
    )
    return known, st.one_of(st.sampled_from(known), st.text("0123456789:/.,-h$€٣²", min_size=1, max_size=10))


@in_each_language
def test_each_known_phrase_gives_json_or_none(lang):
    for phrase in pieces(lang)[0]:
        json.dumps([parse(kind, phrase, lang, SAID_AT) for kind in BUILT_IN], allow_nan=False)


@in_each_language
@given(data=st.data())
@settings(max_examples=200)
def test_any_mix_of_known_phrases_gives_json_or_none(lang, data):
    text = " ".join(data.draw(st.lists(pieces(lang)[1], max_size=5)))
    json.dumps([parse(kind, text, lang, SAID_AT) for kind in BUILT_IN], allow_nan=False)
