"""The ways in which people read out digits and letters."""

import re
import string
from random import Random

from slu_stream.languages import Language
from slu_stream.languages.numerals import spell
from slu_stream.values.written import unaccented

_VOWELS, _CONSONANTS = "AAAEEEEIIOOOUY", "BBCCDDFGGHHJKLLLMMNNNPPQRRRRSSSTTTVWXZ"


def letters_of(name: str) -> str:
    return re.sub("[^A-Z]", "", unaccented(name).upper())


def made_up_name(rng: Random) -> str:
    shape = "".join(rng.choices(("cv", "cvc", "vc", "ccv", "cvv"), (5, 4, 1, 1, 1), k=rng.randint(1, 4)))
    return "".join([rng.choice(_VOWELS if kind == "v" else _CONSONANTS) for kind in shape])


def made_up_code(rng: Random) -> str:
    kinds = rng.sample([string.ascii_uppercase, string.digits], 2) * 2
    runs = (rng.choices(kind, k=rng.randint(1, 4)) for kind in kinds[: rng.choice((1, 2, 2, 2, 3, 4))])
    return "".join(map("".join, runs))


def dictate(value: str, language: Language, rng: Random) -> list[str]:
    """One way to read out capitals and digits."""
    names = language.values.names
    zero = rng.choice((names["oh"], spell(0, language.code)))
    in_pairs = rng.random() < (0.6 if language.values.twenties else 0.25)
    doubles, style = rng.random() < 0.4, rng.choices(("plain", "alphabet", "examples"), (8, 1, 1))[0]

    def symbol(each: str) -> str:
        if each.isdigit():
            return zero if each == "0" else spell(int(each), language.code)
        if style == "alphabet":
            return names["alphabet"].split("|")[ord(each) - 65]
        if style == "examples" and rng.random() < 0.5:
            example = rng.choice(names["examples"].split(", ")[ord(each) - 65].split("|"))
            return f"{each.lower()} {rng.choice(names['as'].split('|'))} {example}"
        return each.lower()

    said = []
    for match in re.finditer(r"\d[1-9]|\d0$|." if in_pairs else r"([^UV])\1\1?|." if doubles else ".", value):
        run = match[0]
        if in_pairs and len(run) == 2 and run[0] != "0":
            said.append(spell(int(run), language.code))
        elif len(run) > 1 and not in_pairs:
            said.append(f"{names['double' if len(run) == 2 else 'triple']} {symbol(run[0])}")
        else:
            said += map(symbol, run)
    return " ".join(said).split()
