"""Words and written forms, and the value that each has. None is as much a result as any other."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from slu_stream.domain import read_slots
from slu_stream.errors import SluError
from slu_stream.slots import Slot
from slu_stream.values import parse, register, resolve, say, types

NOW = datetime(2027, 1, 5, 9)  # a Tuesday


def money(amount, currency):
    return {"amount": amount, "currency": currency}


def span(start, end):
    return {"start": start, "end": end}


ENGLISH = {
    "number": {
        "twenty-one": 21, "a hundred and five": 105, "fifteen hundred": 1500, "eight eleven": 811,
        "one oh six": 106, "1,200": 1200, "-3.5": -3.5, ".5": 0.5, "minus four": -4, "two and a half": 2.5,
        "three point one four": 3.14, "point five": 0.5, "1.5 million": 1500000,
        "one point five million": 1500000,
        "half a million": 500000, "two dozen": 24, "a dozen": 12, "half a dozen": 6, "a couple of": 2,
        "for two nights": 2, "three pizzas": 3, "party of six": 6, "four of us": 4, "zero": 0, "2.": 2,
        "two or three": None, "more than two": None, "hundreds": None, "two three": None,
        "two to three": None, "two adults and a child": None, "twenty fife": None, "one way": None, "": None,
        "3-4": None, "1/2": None, "two adults two children": None, "twenty by thirty": None, "5k": 5000,
        "two people twenty nights": None, "for hundred": None, "twenty to": None, "a hundred and for": None,
        "for twenty": 20, "for a hundred": 100, "double two": None, "two double rooms": 2, "dozens": None,
        "3 dozens": 36, "seven hundredths": 0.07, "six and a quarter": 6.25, "two thirds": 0.666666666666667,
        "a hundred and three quarters": 100.75, "one hundred and a half": 100.5, "twenty fifth": None,
        "a quarter of a million": 250000, "one over eight": 0.125, "three out of five": None,
        "five lakh": 500000, "k": None,
    },
    "ordinal": {"twenty-first": 21, "the 3rd": 3, "the second one": 2, "hundredth": 100, "last": None},
    "digits": {
        "oh double five nine": "0559", "0900": "0900", "zero zero seven": "007", "triple oh one": "0001",
        "twenty one forty two": "2142", "one eight hundred five five five": "1800555", "555-0123": "5550123",
        "+44 20 7946 0958": "+442079460958", "(555) 010-9999": "5550109999", "12-34-56": "123456",
        "five banana": None, "double": None, "a five": None, "nine nine nine oh": "9990",
        "five for six": None, "for five six": None,
    },
    "code": {
        "a b one two": "AB12", "AB12CD": "AB12CD", "ab12": "AB12", "x ray seven zulu": "X7Z",
        "b as in boy double seven": "B77", "double l three": "LL3", "one oh one": "101", "QX": "QX",
        "BA-2490": "BA2490", "hello there": None, "k o four": "KO4",
    },
    "date": {
        "today": "2027-01-05", "tomorrow's": "2027-01-06", "the day after tomorrow": "2027-01-07",
        "on Friday": "2027-01-08", "tuesday": "2027-01-12", "this tuesday": "2027-01-05",
        "next friday": "2027-01-15", "last friday": "2027-01-01", "friday next week": "2027-01-15",
        "a week on friday": "2027-01-15", "a week from today": "2027-01-12",
        "monday in two weeks": "2027-01-18",
        "in three days": "2027-01-08", "two months ago": "2026-11-05", "in a fortnight": "2027-01-19",
        "the 3rd": "2027-02-03", "march twenty first": "2027-03-21", "21st of Mar": "2027-03-21",
        "january second": "2028-01-02", "february twenty ninth": "2028-02-29",
        "friday the 13th": "2027-08-13", "may twenty two thousand ten": "2010-05-20",
        "may twenty twenty twenty one": "2021-05-20",
        "May 20, 2031": "2031-05-20", "2027-03-04": "2027-03-04", "25/12/2027": "2027-12-25",
        "12/25/27": "2027-12-25", "christmas eve": "2027-12-24", "new year's day": "2028-01-01",
        "the first friday of next month": "2027-02-05", "the end of the month": "2027-01-31",
        "friday january eighth": "2027-01-08", "tomorrow morning": "2027-01-06", "25-Dec-2027": "2027-12-25",
        "two days before christmas": "2027-12-23", "the friday after next": "2027-01-15",
        "february thirtieth": None, "29 february 2027": None, "the thirty second": None, "13/13/2027": None,
        "monday january eighth": None, "next week": None, "march": None, "before friday": None,
        "monday or tuesday": None, "every monday": None, "on a friday": "2027-01-08", "two fridays": None,
        "on mondays": None, "twelve months": None, "the 12th of the month": "2027-01-12",
        "in 99999999 years": None, "may 2027": None, "may twenty twenty": None, "two days": None,
        "monday tuesday": None,
    },
    "time": {
        "7:30pm": "19:30", "seven thirty p m": "19:30", "five p. m.": "17:00", "838 am": "08:38",
        "1700": "17:00", "0900": "09:00", "oh nine hundred": "09:00", "1200 hours": "12:00",
        "12 noon": "12:00", "12 am": "00:00",
        "12:15 pm": "12:15", "midnight": "00:00", "quarter to midnight": "23:45", "half past noon": "12:30",
        "quarter to one pm": "12:45", "ten past six in the evening": "18:10", "two at night": "02:00",
        "eight tonight": "20:00", "7.45 am": "07:45", "nine oh five am": "09:05", "half seven pm": "19:30",
        "twenty five to eight in the morning": "07:35", "in half an hour": "09:30", "two hours ago": "07:00",
        "now": "09:00", "0 45 p.m.": "12:45", "24:00": "00:00", "17:30:00": "17:30",
        "five minutes to midnight": "23:55",
        "25:00": None, "7:75": None, "fifteen am": None, "two hours": None, "after five": None,
        "morning": None,
        "in three days": None, "five or six": None, "three to five pm": None, "a": None,
        "seven thirty five pm": "19:35", "nine five pm": "21:05", "four five pm": None,
        "ten minutes until seven pm": "18:50", "ten until seven pm": None, "in ten seconds": None,
    },
    "duration": {
        "ten minutes": 600, "an hour and a half": 5400, "two and a half hours": 9000, "half an hour": 1800,
        "a quarter of an hour": 900, "three quarters of an hour": 2700, "1 hour 20": 4800, "1h30": 5400,
        "3 hours and 10 minutes": 11400, "one second": 1, "twenty second": 20, "for three nights": 259200,
        "1.5 hrs": 5400, "a few minutes": None, "ten": None, "two hours ago": None,
        "two to three hours": None, "twenty for hours": None, "one and a quarter hours": 4500,
        "two hours and three quarters": 9900, "a third of an hour": 1200,
    },
    "range": {
        "from monday to friday": span("2027-01-11", "2027-01-15"),
        "the third to the fifth of may": span("2027-05-03", "2027-05-05"),
        "May 3-5": span("2027-05-03", "2027-05-05"), "3-5 May": span("2027-05-03", "2027-05-05"),
        "december 30 until january 2": span("2027-12-30", "2028-01-02"),
        "3 may to 5 june 2029": span("2029-05-03", "2029-06-05"),
        "between today and friday": span("2027-01-05", "2027-01-08"),
        "nine to five": span("09:00", "17:00"), "9-11am": span("09:00", "11:00"),
        "between three and four p m": span("15:00", "16:00"), "ten pm to two": span("22:00", "02:00"),
        "after 5 pm": span("17:00", None), "no later than friday": span(None, "2027-01-08"),
        "next week": span("2027-01-11", "2027-01-17"), "this weekend": span("2027-01-09", "2027-01-10"),
        "february": span("2027-02-01", "2027-02-28"), "last year": span("2026-01-01", "2026-12-31"),
        "the next three days": span("2027-01-06", "2027-01-08"),
        "2027-05-05 to 2027-05-03": None, "friday": None,
        "may fifth to may third": None,
    },
    "money": {
        "$41.50": money(41.5, "USD"), "10£": money(10, "GBP"), "forty one pounds fifty": money(41.5, "GBP"),
        "a hundred bucks": money(100, "USD"), "two dollars and five cents": money(2.05, "USD"),
        "fifty pence": money(0.5, "GBP"), "99 cents": money(0.99, None), "800": money(800, None),
        "€1,200": money(1200, "EUR"), "$2 million": money(2000000, "USD"), "five grand": money(5000, None),
        "25 dollars": money(25, "USD"), "twelve": money(12, None), "USD 30": money(30, "USD"),
        "under ten dollars": None, "five dollars six euros": None, "dollars": None, "$5 euros": None,
        "for hundred dollars": None, "twenty for dollars": None,
        "a hundred and fifty cents": money(1.5, None),
        "$5k": money(5000, "USD"), "£1.5m": money(1500000, "GBP"), "ten mexican pesos": money(10, "MXN"),
    },
    "percent": {"fifty percent": 50, "12.5%": 12.5, "to twenty": 20, "by half": 50, "a bit": None},
    "yes_no": {
        "yes please": True, "that's right": True, "no problem": True, "of course not": False,
        "No, thanks.": False, "that's not right": False, "not sure": None, "yes no": None, "maybe": None,
        "i don't know": None,
    },
    "weekday": {"Friday's": "friday", "on mondays": "monday", "weekday": None},
    "month": {"in Sept": "september", "may": "may"},
    "day_of_month": {"twenty seventh": 27, "twenty two": 22, "thirty second": None},
    "year": {"1991": 1991, "nineteen oh five": 1905, "two thousand and nine": 2009, "next year": 2028},
    "period_of_day": {"mornings": "morning", "late afternoon": "late afternoon", "at night": "night"},
    "when": {"five pm": "17:00", "friday": "2027-01-08", "ten minutes": 600,
    "1990": span("1990-01-01", "1990-12-31")},
}  # fmt: skip

FRENCH = {
    "number": {
        "quatre-vingt-dix-neuf": 99, "quatre vingt dix neuf": 99, "soixante et onze": 71, "septante-deux": 72,
        "nonante et un": 91, "huitante": 80, "onze cents": 1100, "deux cent mille": 200000, "1 200": 1200,
        "trois virgule cinq": 3.5, "12,5": 12.5, "pour deux nuits": 2, "une chambre": 1, "moins trois": -3,
        "deux chambres doubles": 2, "une douzaine": 12,
        "deux millions et demi": 2500000, "plus de deux": None, "au moins deux": None,
        "moins de deux": None, "deux ou trois": None, "deux à trois": None, "une dizaine": None,
        "de vingt à trente": None, "six centièmes": 0.06, "trois et un cinquième": 3.2, "deux ans": 2,
        "un demi-million": 500000, "trois quarts": 0.75, "des millions": None, "des douzaines": None,
        "cinquante cents": None,
    },
    "ordinal": {"première": 1, "vingt et unième": 21, "2e": 2, "1er": 1, "dix-septième": 17},
    "digits": {
        "zéro six douze trente-quatre quatre-vingt-dix soixante et onze": "0612349071",
        "06 12 34 56 78": "0612345678", "06.12.34.56.78": "0612345678", "deux fois cinq un": "551",
    },
    "code": {"a b douze": "AB12", "double v i grec trois": "WY3", "b comme bernard deux": "B2"},
    "date": {
        "aujourd’hui": "2027-01-05", "d'aujourd'hui": "2027-01-05", "après-demain": "2027-01-07",
        "vendredi prochain": "2027-01-08", "lundi dernier": "2027-01-04", "le 1er mai": "2027-05-01",
        "à partir du quinze aout": "2027-08-15", "le sept mars deux mille trente": "2030-03-07",
        "jeudi de la semaine prochaine": "2027-01-14", "dans trois jours": "2027-01-08",
        "il y a une semaine": "2026-12-29", "vendredi en huit": "2027-01-15", "03/05/2027": "2027-05-03",
        "le trois du mois de juin": "2027-06-03", "le trente février": None,
        "le douze du mois": "2027-01-12", "le douze du mois prochain": "2027-02-12", "douze mois": None,
        "avant lundi": None,
    },
    "time": {
        "midi moins le quart": "11:45", "minuit et demi": "00:30", "dix-sept heures trente": "17:30",
        "huit heures et quart du soir": "20:15", "vingt et une heures": "21:00", "5h30": "05:30",
        "17h": "17:00", "17 h 05": "17:05", "trois heures de l'après-midi": "15:00",
        "vingt heures moins dix": "19:50", "dans un quart d'heure": "09:15", "midi dix": "12:10",
        "vingt-cinq heures": None, "après cinq heures": None, "d'ici 17h": None,
    },
    "duration": {
        "une heure et demie": 5400, "une demi-heure": 1800, "trois quarts d'heure": 2700,
        "deux heures dix": 7800, "pendant dix secondes": 10, "deux ans": 63072000,
        "une heure et quart": 4500,
    },
    "range": {
        "du 3 au 5 mai": span("2027-05-03", "2027-05-05"),
        "du trente au deux mai": span("2027-04-30", "2027-05-02"),
        "du douze au quinze": span("2027-01-12", "2027-01-15"), "de 9h à 17h": span("09:00", "17:00"),
        "entre quinze et seize heures": span("15:00", "16:00"),
        "du vingt et un au trente et un mai": span("2027-05-21", "2027-05-31"),
        "entre vingt et une heures et minuit": span("21:00", "00:00"),
        "la semaine prochaine": span("2027-01-11", "2027-01-17"),
    },
    "money": {
        "12,50 €": money(12.5, "EUR"), "douze euros cinquante": money(12.5, "EUR"),
        "pour cent euros": money(100, "EUR"), "1 200,50€": money(1200.5, "EUR"), "moins de cent euros": None,
        "un million d'euros": money(1000000, "EUR"), "cinquante cents": money(0.5, None),
        "50 cents": money(0.5, None), "2 cents": money(0.02, None), "deux cents": money(200, None),
        "trois euros vingt cents": money(3.2, "EUR"), "mille deux cents": money(1200, None),
        "trois euros cinq cents": money(3.05, "EUR"), "de cent euros": money(100, "EUR"),
        "5k€": money(5000, "EUR"),
    },
    "percent": {"à vingt pour cent": 20, "cent pour cent": 100, "de moitié": 50},
    "yes_no": {"oui d'accord": True, "non merci": False, "pas du tout": False, "peut-être": None},
    "weekday": {"le vendredi": "friday"},
    "period_of_day": {"cet après-midi": "afternoon", "en fin de matinée": "late morning"},
}  # fmt: skip


@pytest.mark.parametrize(
    ("lang", "kind"), [*(("en", kind) for kind in ENGLISH), *(("fr", kind) for kind in FRENCH)]
)
def test_values(lang, kind):
    cases = {"en": ENGLISH, "fr": FRENCH}[lang][kind]
    assert {text: parse(kind, text, lang, NOW) for text in cases} == cases


@pytest.mark.parametrize(
    ("kind", "text", "readings"),
    [
        ("time", "at seven", ("07:00", "19:00")),
        ("time", "three thirty", ("15:30", "03:30")),
        ("time", "quarter to one", ("12:45", "00:45")),
        ("time", "07:00", ("07:00",)),
        ("time", "zero hundred", ("00:00",)),
        ("time", "ten to twelve pm", ("11:50", "23:50")),
        ("range", "between november and february", (span("2027-11-01", "2028-02-29"),)),
        ("date", "9/3/2019", ("2019-03-09", "2019-09-03")),
        ("date", "next friday", ("2027-01-15", "2027-01-08")),
        ("date", "next monday", ("2027-01-11",)),
        ("money", "twelve fifty", (money(12.5, None), money(1250, None))),
    ],
)
def test_ambiguous_words_list_each_reading(kind, text, readings):
    assert resolve(Slot(kind), text, now=NOW).readings == readings


def test_french_hundreds_that_may_be_cents():
    assert resolve(Slot("money"), "quinze cents", "fr").readings == (money(1500, None), money(0.15, None))


def test_french_pairs_that_part_in_two_ways():
    assert resolve(Slot("digits"), "trente quatre vingt deux", "fr").readings == ("3082", "3422")
    assert resolve(Slot("digits"), "douze quatre vingt deux", "fr").readings == ("1282",)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("friday", "2027-01-01"),
        ("the 20th", "2026-12-20"),
        ("march 3", "2026-03-03"),
        ("3/5/45", "1945-05-03"),
    ],
)
def test_a_slot_may_prefer_the_past(text, value):
    assert parse("date", text, now=NOW, prefer="past") == value


def test_without_a_clock_only_absolute_values_resolve():
    assert parse("date", "3 may 2020") == "2020-05-03"
    assert resolve(Slot("date"), "tomorrow")[:3] == ((), False, True)
    assert resolve(Slot("date"), "february thirtieth")[:3] == ((), True, False)


def test_a_wait_across_a_change_of_the_clocks():
    night = datetime(2027, 3, 28, 1, 30, tzinfo=ZoneInfo("Europe/Paris"))
    assert parse("time", "in one hour", now=night) == "03:30"


def test_a_value_outside_the_range_is_impossible():
    assert resolve(Slot("number", min=1, max=12), "twelve").value == 12
    assert resolve(Slot("number", min=1, max=12), "thirteen")[:3] == ((), True, False)
    assert resolve(Slot("money", max=100), "$101").impossible


@pytest.mark.parametrize(
    ("bounds", "text", "readings"),
    [
        ("min: 8, max: 17.5", "at three", ("15:00",)),
        ("min: 8, max: 17.5", "at nine", ("09:00",)),
        ("min: 8, max: 17.5", "half past five", ("17:30",)),
        ("min: 8, max: 17.5", "nine pm", ()),
        ("min: 08:20, max: '21:00'", "eight twenty", ("08:20", "20:20")),
        ("min: 08:20, max: '21:00'", "eight", ("20:00",)),
        ("min: 17, max: 24", "twelve", ("00:00",)),
        ("min: 22, max: 26:00", "one thirty", ("01:30",)),
        ("max: 11", "six", ("06:00",)),
    ],
)
def test_a_range_of_hours_settles_a_bare_hour(tmp_path, bounds, text, readings):
    (path := tmp_path / "slots.yaml").write_text(f"slots: {{at: {{type: time, {bounds}}}}}")
    assert resolve(read_slots(path, ["at"])["at"], text)[:3] == (readings, not readings, False)


def test_a_registered_type_parses_and_speaks():
    register(
        "floor", lambda text, lang, now: {"ground floor": 0}.get(text), lambda slot, lang, rng: "Ground floor"
    )
    assert "floor" in types()
    assert parse("floor", "ground floor") == 0
    assert say(Slot("floor"), "en", None) == ["ground", "floor"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: parse("colour", "red"), "unknown slot type 'colour'.*register"),
        (lambda: parse("number", "eins", "de"), "unknown language 'de'"),
        (lambda: parse("date", "friday", prefer="soon"), "prefer must be"),
        (lambda: register("date", print), "built-in"),
    ],
)
def test_mistakes_get_one_clear_line(call, message):
    with pytest.raises(SluError, match=message):
        call()
