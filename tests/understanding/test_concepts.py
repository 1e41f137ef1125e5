from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slu_stream.errors import SluError
from slu_stream.frames import Word
from slu_stream.labels import Mention
from slu_stream.languages import LANGUAGES, language, speak, tokenise
from slu_stream.slots import Slot
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Utterance
from slu_stream.understanding.pipeline import interpret
from slu_stream.understanding.resolver import Resolver
from slu_stream.understanding.words import callers_values


def values_of(concepts):
    return [concept.value for concept in concepts]


def test_a_concept_points_into_the_words_as_written(mean):
    [city, time] = mean("to [Boston](to.city) at [7:30pm](at) please").concepts
    assert (city.text, city.value, city.span) == ("Boston", "boston", (1, 2))
    assert (time.text, time.value, time.span) == ("7:30pm", "19:30", (3, 4))


def test_two_concepts_may_share_a_word(resolvers):
    utterance = Utterance([Word("boston-denver")], *speak(["boston-denver"], "en"), "en")
    prediction = Prediction([Mention("from.city", 0, 1, 1.0), Mention("to.city", 1, 2, 1.0)], None, 1, 1)
    concepts = interpret(utterance, prediction, resolvers["en"]).concepts
    assert [(c.value, c.span) for c in concepts] == [("boston", (0, 1)), ("denver", (0, 1))]


@pytest.mark.parametrize(
    ("marked", "value", "doubts"),
    [
        ("[february thirtieth](day)", None, ("invalid_value:day",)),
        ("[february thirtieth](sometime)", None, ("invalid_value:sometime",)),
        ("[fifty](guests)", None, ("invalid_value:guests",)),
        ("[soon](day)", None, ("unknown_value:day",)),
        ("[soon](sometime)", None, ()),
        ("[houston](to.city)", None, ("unknown_value:to.city",)),
        ("[dalas](to.city)", "dallas", ()),
        ("[Smyth](name)", "smyth", ()),
        ("[St. Paul](undeclared)", "saint paul", ()),
        ("[0900](pin)", "0900", ()),
        ("[9/3/2027](day)", "2027-03-09", ("ambiguous_value:day",)),
        ("[25/3/2027](day)", "2027-03-25", ()),
    ],
)
def test_values_and_their_doubts(mean, marked, value, doubts):
    meaning = mean(marked)
    assert (values_of(meaning.concepts), tuple(meaning.doubts)) == ([value], doubts)


@pytest.mark.parametrize(
    ("marked", "lang", "day"),
    [
        ("last [friday](day)", "en", "2027-01-01"),
        ("[friday](day) next week", "en", "2027-01-15"),
        ("[friday](day) last time", "en", "2027-01-08"),
        ("the day after [tomorrow](day)", "en", "2027-01-06"),
        ("[vendredi](day) dernier", "fr", "2027-01-01"),
        ("[vendredi](day) de la semaine prochaine", "fr", "2027-01-15"),
        ("après [demain](day)", "fr", "2027-01-06"),
    ],
)
def test_a_date_takes_in_the_untagged_words_that_shift_it(mean, marked, lang, day):
    assert values_of(mean(marked, lang).concepts) == [day]


def test_a_bare_hour_has_two_readings(mean):
    assert mean("at [seven](at)").concepts[0].readings == ("07:00", "19:00")


def test_relative_values_follow_the_clock_and_its_zone(mean):
    late = datetime(2027, 1, 4, 23, 30, tzinfo=UTC)
    for now, day in [
        (late, "2027-01-05"),
        (late.astimezone(ZoneInfo("Asia/Tokyo")), "2027-01-06"),
        (None, None),
    ]:
        meaning = mean("[tomorrow](day)", now=now)
        assert (values_of(meaning.concepts), meaning.doubts, meaning.fills[0].dated) == ([day], [], True)
    assert not mean("[3 may 2027](day)").fills[0].dated


def test_changing_a_value_leaves_later_frames_alone(mean):
    mean("[$5](price)").concepts[0].value["amount"] = 500
    assert mean("[$5](price)").concepts[0].value["amount"] == 5


@pytest.mark.parametrize(
    ("marked", "wholes"),
    [
        ("[june](go.month) [third](go.day)", ["2027-06-03"]),
        ("the [third](go.day) of [june](go.month) [1991](go.year)", ["1991-06-03"]),
        ("[friday](go.weekday) of [next](go.next) week", ["2027-01-15"]),
        ("[july](go.month) [seventh](go.day) or [eighth](go.day)", ["2027-07-07", "2027-07-08"]),
        ("[june](go.month) [third](go.day) no [fourth](go.day)", ["2027-06-04"]),
        ("[tomorrow](go.today) [evening](leave.period) at [eight](leave.time)", ["2027-01-05", "20:00"]),
        ("[seven](leave.time) to [nine](leave.end) in the [evening](leave.period)",
         [{"start": "19:00", "end": "21:00"}]),
        ("in [june](go.month) in the [morning](leave.period)", []),
        ("[morning](leave.period) flights before [noon](leave.time)", ["12:00"]),
        ("[afternoon](leave.period) flights after [11 am](leave.time)", ["11:00"]),
    ],
)  # fmt: skip
def test_parts_come_out_joined(mean, marked, wholes):
    meaning = mean(marked)
    assert values_of(meaning.joined) == wholes
    assert not any(doubt.startswith("invalid") for doubt in meaning.doubts)


def test_a_period_of_the_day_settles_the_hour_itself(mean):
    meaning = mean("at [seven](leave.time) or [eight](leave.time) in the [evening](leave.period)")
    assert values_of(meaning.concepts) == ["19:00", "20:00", "evening"]
    assert not any(concept.readings for concept in meaning.concepts)


def test_parts_that_make_no_date_are_a_doubt(mean):
    meaning = mean("on [february](go.month) [thirtieth](go.day)")
    [whole] = meaning.joined
    assert (whole.name, whole.text, whole.span, whole.value) == ("go", "february thirtieth", (1, 3), None)
    assert meaning.doubts == ["invalid_value:go"]


def test_a_repair_inside_one_tagged_span(mean):
    meaning = mean("to [boston no denver](to.city)")
    assert (values_of(meaning.concepts), values_of(meaning.withdrawn)) == (["denver"], ["boston"])


@pytest.mark.parametrize(("text", "doubts"), [("without", []), ("no", ["maybe_negated:extra"])])
def test_a_pause_does_not_undo_a_negation(mean, text, doubts):
    meaning = mean(f"latte {text} [sugar](extra)", pause_before=2)
    assert (meaning.concepts, meaning.doubts) == ([], doubts)


@pytest.mark.parametrize(
    ("slot", "text", "values"),
    [
        ("guests", "two", [2]),
        ("guests", "there are four of us", [4]),
        ("guests", "oh just one please", [1]),
        ("guests", "we are a party of six", [6]),
        ("guests", "two no three", [3]),
        ("guests", "not two, three", [3]),
        ("guests", "fifty", [None]),
        ("guests", "i want a latte", []),
        ("nights", "for two nights", [2]),
        ("guests", "two adults", [2]),
        ("guests", "never mind", []),
        ("guests", "", []),
        ("to.city", "uh boston please", ["boston"]),
        ("to.city", "no, to denver", ["denver"]),
        ("to.city", "what flights leave boston", []),
        ("to.city", "from boston to denver", []),
        ("agreed", "no", [False]),
        ("agreed", "no thanks", [False]),
        ("agreed", "yes that's right", [True]),
        ("agreed", "i don't know", []),
        ("name", "it's smith", ["smith"]),
        ("name", "my name is van der berg", ["van der berg"]),
        ("name", "what time does the pool close", []),
        ("name", "what", []),
        ("name", "no", []),
        ("day", "i think next monday", ["2027-01-11"]),
        ("at", "at 7:30pm", ["19:30"]),
        ("day", "on 25/12/2027", ["2027-12-25"]),
        ("pin", "it's oh double five nine", ["0559"]),
        ("extra", "milk and sugar", ["milk", "sugar"]),
        ("extra", "no sugar", []),
        ("size", "the large one", ["large"]),
    ],
)
def test_bare_answers(answer, slot, text, values):
    assert values_of(answer(slot, text).concepts) == values


@pytest.mark.parametrize(
    ("slot", "text", "is_sure"),
    [
        ("guests", "for two", True),
        ("guests", "for two nights", False),
        ("to.city", "from boston", False),
        ("name", "van der berg", False),
    ],
)
def test_an_answer_that_may_be_for_another_slot_is_not_sure(answer, slot, text, is_sure):
    [mention] = answer(slot, text).prediction.mentions
    assert (mention.confidence == 1) == is_sure


def test_bare_answers_in_french(answer):
    assert values_of(answer("guests", "nous sommes quatre", "fr").concepts) == [4]
    assert values_of(answer("guests", "euh une", "fr").concepts) == [1]
    assert values_of(answer("agreed", "non merci", "fr").concepts) == [False]
    assert values_of(answer("to.city", "à Lyon s'il vous plaît", "fr").concepts) == ["lyon"]


def test_a_callers_values_hold_for_that_call_only(mean, answer):
    own = {"to.city": ["Zürich"], "name": ["Smythe", "Philips"]}
    assert values_of(mean("to [zurich](to.city) for [phillips](name)", values=own).concepts) == [
        "Zürich",
        "Philips",
    ]
    assert values_of(mean("to [zurich](to.city) for [phillips](name)").concepts) == [None, "phillips"]
    assert values_of(answer("to.city", "zurich please", values=own).concepts) == ["Zürich"]


def test_finding_a_callers_values():
    words = "call ann marie or jon filips in austin".split()
    own = {"name": ["Ann", "Ann-Marie", "Jon Phillips"], "to.city": ["Boston"]}
    found = callers_values(Utterance(list(map(Word, words)), *speak(words, "en"), "en", None, own))
    assert [span[:3] for span in found] == [("name", 1, 3), ("name", 4, 6)]


def test_an_unregistered_type_is_refused_at_once():
    with pytest.raises(SluError, match="unknown slot type 'postcode'"):
        Resolver({"where": Slot("postcode")}, "en")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_cues_are_in_spoken_form(lang):
    cues = language(lang).cues
    for phrase in cues.repair + cues.negation + cues.cancel + cues.fillers + cues.rejection:
        assert tuple(tokenise(" ".join(phrase), lang)) == phrase


@pytest.mark.parametrize("lang", LANGUAGES)
@given(data=st.data())
@settings(max_examples=300)
def test_no_mention_is_lost_and_a_slot_for_one_value_never_holds_two_in_silence(mean, lang, data):
    cues = language(lang).cues
    said = [
        " ".join(phrase)
        for phrase in cues.repair[:4] + cues.negation[:6] + cues.cancel[:3] + cues.rejection[:1]
    ]
    tagged = [
        "[paris](to.city)", "[lyon](to.city)", "[lyon](from.city)", "[2](guests)", "[3](nights)",
        "[milk](extra)", "[3](go.day)", "[2027-05-03](go.today)", "[17:00](leave.time)",
        "[before](relative)", "[ok](agreed)",
    ]  # fmt: skip
    pieces = st.sampled_from([*said, *tagged * 2, *sorted(cues.either | cues.both | cues.having), ","])
    meaning = mean(" ".join(data.draw(st.lists(pieces, max_size=8))), lang)
    assert all(concept.reason for concept in meaning.withdrawn)
    assert not any(concept.reason for concept in meaning.concepts)
    if len([concept for concept in meaning.concepts if concept.name == "to.city"]) > 1:
        assert "conflict:to.city" in meaning.doubts


def test_an_untagged_word_that_may_be_a_digit_leaves_no_value(mean):
    assert mean("send for [hundred dollars](price)").concepts[0].value is None
    assert mean("for [a hundred dollars](price)").concepts[0].value == {"amount": 100, "currency": "USD"}
