"""A bare hour has two readings until the sentence, the slot's range or the intent settles it."""

import pytest

from slu_stream.labels import Span
from slu_stream.slots import Slot
from slu_stream.training.inventory import usual_hours
from slu_stream.training.samples import Sample
from slu_stream.understanding.hours import clock_times


def times_of(meaning):
    """Each time's value, or the set of its readings while it has several."""
    return [set(f.readings) if f.readings else f.value for f in meaning.concepts if clock_times(f.value)]


SIX = {"06:00", "18:00"}
ENGLISH = [
    ("at [six](at) in the [morning](period)", ["06:00"]),
    ("at [nine](at) in the evening", ["21:00"]),
    ("[tomorrow morning](day) at [six](at)", ["06:00"]),
    ("[tomorrow](day) evening at [half past eight](at)", ["20:30"]),
    ("[tonight](day) a table for [four](guests) people at [eight](at)", ["20:00"]),
    ("at [eight](at) tonight", ["20:00"]),
    ("this morning wake me at [six](at)", ["06:00"]),
    ("every morning at [six](at)", ["06:00"]),
    ("at [six](at) a m", ["06:00"]),
    ("at [eleven](at) at night", ["23:00"]),
    ("at [six](at) in the [evening](period) no [morning](period)", ["06:00"]),
    ("at [six](at) in the morning no [five](at)", ["05:00"]),
    ("at [seven pm](at) sorry [eight](at)", ["20:00"]),
    ("at [six](leave.time) in the morning or [seven](leave.time) in the evening", ["06:00", "19:00"]),
    ("from [eleven](leave.time) to [one](leave.end) in the afternoon", ["11:00", "13:00"]),
    ("from [nine am](at) to [eight](leave.end)", ["09:00", {"08:00", "20:00"}]),
    ("at [three](open)", ["15:00"]),
    ("at [lunchtime](meal)", ["12:30"]),
    ("at [six](at)", [SIX]),
    ("good morning wake me at [six](at)", [SIX]),
    ("i am up at [six](at)", [SIX]),
    ("at [six](at) for my evening class", [SIX]),
    ("for [one](nights) night at [six](at)", [SIX]),
    ("every morning and every evening at [six](at)", [SIX]),
    ("remind me [tonight](day) to get up at [six](at)", [SIX]),
    ("[tonight](day) i want to eat at [six](at)", ["18:00"]),
    ("a cab [tonight](day) to the station at [six](at)", ["18:00"]),
    ("go [tonight](day) to [boston](to.city) at [six](at)", ["18:00"]),
    ("[tonight](day) at [two](open)", [{"02:00", "14:00"}]),
    ("[tomorrow morning](day) at [twelve](open)", ["12:00"]),
    ("at [six](at) not in the morning", [SIX]),
    ("at [six](at) in the morning no in the evening", [SIX]),
    ("[tomorrow morning](day) no [friday](day) at [six](at)", [SIX]),
    ("leave [monday morning](day) and return at [six](at)", [SIX]),
    ("from [monday morning](day) to [friday](sometime) at [six](at)", [SIX]),
    ("[tomorrow morning](day) at [twelve](at)", [{"00:00", "12:00"}]),
    ("[tonight](day) at [two](at)", [{"02:00", "14:00"}]),
]
FRENCH = [
    ("[demain](day) [matin](period) à [six heures](at)", ["06:00"]),
    ("[demain matin](day) à [six heures](at)", ["06:00"]),
    ("[ce soir](day) à [huit heures](at)", ["20:00"]),
    ("à [huit heures](at) ce soir", ["20:00"]),
    ("à [neuf heures](at) du soir", ["21:00"]),
    ("à [six heures](at) de l'après-midi", ["18:00"]),
    ("[demain](day) après-midi à [cinq heures](at)", ["17:00"]),
    ("à [six heures](at)", [SIX]),
    ("rappelle-moi [ce soir](day) de me lever à [six heures](at)", [SIX]),
    ("bonne soirée et réveille-moi à [six heures](at)", [SIX]),
]


@pytest.mark.parametrize(
    ("lang", "marked", "times"), [("en", *case) for case in ENGLISH] + [("fr", *case) for case in FRENCH]
)
def test_what_settles_an_hour(mean, lang, marked, times):
    assert times_of(mean(marked, lang)) == times


def test_a_period_settles_a_range(mean):
    [_, window] = mean("[tomorrow morning](day) [before six](window)").concepts
    assert (window.value, window.readings) == ({"start": None, "end": "06:00"}, ())


def test_a_slots_range_does_not_overrule_the_period_that_was_said(mean):
    meaning = mean("[tonight](day) at [nine](open)")
    assert (meaning.concepts[1].value, meaning.doubts) == (None, ["invalid_value:open"])


def test_the_intents_usual_hours_come_last(mean):
    assert times_of(mean("at [six](at)", usual=[18])) == ["18:00"]
    assert times_of(mean("at [six](at)", usual=[17])) == [SIX]
    assert times_of(mean("at [six](at) in the morning", usual=[18])) == ["06:00"]
    assert times_of(mean("at [six](at) not in the evening", usual=[18])) == [SIX]


def test_an_hour_is_usual_only_on_much_and_one_sided_evidence():
    counts = {"three p m": 30, "four p m": 5, "six p m": 30, "six a m": 4, "seven": 50}
    samples = [
        Sample(said.split(), [Span("at", 0, len(said.split()))], "meet")
        for said, count in counts.items()
        for _ in range(count)
    ]
    assert usual_hours(samples, {"at": Slot("time")}, "en") == {"meet": [15]}
