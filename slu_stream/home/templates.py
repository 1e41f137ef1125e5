"""Home Assistant's own sentences and the user's, matched as its default agent matches them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from hassil.intents import Intents, SlotList, TextSlotList
from hassil.recognize import RecognizeResult, recognize_ranked
from hassil.util import merge_dict, remove_punctuation
from home_assistant_intents import get_intents

from slu_stream.home.commands import Command
from slu_stream.home.names import Named, Names
from slu_stream.home.records import Entity, Home
from slu_stream.languages import speak

_CUSTOM = "is_custom"
_SOMEWHERE = "\0"  # stands in for the area of a satellite that has none
_HYPHEN = re.compile(r"(\{[^}]*\}|<[^>]*>)|-")  # outside the names of lists and rules

_Written = list[tuple[str, tuple[int, int]]]  # words for hassil, each with its span among the turn's


class Match(NamedTuple):
    command: Command
    wildcards: frozenset[str]  # the slots that took any words at all
    is_custom: bool
    lacks_area: bool  # its template is for the satellite's area, and there is none


def _loaded(lang: str, custom: Sequence[Mapping[str, Any]] = ()) -> tuple[Mapping[str, Any], Intents]:
    """The package's document for a language, with those of custom sentence files merged into it."""
    document: dict[str, Any] = get_intents(lang) or {}
    for own in deepcopy(list(custom)):
        for intent in own.get("intents", {}).values():
            for block in intent.get("data", ()):
                block["metadata"] = {**block.get("metadata", {}), _CUSTOM: True}
        merge_dict(document, own)
    return document, Intents.from_dict(_unhyphenated(document))


_built_in = cache(_loaded)


class Templates:
    def __init__(self, custom: Sequence[Mapping[str, Any]], home: Home, names: Names, lang: str) -> None:
        self.document, self._intents = _loaded(lang, custom) if custom else _built_in(lang)
        self._home, self._names, self._lang = home, names, lang
        self._lists: dict[str, SlotList] = {
            "name": self._listed(home.entities),
            "area": self._listed(home.areas),
            "floor": self._listed(home.floors),
        }
        self.match(["one"], None)  # hassil parses its templates when they are first needed

    def _listed(self, named: Iterable[Named]) -> TextSlotList:
        values = [
            (form, each.name, _context(each))
            for each in named
            for name in (each.name, *each.aliases)
            for form in {remove_punctuation(name).strip().lower(), *map(_elided, self._names.ways(name))}
            if form
        ]
        return TextSlotList.from_tuples(values, allow_template=False)

    def match(self, words: Sequence[str], area: str | None) -> Match | None:
        """The words as they are written, or else as a speaker's would have been."""
        written = [(word, (at, at + 1)) for at, word in enumerate(words)]
        found, spoken = self._match(written, area), self._spoken(words)
        if (found and not found.wildcards) or [word for word, _ in spoken] == [
            word.lower() for word in words
        ]:
            return found
        matches = filter(None, (found, self._match(spoken, area)))
        return max(matches, key=lambda each: (each.is_custom, len(each.command.spans)), default=None)

    def _spoken(self, words: Sequence[str]) -> _Written:
        """In spoken form, but with "l' eau" and "t v" joined as the templates have them."""
        joined: _Written = []
        letters = 0
        for token, owner in zip(*speak(words, self._lang), strict=True):
            letters = letters + 1 if len(token) == 1 and token not in "aày" else 0
            if joined and (joined[-1][0].endswith("'") or letters > 1):
                text, (start, _) = joined.pop()
                joined.append((text + token, (start, owner + 1)))
            else:
                joined.append((token, (owner, owner + 1)))
        return joined

    def _match(self, words: _Written, area: str | None) -> Match | None:
        results = recognize_ranked(
            " ".join([word for word, _ in words]),
            self._intents,
            self._lists,
            intent_context={"area": {"value": area or _SOMEWHERE, "text": area or ""}},
            language=self._lang,
            best_metadata_key=_CUSTOM,
            best_slot_name="name",
        )
        matches = [_match_of(result, words) for result in results]
        matches = [each for each in matches if each.is_custom == matches[0].is_custom]
        # A name gives way to a kind if it is not where the sentence points, and the kind is there.
        nameless = [each for each in matches if "name" not in each.command.slots and not each.wildcards]
        if nameless and not self._is_in_scope(
            matches[0], area if "area" in nameless[0].command.slots else None
        ):
            other = next(each for each in matches if each in nameless or self._is_in_scope(each, area))
            if self._home.matching(other.command.slots):
                return other
        return matches[0] if matches else None

    def _is_in_scope(self, match: Match, area: str | None) -> bool:
        slots = dict(match.command.slots)
        if area and "floor" not in slots:
            slots.setdefault("area", area)
        return "name" not in slots or "name" in match.wildcards or bool(self._home.matching(slots))


def _unhyphenated(document: Mapping[str, Any]) -> dict[str, Any]:
    """Speech has no hyphens, so each of the templates' may be a space."""

    def loosened(template: str) -> str:
        return _HYPHEN.sub(lambda found: found[1] or "(-| )", template)

    copy = deepcopy(dict(document))
    copy["expansion_rules"] = {name: loosened(rule) for name, rule in copy["expansion_rules"].items()}
    for intent in copy["intents"].values():
        for block in intent["data"]:
            block["sentences"] = list(map(loosened, block["sentences"]))
    return copy


def _elided(tokens: Sequence[str]) -> str:
    return " ".join(tokens).replace("' ", "'")


def _context(named: Named) -> dict[str, str]:
    if not isinstance(named, Entity):
        return {}
    return {"domain": named.domain} | ({"device_class": named.device_class} if named.device_class else {})


def _match_of(result: RecognizeResult, words: _Written) -> Match:
    starts = [0, *accumulate(len(word) + 1 for word, _ in words)]
    slots: dict[str, Any] = {}
    spans: dict[str, tuple[int, int]] = {}
    for name, slot in result.entities.items():
        value = slot.value.strip() if slot.is_wildcard else slot.value
        slots[name] = int(value) if isinstance(value, float) and value.is_integer() else value
        if slot.text_span:
            own = words[bisect_right(starts, slot.text_span[0]) - 1 : bisect_left(starts, slot.text_span[1])]
            spans |= {name: (own[0][1][0], own[-1][1][1])} if own else {}
    wildcards = frozenset(name for name, slot in result.entities.items() if slot.is_wildcard)
    if "name" in slots.keys() - wildcards and "domain" in result.context:
        slots.setdefault("domain", result.context["domain"])
    known = {name: value for name, value in slots.items() if value != _SOMEWHERE}
    command = Command(result.intent.name, known, spans, result.response, (0, words[-1][1][1]))
    return Match(
        command, wildcards, bool((result.intent_metadata or {}).get(_CUSTOM)), len(known) < len(slots)
    )
