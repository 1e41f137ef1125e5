"""Periods, open ends, lengths and holidays."""

from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slu_stream.slots import Slot
from slu_stream.values import parse, resolve

NOW = datetime(2027, 1, 5, 9)  # a Tuesday

# "start..end" is a range, and a date without its year is in 2027.
CASES = {
    ("en", "range"): {
        "from 2014 to 2018": "2014-01-01..2018-12-31", "2014-2018": "2014-01-01..2018-12-31",
        "between two thousand and nine and two thousand twelve": "2009-01-01..2012-12-31",
        "from 1500 to 1700": "15:00..17:00", "nineteen thirty to twenty thirty": "19:30..20:30",
        "before 2021": "..2020-12-31", "after 1990": "1991-01-01..", "2020 or later": "2020-01-01..",
        "since two thousand and nine": "2009-01-01..", "from 2030 onwards": "2030-01-01..",
        "after march": "04-01..", "until march": "..03-31", "before march": "..02-28", "by june": "..06-30",
        "since october": "2026-10-01..", "since monday": "01-04..", "since last week": "2026-12-28..",
        "after friday": "01-09..", "before friday": "..01-07", "on or before friday": "..01-08",
        "from next week": "01-11..", "from last week": "2026-12-28..01-03", "starting in may": "05-01..",
        "friday at the latest": "..01-08", "before the end of march": "..03-31", "after next week": "01-18..",
        "just after march": None, "only until march": None, "monday and friday": None,
        "between monday and friday": "01-11..01-15", "mon-fri": "01-11..01-15",
        "december 19-20": "12-19..12-20", "Jan-Feb 2030": "2030-01-01..2030-02-28",
        "november to february 2030": "2029-11-01..2030-02-28", "friday to may 5": "01-08..05-05",
        "from 2020 to the start of may": "2020-01-01..05-01", "christmas to new year": "12-25..2028-01-01",
        "the end of the month": "01-16..01-31", "early march": "03-01..03-15", "mid-march": "03-10..03-20",
        "the beginning of next week": "01-11..01-13", "late 2030": "2030-09-01..2030-12-31",
        "the rest of the week": "01-05..01-10", "the rest of march": None, "later this year": None,
        "the coming week": "01-11..01-17", "the coming weekend": "01-09..01-10",
        "the week after next": "01-18..01-24", "the week after christmas": None,
        "the week of the 20th": "01-18..01-24", "week 2": "01-11..01-17", "week 60": None,
        "the first week of april": "03-29..04-04", "the last weekend in may": "05-29..05-30",
        "the first three days of may": "05-01..05-03", "the second half of the year": "07-01..12-31",
        "next quarter": "04-01..06-30", "Q3 2020": "2020-07-01..2020-09-30",
        "the last two quarters": "2026-07-01..2026-12-31", "the 1990s": "1990-01-01..1999-12-31",
        "the eighties": "1980-01-01..1989-12-31", "the last three days": "01-02..01-05",
        "within two weeks": "01-05..01-19", "in the next two days": "01-05..01-07",
        "the past 48 hours": "01-03..01-05", "next week on": "01-11..", "the week of friday": "01-04..01-10",
        "the last week of 2019": "2019-12-23..2019-12-29",
        "the last six hours": "03:00..09:00", "the next hour": "09:00..10:00", "last minute": None,
        "from friday for three nights": "01-08..01-11", "three days starting friday": "01-08..01-10",
        "for a month from may first": "05-01..05-31", "from 11 pm for 90 minutes": "23:00..00:30",
    },
    ("fr", "range"): {
        "de deux mille dix à deux mille dix-huit": "2010-01-01..2018-12-31", "avant 2021": "..2020-12-31",
        "après mars": "04-01..", "depuis octobre": "2026-10-01..", "jusqu'en mars": "..03-31",
        "à partir de la semaine prochaine": "01-11..", "dès demain": "01-06..", "avant le 15": "..01-14",
        "à partir du vingt et un mai": "05-21..", "entre le 3 et le 5": "02-03..02-05",
        "après 22h": "22:00..", "d'ici vendredi": "..01-08", "d'ici trois jours": "01-05..01-08",
        "depuis trois jours": "01-02..01-05", "après-demain": None, "vendredi au plus tard": "..01-08",
        "fin mai": "05-16..05-31", "début du mois prochain": "02-01..02-15", "mi-juin": "06-10..06-20",
        "la dernière semaine du mois de mai": "05-24..05-30", "la semaine du 20": "01-18..01-24",
        "la semaine 2": "01-11..01-17", "le premier semestre 2030": "2030-01-01..2030-06-30",
        "les années 80": "1980-01-01..1989-12-31", "des trois prochains jours": "01-06..01-08",
        "les deux dernières heures": "07:00..09:00", "à partir de vendredi pour trois nuits": "01-08..01-11",
        "pendant deux heures à partir de 14h": "14:00..16:00",
    },
    ("en", "date"): {
        "next week on thursday": "01-14", "in three days on friday": "01-08", "in two days on friday": None,
        "this upcoming sunday": "01-10", "this coming tuesday": "01-12", "since monday": "01-04",
        "this past monday": "01-04", "last monday": "2026-12-28", "friday at five": None,
        "three days starting monday": None, "the saturday before christmas": "12-18",
        "the week of monday": None, "early tomorrow morning": "01-06",
        "thanksgiving": "11-25", "last thanksgiving": "2026-11-26", "black friday 2030": "2030-11-29",
        "memorial day": "05-31", "St. Patrick's Day": "03-17", "good friday": "03-26",
        "easter next year": "2028-04-16", "the day after easter": "03-29", "may twenty for": None,
    },
    ("fr", "date"): {
        "dans quatre ans": "2031-01-05", "noël prochain": "12-25", "pâques dernier": "2026-04-05",
        "l'ascension": "05-06", "le lundi de pentecôte": "05-17",
        "pendant trois jours à partir de lundi": None,
        "le samedi avant noël": "12-18", "depuis lundi": "01-04", "mardi qui vient": "01-12",
    },
    ("en", "date_or_range"): {"until friday": "..01-08", "from friday": "01-08", "after two days": "01-07"},
    ("en", "when"): {
        "in 2015": "2015-01-01..2015-12-31", "2014": "2014-01-01..2014-12-31", "by 5 pm": "..17:00",
        "in ten seconds": 10,
    },
    ("fr", "when"): {"après vingt-deux heures": "22:00..", "le cinq": "01-05", "après-midi": "afternoon"},
}  # fmt: skip


def short(value):
    if isinstance(value, dict):
        return "..".join(short(end) or "" for end in value.values())
    return value.removeprefix("2027-") if isinstance(value, str) else value


@pytest.mark.parametrize(("lang", "kind"), CASES)
def test_values(lang, kind):
    cases = CASES[lang, kind]
    assert {text: short(parse(kind, text, lang, NOW)) for text in cases} == cases


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("after twenty fifteen", ["2016-01-01..", "20:15.."]),
        ("3/5/2027 to 25/5/2027", ["05-03..05-25", "03-05..05-25"]),
        ("from this month", ["01-01..01-31", "01-01.."]),
    ],
)
def test_a_range_lists_each_reading(text, readings):
    assert [short(reading) for reading in resolve(Slot("range"), text, now=NOW).readings] == readings


@pytest.mark.parametrize(
    "day", ["1954-04-18", "1981-04-19", "2008-03-23", "2024-03-31", "2038-04-25", "2285-03-22"]
)
def test_easter(day):
    assert parse("date", f"easter {day[:4]}") == day


@given(st.datetimes(datetime(1990, 1, 1), datetime(2090, 1, 1)))
def test_before_and_after_meet_the_period_between_them(now):
    for text in ("next week", "may", "last quarter", "the second week of june", "2040"):
        before, inside, after = (parse("range", word + text, now=now) for word in ("before ", "", "after "))
        assert date.fromisoformat(before["end"]) + timedelta(1) == date.fromisoformat(inside["start"])
        assert date.fromisoformat(after["start"]) - timedelta(1) == date.fromisoformat(inside["end"])


@given(st.integers(1950, 2090), st.integers(1, 52))
def test_numbered_weeks_are_iso_weeks(year, week):
    start = parse("range", f"week {week} of {year}")["start"]
    assert start == date.fromisocalendar(year, week, 1).isoformat()
