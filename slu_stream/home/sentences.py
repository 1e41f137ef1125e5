"""What is said in a home, as the n-grams and slots of a recognition graph."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from hassil import expression as parts
from hassil.intents import IntentData, Intents, RangeSlotList, TextSlotList

from slu_stream.asr.ngrams import Ngrams, class_symbol
from slu_stream.home.agent import Agent
from slu_stream.home.records import Area, Entity, Floor
from slu_stream.languages import language, readings, tokenise
from slu_stream.slots import ListedValue, Slot
from slu_stream.training.language import load_pack

_SAMPLES, _EVENING = 90, 0.35  # of an intent's only template, and the power by which more share them
_OPENED, _CLOSED, _JOINED = 0.15, 0.05, 0.05  # shares of sentences with a courtesy, or with a second one
_PART, _PAIR = 0.08, 0.03  # shares of names that are said in part, and with a second one
_ANSWERS = 0.01  # the share of sentences that are a name alone
_NATURAL = 4000  # sentences beside the templates'
_COMMAND = (  # by the roles of a home's vocabulary, with one choice from each line
    "cue|cue|cue|cue cue|",
    "article|article|article|all|all article||",
    "thing|thing|thing|place thing|thing thing|thing and article thing|place",
    "|||preposition article place|here|everywhere|vague",
    "||cue|cue|to number|to number percent|to number degrees|to percent|color|courtesy",
)
_MOST_NUMBERS = 500  # of a range that are listed; the type's own forms cover a longer one
_SYMBOL = re.compile(r"(\{[^{}]*\})")
_A_PART = "part of a name"

Tokens = tuple[str, ...]


class Sentences:
    """Those that an agent understands. Each kind of name, and each range of numbers, is a class."""

    def __init__(self, agent: Agent) -> None:
        home, lang, self._names, self._vocabulary = agent.home, agent.language, agent.names, agent.vocabulary
        self._intents, self._lang, self._rng = Intents.from_dict(dict(agent.document)), lang, Random(0)
        self._background = load_pack(lang).common
        self._common = list(self._background)
        self._tokens = cache(lambda text: tuple(tokenise(text, lang)))
        self._and = min(language(lang).cues.both)
        self._domains = Counter(entity.domain for entity in home.entities)
        self._phrases: dict[str, Mapping[str, float]] = {}
        self.slots: dict[str, Slot] = {}  # by class
        self.open: set[str] = set()  # the slots that wildcards fill
        named: defaultdict[str, list[Entity | Area | Floor]] = defaultdict(list)
        for entity in home.entities:
            named[f"name {entity.domain}"].append(entity)
        for kind, listed in {**named, "area": home.areas, "floor": home.floors}.items():
            self._add_names(kind, [name for each in listed for name in (each.name, *each.aliases)])
        self._add_parts()
        counted = Ngrams.count(
            ((said, (), n) for said, n in Counter(self._varied()).items()), self._background
        )
        self.ngrams = replace(counted, phrases=self._phrases)

    def _add_names(self, kind: str, names: Iterable[str]) -> None:
        values = tuple(ListedValue(name) for name in dict.fromkeys(names) if self._tokens(name))
        phrases: defaultdict[str, float] = defaultdict(float)
        for listed in values:
            for said in sorted(ways := self._names.ways(listed.value)):
                phrases[" ".join(said)] += 1 / len(ways)
        if values:
            self.slots[kind], self._phrases[kind] = Slot(values=values), phrases

    def _add_parts(self) -> None:
        names = (listed.value for kind, slot in self.slots.items() if " " in kind for listed in slot.values)
        pieces = [
            " ".join(self._tokens(" ".join(piece)))
            for words in map(str.split, names)
            for cut in range(1, len(words))
            for piece in (words[:cut], words[cut:])
        ]
        small = {
            token for phrase in self._vocabulary.meanings for token in phrase
        } | self._vocabulary.numerals
        kinds = sorted(self._vocabulary.words - small)
        self._phrases[_A_PART] = Counter(filter(None, [*pieces, *kinds]))

    def _varied(self) -> Iterator[Tokens]:
        """The templates' sentences, as people wrap and join them, and the answers to "which one?"."""
        rng, phrases, sentences = (
            self._rng,
            language(self._lang).phrases,
            [*self._sampled(), *self._natural()],
        )
        skipped = [self._tokens(words) for words in self._intents.skip_words]
        for said in sentences:
            if rng.random() < _JOINED:
                said = (*said, self._and, *rng.choice(sentences))
            if rng.random() < _OPENED:
                said = (*rng.choice(rng.choice([skipped or [()], phrases.asks_to, phrases.openers])), *said)
            yield (*said, *rng.choice(phrases.closers)) if rng.random() < _CLOSED else said
        kinds = [kind for kind in self._phrases if not self.slots.get(kind, Slot()).type]
        for kind in rng.choices(kinds, k=round(_ANSWERS * len(sentences))):
            yield (*rng.sample(sorted(phrases.articles), rng.randrange(2)), class_symbol(kind))

    def _sampled(self) -> Iterator[Tokens]:
        """An intent that has few templates is not as rare as that makes it seem."""
        for intent in self._intents.intents.values():
            templates = [(template, block) for block in intent.data for template in block.sentences]
            for template, block in templates * round(_SAMPLES * (len(templates) or 1) ** -_EVENING):
                with suppress(_NotInThisHome):
                    pieces = enumerate(_SYMBOL.split(self._said(template.expression, block)))
                    yield tuple(t for at, text in pieces for t in ([text] if at % 2 else self._tokens(text)))

    def _natural(self) -> Iterator[Tokens]:
        """Commands in no template's words. They need no sense, as n-grams keep only what follows what."""
        rng, roles = self._rng, defaultdict[str, list[Tokens]](list)
        for phrase, (role, _) in self._vocabulary.meanings.items():
            roles[role].append(phrase)
        for phrase, unit in self._vocabulary.units.items():
            roles[unit].append(phrase)
        things = [kind for kind in self._phrases if kind.startswith("name ")]
        roles["thing"] = [(class_symbol(kind),) for kind in (*things, *[_A_PART] * (1 + len(things)))]
        roles["place"] = [
            (class_symbol(kind),) for kind in ("area", "area", "floor") if kind in self._phrases
        ]
        roles["number"] = [(self._number(RangeSlotList(None, 0, 100)),)]
        for _ in range(_NATURAL):
            said = [role for step in _COMMAND for role in rng.choice(step.split("|")).split()]
            yield tuple(token for role in said for token in rng.choice(roles[role] or [()]))

    def _said(self, part: parts.Expression, block: IntentData) -> str:
        """One way to say a part of a template, with a symbol for each class."""
        match part:
            case parts.TextChunk():
                return part.text
            case parts.Alternative():
                return self._said(self._rng.choice(part.items), block)
            case parts.Permutation():
                return " ".join([self._said(i, block) for i in self._rng.sample(part.items, len(part.items))])
            case parts.Group():
                return "".join([self._said(item, block) for item in part.items])
            case parts.RuleReference():
                rule = (
                    block.expansion_rules.get(part.rule_name) or self._intents.expansion_rules[part.rule_name]
                )
                return self._said(rule.expression, block)
        assert isinstance(part, parts.ListReference)
        return self._value(part, block)

    def _value(self, part: parts.ListReference, block: IntentData) -> str:
        rng, name = self._rng, part.list_name
        listed = block.slot_lists.get(name) or self._intents.slot_lists.get(name)
        if bounds := part.get_inline_range():
            listed = RangeSlotList(None, *bounds)
        if isinstance(listed, RangeSlotList):
            return self._number(listed)
        if isinstance(listed, TextSlotList) and listed.values:
            return self._said(rng.choice(listed.values).text_in, block)
        if listed:  # a wildcard: after so many different words, the graph goes on in the general language
            self.open.add(part.slot_name)
            return " ".join(rng.choices(self._common, k=rng.randint(1, 2)))
        return f" {self._and} ".join([self._name(name, block) for _ in range(1 + (rng.random() < _PAIR))])

    def _name(self, kind: str, block: IntentData) -> str:
        if kind == "name":
            wanted, unwanted = (
                _listed(rule.get("domain")) for rule in (block.requires_context, block.excludes_context)
            )
            domains = [d for d in self._domains if d in (wanted or [d]) and d not in unwanted]
            if domains and self._rng.random() < _PART:
                kind = _A_PART
            elif domains:
                kind = f"name {self._rng.choices(domains, [self._domains[d] ** 0.5 for d in domains])[0]}"
        if kind not in self._phrases:
            raise _NotInThisHome
        return class_symbol(kind)

    def _number(self, listed: RangeSlotList) -> str:
        kind = f"{listed.start} to {listed.stop} by {listed.step} {listed.fraction_type}"
        if kind not in self.slots:
            self.slots[kind] = Slot("number", min=listed.start, max=listed.stop)
            numbers = (
                list(listed.get_numbers())
                if listed.stop - listed.start < _MOST_NUMBERS * listed.step
                else [listed.start]
            )
            self._phrases[kind] = {
                " ".join(said): 1 / (1 + rank)
                for n in numbers
                for rank, said in enumerate(readings(f"{n:g}", self._lang))
            }
        return class_symbol(kind)


class _NotInThisHome(Exception):
    """A template needs a kind of name that the home has none of."""


def _listed(value: Any) -> list[str]:
    value = value.get("value") if isinstance(value, Mapping) else value
    return [value] if isinstance(value, str) else list(value or ())
