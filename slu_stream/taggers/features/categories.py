"""Semantic categories: general ones such as weekdays, and a domain's own lists of values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

_GENERAL = {
    "en": {
        "unit": "zero oh one two three four five six seven eight nine",
        "teen": "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
        "tens": "twenty thirty forty fifty sixty seventy eighty ninety",
        "scale": "hundred thousand million",
        "ordinal": "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
        "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth",
        "weekday": "monday tuesday wednesday thursday friday saturday sunday",
        "month": "january february march april may june july august september october november december",
        "letter": "b c d e f g h j k l m n o p q r s t u v w x y z",
    },
    "fr": {
        "unit": "zéro un une deux trois quatre cinq six sept huit neuf",
        "teen": "dix onze douze treize quatorze quinze seize",
        "tens": "vingt vingts trente quarante cinquante soixante septante huitante nonante",
        "scale": "cent cents mille million millions",
        "ordinal": "premier première deuxième troisième quatrième cinquième sixième septième huitième "
        "neuvième dixième",
        "weekday": "lundi mardi mercredi jeudi vendredi samedi dimanche",
        "month": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "letter": "b c d e f g h i j k l m n o p q r s t u v w x z",
    },
}
GENERAL = {
    lang: {word: category for category, words in table.items() for word in words.split()}
    for lang, table in _GENERAL.items()
}


def kind_of(slot: str) -> str:
    """What a slot holds, without its role: slots of one kind share their values.

    >>> kind_of("toloc.city_name"), kind_of("room")
    ('city_name', 'room')
    """
    return slot.rpartition(".")[2]


class Gazetteer:
    """Finds listed phrases in a sentence."""

    def __init__(self, phrases: Mapping[str, Sequence[str]]) -> None:
        self.phrases = phrases  # spoken phrase -> its kinds
        self._longest: dict[str, int] = {}
        for phrase in phrases:
            first, *rest = phrase.split(" ")
            self._longest[first] = max(self._longest.get(first, 0), len(rest) + 1)

    def adding(self, phrases: Iterable[tuple[str, str]]) -> "Gazetteer":
        """A copy that also lists these (phrase, kind) pairs."""
        merged = dict(self.phrases)
        for phrase, kind in phrases:
            merged[phrase] = list(dict.fromkeys([kind, *merged.get(phrase, ())]))
        return Gazetteer(merged)

    def find(self, tokens: Sequence[str]) -> Iterator[tuple[Sequence[str], int, int]]:
        """The kinds, start and end of the longest phrase at each place, left to right, without overlap."""
        longest, phrases, free = self._longest, self.phrases, 0
        for start, token in enumerate(tokens):
            if token in longest and start >= free:
                for end in range(min(start + longest[token], len(tokens)), start, -1):
                    if kinds := phrases.get(" ".join(tokens[start:end])):
                        yield kinds, start, end
                        free = end
                        break
