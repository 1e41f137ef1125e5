"""hassil's lists as slots to train with."""

from collections.abc import Collection
from itertools import islice
from random import Random
from typing import Any

from hassil.intents import Intents, RangeSlotList, TextSlotList
from hassil.sample import sample_expression
from hassil.util import remove_punctuation

from slu_stream.asr.everyday import Everyday
from slu_stream.asr.ngrams import END
from slu_stream.languages import language, tokenise
from slu_stream.slots import ListedValue, Slot

_MOST_FORMS = 200  # of one value's template
_STAND_INS, _FRACTIONS = 150, 12
_SHORTEST_NOUN = 4
# Until a home's own are added, these show what such lists hold.
_TYPICAL = {
    "en": {
        "name": "desk lamp, ceiling light, fan, tv, speaker, front door, blinds, kettle, heater, "
        "coffee maker, vacuum, thermostat, washing machine, garage door, radio",
        "area": "kitchen, living room, bedroom, bathroom, office, garage, hallway, garden, dining room",
        "floor": "upstairs, downstairs, ground floor, first floor, second floor, basement, attic",
    },
    "fr": {
        "name": "lampe de bureau, plafonnier, ventilateur, télé, enceinte, porte d'entrée, volet, "
        "bouilloire, radiateur, cafetière, aspirateur, thermostat, lave-linge, portail, radio",
        "area": "cuisine, salon, chambre, salle de bain, bureau, garage, couloir, jardin, salle à manger",
        "floor": "étage, rez-de-chaussée, premier étage, deuxième étage, sous-sol, grenier",
    },
}

Forms = dict[str, list[tuple[Any, dict[str, Any]]]]
"""The ways to say a list's values, each with every value and context that it stands for."""


def forms_of(values: TextSlotList, intents: Intents) -> Forms:
    forms: Forms = {}
    for value in values.values:
        said = sample_expression(value.text_in, intents.slot_lists, intents.expansion_rules)
        for form in dict.fromkeys(" ".join(text.split()) for text in islice(said, _MOST_FORMS)):
            if tokenise(form, intents.language):
                out = remove_punctuation(form) if value.value_out is None else value.value_out
                forms.setdefault(form, []).append((out, value.context or {}))
    return forms


def range_slot(numbers: RangeSlotList) -> Slot:
    if numbers.fraction_type is None:
        return Slot("number", min=numbers.start, max=numbers.stop, step=numbers.step)
    rng, fractions = Random(0), numbers.fraction_type.get_fractions(numbers.fraction_type)
    wholes = (rng.randrange(numbers.start, numbers.stop + 1, numbers.step) for _ in range(_FRACTIONS))
    shown = dict.fromkeys(f"{whole + rng.choice(fractions):.1f}" for whole in wholes)
    return Slot(
        "number", tuple(map(ListedValue, shown)), min=numbers.start, max=numbers.stop + max(fractions)
    )


def stand_ins(name: str, lang: str, avoided: Collection[str]) -> list[str]:
    """Values to train with, for a list that has none: everyday nouns that are not among `avoided`."""
    followers = Everyday.read(lang).after_word
    after_article = (followers.get(article, {}) for article in language(lang).phrases.articles)
    nouns = sorted(
        {
            w
            for after in after_article
            for w in after
            if w != END and len(w) >= _SHORTEST_NOUN and w not in avoided
        }
    )
    rng, typical = Random(name), _TYPICAL.get(lang, {}).get(name)
    count = _STAND_INS if typical is None else typical.count(",") * (3 if name == "name" else 1)
    made = [
        " ".join(rng.sample(nouns, rng.choice([1, 1, 2] if typical else [1, 1, 2, 2, 3, 4])))
        for _ in range(count)
    ]
    return [*(typical.split(", ") if typical else ()), *made]
