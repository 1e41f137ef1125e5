"""Tokens to a gloss: a short string, the same in every language, that the rules match with patterns.

"the twenty first of May" and "le vingt et un mai" become `21 th M5` and `21 M5`. A language gives each topic
a table from glosses to phrases. Number words are added up, carrier words vanish, and any word that the topic
does not know leaves no gloss at all, so that no rule can read half of what was said. In a table, `_` keeps a
number from joining its neighbours, and `?` marks a phrase that the topic must not read. `~digit` is a
carrier that sounds like a digit, and so is never skipped where it could be part of a number.
"""

import re
from collections.abc import Sequence
from functools import cache

from slu_stream import languages
from slu_stream.languages import Language
from slu_stream.values.cardinals import Atom, fold, with_fractions
from slu_stream.values.written import ORDINAL_MARK, plain

_UNBROKEN = ("number", "percent", "money", "time")  # where "twenty by thirty" must not become 20 30
_FRACTIONAL = ("number", "percent", "money", "duration")
_BROKEN_NUMBER = re.compile(r"(?:\d|minus)(?: ~)+ \d")  # `~` is what a carrier word leaves

_LIKE_A_DIGIT = "~digit"

_Entry = tuple[list[str], tuple[Atom, ...]]  # a phrase, and its gloss


@cache
def _table(language: Language, topic: str) -> dict[str, list[_Entry]]:
    """The topic's phrases by their first token, longest first."""
    glosses: dict[str, tuple[Atom, ...]] = {ORDINAL_MARK: ("th",)}
    for words in ({"": language.values.carriers}, language.values.numbers, language.values.topics[topic]):
        for meaning, phrases in words.items():
            atoms = tuple(int(atom) if atom.isdigit() else atom for atom in meaning.split()) or ("~",)
            glosses.update(dict.fromkeys(plain(phrases).split("|"), atoms))
    if topic == "money":  # "swiss francs"
        glosses = {f"{phrase}s": atoms for phrase, atoms in glosses.items() if " " in phrase} | glosses
    table: dict[str, list[_Entry]] = {}
    for phrase in sorted(glosses, key=len, reverse=True):
        tokens = phrase.split()
        table.setdefault(tokens[0], []).append((tokens, glosses[phrase]))
    return table


def gloss(tokens: list[str], language: Language, topic: str, unknown: str | None = None) -> str:
    """The gloss of some tokens. A word outside the topic makes it empty, or else stands as `unknown`.

    >>> from slu_stream.languages import language
    >>> gloss("next friday the twenty first".split(), language("en"), "date")
    'next W4 21 th'
    """
    table = _table(language, topic)
    atoms: list[Atom] = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        for phrase, meaning in table.get(token, ()):
            if len(phrase) == 1 or tokens[position : position + len(phrase)] == phrase:
                atoms += meaning
                position += len(phrase)
                break
        else:
            if found := (token,) if token[:1].isdigit() else _plural(token, table):
                atoms += found
            elif unknown:
                atoms.append(unknown)
            else:
                return ""
            position += 1
    if _LIKE_A_DIGIT in atoms:
        if _hides_a_digit(atoms):
            return ""
        atoms = ["~" if atom == _LIKE_A_DIGIT else atom for atom in atoms]
    if topic in _FRACTIONAL:
        atoms = with_fractions(atoms)
    said = " ".join(fold(atoms, language.values.twenties))
    if "~" not in said:
        return said
    if topic in _UNBROKEN and _BROKEN_NUMBER.search(said):
        return ""
    return " ".join(said.replace("~", "").split())


def sounds_like_a_digit(token: str, lang: str) -> bool:
    """As "to" and "for" do."""
    table = _table(languages.language(lang), "number")
    return any(len(phrase) == 1 and meaning[0] == _LIKE_A_DIGIT for phrase, meaning in table.get(token, ()))


def starts_misheard(pair: list[str], lang: str) -> bool:
    """Whether the first of two tokens may be the count of the second, as in "for hundred"."""
    table = _table(languages.language(lang), "number")
    atoms = [meaning[0] for token in pair for phrase, meaning in table.get(token, ()) if len(phrase) == 1]
    return atoms[:1] == [_LIKE_A_DIGIT] and _hides_a_digit(atoms)


def _hides_a_digit(atoms: list[Atom]) -> bool:
    """ "For hundred" and "twenty for" are likelier to be misheard than to be 100 and 20."""
    for at, atom in enumerate(atoms):
        if atom == _LIKE_A_DIGIT:
            before, after = atoms[at - 1] if at else "", atoms[at + 1] if at + 1 < len(atoms) else ""
            if str(before)[:1].isdigit() or before in ("and", "point") or after == "point":
                return True
            if isinstance(after, int) and after >= 100:
                return True
    return False


def _plural(token: str, table: dict[str, list[_Entry]]) -> Sequence[Atom]:
    """The gloss of "mondays" or "dollars". The plural of a number ("hundreds") is no number."""
    entries = table.get(token[:-1]) if token.endswith("s") and len(token) > 3 else None
    if not entries or len(entries[-1][0]) > 1:
        return ()
    meaning = entries[-1][1]
    return () if any(isinstance(atom, int) for atom in meaning) else meaning
