"""The words of any home, from a file for each language.

- `kinds`: what devices are called. A kind `fits` domains, or classes as `cover.blind` (`cover.` has no
  class). It fits others `loosely`, where no better device is found. Its words stand for each other in a name,
  unless `synonyms` is false. `together` means that the singular is all of a room's, as "the light" is.
- `synonyms`: other words that stand for each other in the names of entities, areas and floors.
- `cues`: the words that tell what to do, by their senses. `actions.py` says which senses make which action.
- `roles`: the small words. `units`, `time_units`, `in_numbers`, `levels`, `speeds` and `colors` make values.
  `labels` come before a timer's name, `locatives` before where a thing is, and `onto` before a list.
- `subjects`: before a verb, they make a sentence a statement. `reports` are the verbs of reported speech.
- `stand_ins` and `wordings`: the plain sentences that a turn is compared with.
- `questions`: how to ask which device.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml
from hassil import parse_sentence
from hassil.sample import sample_sentence
from home_assistant_intents import get_intents

from slu_stream.errors import SluError
from slu_stream.home.records import Entity
from slu_stream.languages import language, tokenise
from slu_stream.values.written import unaccented

Phrase = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Kind:
    fits: frozenset[str]
    loosely: frozenset[str]
    senses: frozenset[str]  # that its words have as cues: to stop the music is to pause it
    together: bool

    def takes_in(self, entity: Entity, loosely: bool = False) -> bool:
        sorts = self.loosely if loosely else self.fits
        return entity.domain in sorts or f"{entity.domain}.{entity.device_class or ''}" in sorts

    @property
    def domains(self) -> set[str]:
        return {sort.partition(".")[0] for sort in self.fits | self.loosely}


class Vocabulary:
    def __init__(self, written: Mapping[str, Any], lang: str) -> None:
        self.lang, self._stem = lang, language(lang).spoken.stem
        self.words: set[str] = set()  # every token, for a recogniser
        self.kinds: dict[str, Kind] = {}  # by key
        self.synonyms: dict[str, set[str]] = {}  # by key
        for entry in written["kinds"]:
            sets = (frozenset(entry.get(field, "").split()) for field in ("fits", "loosely", "sense"))
            kind = Kind(next(sets), next(sets), next(sets), entry.get("together", False))
            self.kinds |= {self.key(phrase): kind for phrase in self._phrases(entry["words"])}
        for group in (
            *written["synonyms"],
            *(k["words"] for k in written["kinds"] if k.get("synonyms", True)),
        ):
            for key in (keys := set(map(self.key, self._phrases(group)))):
                self.synonyms.setdefault(key, set()).update(keys - {key})

        cues, phrases = language(lang).cues, language(lang).phrases
        courtesies = (*phrases.openers, *phrases.closers, *phrases.asks_to, *cues.fillers)
        self.meanings: dict[Phrase, tuple[str, Any]] = {  # a role, and what a word of that role needs
            **dict.fromkeys(courtesies, ("courtesy", None)),
            **dict.fromkeys(cues.repair, ("repair", None)),
            **dict.fromkeys(cues.cancel, ("cancel", None)),
            **{phrase: (role, None) for phrase, role in self._table(written["roles"])},
            **{phrase: ("cue", frozenset(senses.split())) for phrase, senses in self._table(written["cues"])},
            **{phrase: ("percent", level) for phrase, level in self._table(written["levels"])},
            **{phrase: ("speed", level) for phrase, level in self._table(written["speeds"])},
            **{phrase: ("color", color) for phrase, color in self._table(written["colors"])},
        }
        lists = (get_intents(lang) or {})["lists"]
        for name, role in (("color", "color"), ("color_temperature_names", "kelvin")):
            for value in lists[name]["values"]:
                self.meanings |= dict.fromkeys(self._phrases(value["in"]), (role, value["out"]))
        self.meanings = {tuple(map(unaccented, p)): m for p, m in self.meanings.items()} | self.meanings

        self.units: dict[Phrase, str] = dict(self._table(written["units"]))
        self.time_units, self.in_numbers = (
            {token for (token,) in self._phrases(written[name])} for name in ("time_units", "in_numbers")
        )
        self.labels, self.locatives, self.onto, self.subjects, self.reports = (
            set(self._phrases(written[n])) for n in ("labels", "locatives", "onto", "subjects", "reports")
        )
        self.numerals = {
            t for n in (*range(101), 200, 1000) for t in tokenise(str(n), lang)
        } - self.in_numbers
        self.stand_ins: Mapping[str, str] = written["stand_ins"]
        self.wordings: Mapping[str, list[str]] = written["wordings"]
        self.questions: Mapping[str, str] = written["questions"]

    def key(self, tokens: Phrase | list[str]) -> str:
        """What a phrase shares with its plural, and with itself spelled as one word or without accents."""
        return unaccented(self._stem("".join([token.removesuffix("'s") for token in tokens]))).replace(
            "'", ""
        )

    def is_plural(self, token: str) -> bool:
        return self._stem(token) != token.removesuffix("'s")

    def _phrases(self, template: str) -> list[Phrase]:
        sentences = sample_sentence(parse_sentence(f"({template})"))
        phrases = [tuple(tokenise(sentence, self.lang)) for sentence in sentences]
        self.words.update(*phrases)
        return phrases

    def _table(self, templates: Mapping[Any, str]) -> Iterator[tuple[Phrase, Any]]:
        return ((phrase, key) for key, template in templates.items() for phrase in self._phrases(template))


@cache
def vocabulary_of(lang: str) -> Vocabulary:
    known = {
        file.name.removesuffix(".yaml"): file for file in files(__name__).iterdir() if ".yaml" in file.name
    }
    if lang not in known:
        raise SluError(f"a home cannot be spoken to in {lang!r}; choose from {', '.join(sorted(known))}")
    return Vocabulary(yaml.safe_load(known[lang].read_bytes()), lang)
