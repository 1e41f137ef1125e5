"""Each case is a tagged sentence, the values that stand, and the words withdrawn with their reasons."""

import pytest

TUESDAY = "2027-01-05"


def outcome(meaning):
    withdrawn = " ".join(f"{c.text.strip(',')}:{c.reason}" for c in meaning.withdrawn)
    return [concept.value for concept in meaning.concepts], withdrawn


REPAIRS = [
    ("to [boston](to.city) no [denver](to.city)", ["denver"], "boston:corrected"),
    ("to [boston](to.city), no, [denver](to.city)", ["denver"], "boston:corrected"),
    ("to [boston](to.city) uh i mean to [denver](to.city)", ["denver"], "boston:corrected"),
    ("to [boston](to.city) no wait i want to go to [denver](to.city)", ["denver"], "boston:corrected"),
    ("to [boston](to.city) no [denver](to.city) sorry [dallas](to.city)", ["dallas"],
     "boston:corrected denver:corrected"),
    ("from [boston](from.city) to [denver](to.city) no from [dallas](from.city)", ["denver", "dallas"],
     "boston:corrected"),
    ("to [boston](to.city) [monday](day) no to [denver](to.city) [tuesday](day)", ["denver", TUESDAY],
     "boston:corrected monday:corrected"),
    ("a [large](size) [latte](drink) no [small](size)", ["latte", "small"], "large:corrected"),
    ("a [large](size) [latte](drink) actually make that a [small](size)", ["latte", "small"],
     "large:corrected"),
    ("for [two](guests) people no [three](guests) people", [3], "two:corrected"),
    ("for [fifty](guests) sorry [five](guests)", [5], "fifty:corrected"),
    ("for [two](guests) sorry [three](nights) nights", [2, 3], ""),
    ("with [milk](extra) no wait [cream](extra)", ["cream"], "milk:corrected"),
    ("with [milk](extra), no, [cream](extra) and [sugar](extra)", ["cream", "sugar"], "milk:corrected"),
    ("with [milk](extra) and actually [sugar](extra) too", ["milk", "sugar"], ""),
    ("to [boston](to.city) let's say [denver](to.city) instead", ["denver"], "boston:corrected"),
    ("to [boston](to.city) scratch that [denver](to.city)", ["denver"], "boston:corrected"),
    ("to [boston](to.city) to [boston](to.city)", ["boston"], "boston:repeated"),
    ("to [boston](to.city) no from [boston](from.city)", ["boston"], "boston:corrected"),
    ("[monday](go.weekday) no [tomorrow](go.today)", [TUESDAY], "monday:corrected"),
    ("[june](go.month) [third](go.day) no the [fourth](go.day)", ["june", 4], "third:corrected"),
    ("sorry i need a flight from [boston](from.city) to [denver](to.city)", ["boston", "denver"], ""),
    ("from [boston](from.city) uh sorry to [denver](to.city)", ["boston", "denver"], ""),
]  # fmt: skip

NEGATIONS = [
    ("not [monday](day) [tuesday](day)", [TUESDAY], "monday:negated"),
    ("not [monday](day), [tuesday](day)", [TUESDAY], "monday:negated"),
    ("not on [monday](day) but on [tuesday](day)", [TUESDAY], "monday:negated"),
    ("[tuesday](day) not [monday](day)", [TUESDAY], "monday:negated"),
    ("[tuesday](day) instead of [monday](day)", [TUESDAY], "monday:negated"),
    ("i can't make it on [monday](day)", [], "monday:negated"),
    ("[monday](day) doesn't work how about [tuesday](day)", [TUESDAY], "monday:negated"),
    ("anything but [sugar](extra)", [], "sugar:negated"),
    ("any topping but [sugar](extra)", [], "sugar:negated"),
    ("to any big town but [boston](to.city) or [denver](to.city)", [], "boston:negated denver:negated"),
    ("any [large](size) drink but a [latte](drink)", ["large"], "latte:negated"),
    ("anywhere but [boston](to.city)", [], "boston:negated"),
    ("i don't want to sail to [boston](to.city)", [], "boston:negated"),
    ("any day except [monday](day)", [], "monday:negated"),
    ("a [latte](drink) without [sugar](extra)", ["latte"], "sugar:negated"),
    ("a [latte](drink) no [sugar](extra)", ["latte"], "sugar:negated"),
    ("no [sugar](extra) please", [], "sugar:negated"),
    ("with [milk](extra) no [sugar](extra)", ["milk"], "sugar:negated"),
    ("with [milk](extra) but no added [sugar](extra)", ["milk"], "sugar:negated"),
    ("with [sugar](extra) actually no [sugar](extra)", [], "sugar:negated sugar:negated"),
    ("without [milk](extra) or [sugar](extra)", [], "milk:negated sugar:negated"),
    ("without [milk](extra) and [sugar](extra)", [], "milk:negated sugar:negated"),
    ("without [milk](extra), [cream](extra) or [sugar](extra)", [],
     "milk:negated cream:negated sugar:negated"),
    ("without [milk](extra) and with [sugar](extra)", ["sugar"], "milk:negated"),
    ("without [milk](extra) but with [sugar](extra)", ["sugar"], "milk:negated"),
    ("no [milk](extra) and no [sugar](extra)", [], "milk:negated sugar:negated"),
    ("no [milk](extra) no [sugar](extra)", [], "milk:negated sugar:negated"),
    ("neither [milk](extra) nor [sugar](extra)", [], "milk:negated sugar:negated"),
    ("I don't want any [sugar](extra)", [], "sugar:negated"),
    ("i do not want [sugar](extra) in my [latte](drink)", ["latte"], "sugar:negated"),
    ("a [latte](drink) hold the [sugar](extra)", ["latte"], "sugar:negated"),
    ("[latte](drink) with [sugar](extra) never mind the [sugar](extra)", ["latte"],
     "sugar:negated sugar:negated"),
    ("not [june](go.month) [third](go.day) [july](go.month) [fourth](go.day)", ["july", 4],
     "june:negated third:negated"),
    ("to [boston](to.city) no not [boston](to.city) [denver](to.city)", ["denver"],
     "boston:negated boston:negated"),
]  # fmt: skip

NOT_NEGATIONS = [
    ("no later than [five pm](at)", ["17:00"], ""),
    ("not before [five pm](at)", ["17:00"], ""),
    ("i don't want to pay more than [5 dollars](price)", [{"amount": 5, "currency": "USD"}], ""),
    ("no [later](relative) than [five pm](at)", ["no later", "17:00"], ""),
    ("not [before](relative) [five pm](at)", ["not before", "17:00"], ""),
    ("not [before five pm](window)", [{"start": "17:00", "end": None}], ""),
    ("i can't come [before friday](window)", [{"start": "2027-01-08", "end": None}], ""),
    ("not [until march](window)", [{"start": "2027-03-01", "end": None}], ""),
    ("with [no stopovers](stops) to [denver](to.city)", ["no stopovers", "denver"], ""),
    ("with no [stopovers](stops)", ["no stopovers"], ""),
    ("whether or not they have [milk](extra)", ["milk"], ""),
    ("don't forget the [milk](extra)", ["milk"], ""),
    ("i don't mind [sugar](extra)", ["sugar"], ""),
    ("why not [tuesday](day)", [TUESDAY], ""),
    ("no to [denver](to.city)", ["denver"], ""),
    ("to [denver](to.city) no [denver](to.city)", ["denver"], "denver:corrected"),
    ("any day is fine but make it [tuesday](day)", [TUESDAY], ""),
    ("nothing but [milk](extra)", ["milk"], ""),
    ("any time but not before [five pm](at)", ["17:00"], ""),
    ("no, [sugar](extra)", ["sugar"], ""),
    ("no [tuesday](day)", [TUESDAY], ""),
    ("no i want a [latte](drink)", ["latte"], ""),
    ("[no](agreed) [tuesday](day)", [False, TUESDAY], ""),
]

FRENCH = [
    ("à [paris](to.city) non à [lyon](to.city)", ["lyon"], "paris:corrected"),
    ("pour [deux](guests) euh pardon [trois](guests)", [3], "deux:corrected"),
    ("pas [lundi](day), [mardi](day)", [TUESDAY], "lundi:negated"),
    ("[mardi](day) au lieu de [lundi](day)", [TUESDAY], "lundi:negated"),
    ("[mardi](day) plutôt que [lundi](day)", [TUESDAY], "lundi:negated"),
    ("un [café](drink) sans [sucre](extra)", ["café"], "sucre:negated"),
    ("sans [lait](extra) ni [sucre](extra)", [], "lait:negated sucre:negated"),
    ("je ne veux pas de [sucre](extra)", [], "sucre:negated"),
    ("n'importe quelle ville sauf [paris](to.city)", [], "paris:negated"),
    ("n'importe quelle ville hors [paris](to.city)", [], "paris:negated"),
    ("un [café](drink) à l'exception du [sucre](extra)", ["café"], "sucre:negated"),
    ("je ne veux pas naviguer à [paris](to.city)", [], "paris:negated"),
    ("n'oubliez pas le [lait](extra)", ["lait"], ""),
    ("pas plus tard que [dix-sept heures](at)", ["17:00"], ""),
    ("non à [lyon](to.city)", ["lyon"], ""),
]


@pytest.mark.parametrize(("marked", "standing", "withdrawn"), REPAIRS + NEGATIONS + NOT_NEGATIONS)
def test_english(mean, marked, standing, withdrawn):
    meaning = mean(marked)
    assert outcome(meaning) == (standing, withdrawn)
    assert meaning.doubts == []
    assert not meaning.cancelled


@pytest.mark.parametrize(("marked", "standing", "withdrawn"), FRENCH)
def test_french(mean, marked, standing, withdrawn):
    meaning = mean(marked, "fr")
    assert outcome(meaning) == (standing, withdrawn)
    assert meaning.doubts == []


def test_a_repair_tagged_with_a_sibling_slot_takes_the_place_of_what_it_corrects(mean):
    meaning = mean("from [dallas](from.city) to [boston](to.city) no [denver](from.city)")
    assert [(c.name, c.value) for c in meaning.concepts] == [("from.city", "dallas"), ("to.city", "denver")]
    assert meaning.concepts[1].replaces == meaning.withdrawn[0].span == (3, 4)


@pytest.mark.parametrize(
    ("marked", "lang"),
    [
        ("never mind", "en"),
        ("to [boston](to.city) oh never mind thanks", "en"),
        ("to [boston](to.city) no forget it", "en"),
        ("a [latte](drink) actually cancel that", "en"),
        ("à [paris](to.city) non laissez tomber", "fr"),
    ],
)
def test_cancelling(mean, marked, lang):
    meaning = mean(marked, lang)
    assert meaning.cancelled
    assert meaning.concepts == []
    assert all(concept.reason == "cancelled" for concept in meaning.withdrawn)


@pytest.mark.parametrize(
    "marked",
    ["[milk](extra) don't forget it", "cancel that alarm for [tuesday](day)", "can you cancel that"],
)
def test_cancel_words_that_cancel_nothing(mean, marked):
    meaning = mean(marked)
    assert not meaning.cancelled
    assert meaning.withdrawn == []


def test_a_new_request_after_never_mind_stands(mean):
    meaning = mean("a [latte](drink) never mind i'll have a [small](size) [mocha](drink)")
    assert outcome(meaning) == (["small", "mocha"], "latte:cancelled")
    assert not meaning.cancelled


@pytest.mark.parametrize(
    ("marked", "doubt"),
    [
        ("to [boston](to.city) [denver](to.city)", "conflict:to.city"),
        ("[monday](day) or [tuesday](day)", "conflict:day"),
        ("to [boston](to.city) no wait", "unfinished_repair:to.city"),
        ("don't wake me up at [six am](at)", "maybe_negated:at"),
        ("i don't want to fly to [boston](to.city) on [monday](day)", "maybe_negated:day"),
        ("no [denver](to.city)", "maybe_negated:to.city"),
        ("a different day than [monday](day)", "maybe_negated:day"),
        ("some other place than in [paris](to.city)", "maybe_negated:to.city"),
        ("book it unless it's on [monday](day)", "maybe_negated:day"),
        ("something non [cream](extra)", "maybe_negated:extra"),
        ("anything [besides](name) [cream](extra)", "maybe_negated:extra"),
        ("not [paris](to.city) [smith](name)", "maybe_negated:name"),
        ("any day is fine but [monday](day) is best", "maybe_negated:day"),
        ("any day but [before five pm](window)", "maybe_negated:window"),
        ("all the lights but leave [paris](to.city) on", "maybe_negated:to.city"),
        ("any day but on [monday](day)", "maybe_negated:day"),
        ("i don't want any more of those but [cream](extra)", "maybe_negated:extra"),
        ("no [milk](extra) and [sugar](extra)", "maybe_negated:extra"),
        ("without [milk](extra) i mean [sugar](extra)", "maybe_negated:extra"),
    ],
)
def test_what_cannot_be_settled_is_a_doubt(mean, marked, doubt):
    assert mean(marked).doubts == [doubt]


@pytest.mark.parametrize(
    ("marked", "lang", "doubts"),
    [
        ("another train later than [six am](at)", "en", []),
        ("a different room on [monday](day)", "en", []),
        ("une autre ville que [paris](to.city)", "fr", ["maybe_negated:to.city"]),
        ("une autre chambre à [paris](to.city)", "fr", []),
    ],
)
def test_only_a_contrast_with_the_value_itself_is_a_doubt(mean, marked, lang, doubts):
    assert mean(marked, lang).doubts == doubts


@pytest.mark.parametrize(
    ("marked", "lang"),
    [
        ("all the lights but the [paris](to.city)", "en"),
        ("every single light in the house but [paris](to.city)", "en"),
        ("all of them except the one in [paris](to.city)", "en"),
        ("everything but [paris](to.city)", "en"),
        ("toutes les lumières sauf celles de [paris](to.city)", "fr"),
        ("tout à l'exception de [paris](to.city)", "fr"),
    ],
)
def test_all_but_one_is_not_taken_for_all(mean, marked, lang):
    meaning = mean(marked, lang)
    assert (outcome(meaning), meaning.doubts) == (([], "paris:negated"), ["exception:to.city"])


@pytest.mark.parametrize(("marked", "standing", "withdrawn"), REPAIRS + NEGATIONS + NOT_NEGATIONS)
def test_no_rule_reads_a_slots_name(mean, marked, standing, withdrawn):
    meaning = mean(marked, anonymous=True)
    assert (outcome(meaning), meaning.doubts) == ((standing, withdrawn), [])


@pytest.mark.parametrize("marked", ["a latte without [sugar](extra)", "with [sugar](extra) never mind"])
def test_no_general_rule_alters_a_sentence_that_the_domain_spells_out(mean, marked):
    meaning = mean(marked, literal=True)
    assert (outcome(meaning), meaning.doubts, meaning.cancelled) == ((["sugar"], ""), [], False)
