import pytest

from slu_stream.languages import tokenise
from slu_stream.slots import ListedValue
from slu_stream.values import Listing

VALUES = [
    *map(ListedValue, ["BWI", "nonstop", "12 ounce", "large", "Boston", "St. Louis", "espresso", "Iceland"]),
    *map(ListedValue, ["Philadelphia", "smoothie", "strawberry", "sandwich", "thirteenth", "747", "Stephen"]),
    *map(ListedValue, ["Australia", "terminal a", "crème brûlée", "sweetened", "glass", "Smith", "Smyth"]),
    ListedValue("twin", ("two beds",)),
]
LISTING = Listing(VALUES, "en")


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "b w i": "BWI", "non stop": "nonstop", "twelve ounces": "12 ounce", "12oz": "12 ounce",
        "boston's": "Boston", "saint louis": "St. Louis", "two beds": "twin", "a large": "large",
        "smoothies": "smoothie",
        "strawberries": "strawberry", "sandwiches": "sandwich", "glasses": "glass",
        "seven forty seven": "747", "creme brulee": "crème brûlée", "smyth": "Smyth", "not large": None,
        "larger": None,
    }.items(),
)  # fmt: skip
def test_spellings_of_a_value(text, value):
    assert LISTING.match(tokenise(text, "en")) == value


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "expresso": "espresso", "filadelfia": "Philadelphia", "philidelphia": "Philadelphia",
        "stefen": "Stephen", "austin": None, "larger than": None, "larger": None, "ireland": None,
        "austria": None, "australian": None,
        "terminal b": None, "unsweetened": None, "sweetener": None, "thirtieth": None, "smithh": None,
    }.items(),
)  # fmt: skip
def test_sound_alikes_never_reach_another_real_value(text, value):
    assert LISTING.sounds_like(tokenise(text, "en")) == value


def test_french_articles_plurals_and_sounds():
    listing = Listing([ListedValue("hôtel"), ListedValue("château"), ListedValue("Renault")], "fr")
    assert listing.match(tokenise("à l'hotel", "fr")) == "hôtel"
    assert listing.match(tokenise("les châteaux", "fr")) == "château"
    assert listing.sounds_like(["renolt"]) == "Renault"
