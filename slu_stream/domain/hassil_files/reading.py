"""hassil's files become a domain's source.

To training, each meaning is an intent of its own, under a label: `HassTurnOn (domain: "fan")`. The bundle
keeps the document, from which `understanding/hassil_meanings.py` gives each frame its intent and slots.
"""

import re
from collections import Counter
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import orjson
from hassil.intents import Intents, RangeSlotList, TextSlotList

from slu_stream.domain.hassil_files.documents import Document, Written, merge, read_documents
from slu_stream.domain.hassil_files.finding import folder_language
from slu_stream.domain.hassil_files.lists import forms_of, range_slot, stand_ins
from slu_stream.domain.hassil_files.scopes import Blanks, Definitions, Scope
from slu_stream.domain.source import DomainSource
from slu_stream.errors import InputError
from slu_stream.languages import LANGUAGES, language_and_region
from slu_stream.slots import ListedValue, Slot

_CONDITIONS = ("slots", "requires_context", "excludes_context", "response", "required_keywords")
_MOST_SPELLED = 2000  # numbers of a range: hassil spells out every one before it matches a word


def checked_document(path: Path, language: str) -> Document:
    document = _merged(read_documents(path, language.__eq__), language)
    _Compiler(document, language)  # for the names that nothing defines
    return document


def read_hassil(path: Path, language: str | None) -> DomainSource:
    documents = list(read_documents(path, language.__eq__ if language else LANGUAGES.__contains__))
    stated = {
        language_and_region(each["language"])[0]: each["language"] for each in documents if "language" in each
    }
    if len(stated) > 1:
        raise InputError(
            path, None, f"there are files in {' and '.join(sorted(stated))}; choose with --language"
        )
    lang = next(iter(stated), language or "en")
    source = DomainSource(language=stated[lang].place if stated else None)
    if lang in LANGUAGES and language in (None, lang):  # or else generation says what is wrong
        _Compiler(_merged(documents, lang), lang).fill(source)
        if not source.templates:
            raise InputError(
                path, None, f"no intent has sentences here, in {language or ' or '.join(LANGUAGES)}"
            )
    return source


def _merged(documents: Iterable[Document], lang: str) -> Document:
    merged: Document = {}
    for document in documents:
        if language_and_region(document.get("language", lang))[0] == lang:
            merge(merged, document)
    return merged


def _built_in(lang: str) -> Document:
    if find_spec("home_assistant_intents") is None:
        return {}
    from home_assistant_intents import get_intents

    return get_intents(lang) or {}


class _Compiler:
    """It resolves every name that a sentence uses, and sorts the sentences by what they mean."""

    def __init__(self, document: Document, lang: str) -> None:
        self._lang, self._found, built_in = lang, Definitions(), _built_in(lang)
        stated = document.get("language")
        if isinstance(stated, Written) and folder_language(Path(stated.place.path)):
            # In Home Assistant, custom sentences add to the lists and skip words that it has.
            own, document = (
                document,
                {key: built_in[key] for key in ("lists", "skip_words") if key in built_in},
            )
            merge(document, own)
        self._document, self._built_in = document, built_in
        self._blocks: list[
            tuple[str, str, Document]
        ] = []  # an intent, a meaning of it, and a block with that
        for intent, fields in document.get("intents", {}).items():
            for block in fields["data"]:
                self._add(intent, block)
        scope = Scope({}, document, built_in, self._found)
        self._refused = [scope.rewrite(text, text.place)[0] for text in document.get("refuse", ())]

    def _add(self, intent: str, block: Document) -> None:
        scope, parts = Scope(block, self._document, self._built_in, self._found), dict[str, Document]()
        for text in block["sentences"]:
            line, blanks = scope.rewrite(text, text.place)
            meaning = self._meaning(block, blanks)
            if meaning not in parts:
                parts[meaning] = {key: block[key] for key in _CONDITIONS if key in block}
                parts[meaning] |= {"sentences": [], "lists": scope.local, "blanks": {}}
                self._blocks.append((intent, meaning, parts[meaning]))
            parts[meaning]["sentences"].append(line)
            parts[meaning]["blanks"] |= blanks

    def _meaning(self, block: Document, blanks: Blanks) -> str:
        """What a sentence brings to the frame, beside the values that are said."""
        given = [f"{slot}: {orjson.dumps(value).decode()}" for slot, value in block.get("slots", {}).items()]
        needed = block.get("requires_context", {}).items()
        given += [f"{key} from context" for key, how in needed if isinstance(how, dict) and how.get("slot")]
        factors = {
            (slot, self._found.lists[name].get("range", {}).get("multiplier", 1)) for slot, name in blanks
        }
        given += [f"{slot} times {factor:g}" for slot, factor in factors if factor != 1]
        return ", ".join(sorted(given))

    def fill(self, source: DomainSource) -> None:
        meanings = Counter(intent for intent, _ in dict.fromkeys(each[:2] for each in self._blocks))
        lists, intents = (
            {name: _matchable(fields) for name, fields in self._found.lists.items()},
            dict[str, Any](),
        )
        for intent, meaning, block in self._blocks:
            label = intent if meanings[intent] == 1 else f"{intent} ({meaning or 'no fixed slots'})"
            source.templates.setdefault(label, []).extend(block["sentences"])
            source.strict.update([label] if self._document["intents"][intent].get("strict") else [])
            origins = [list(line.origin) for line in block["sentences"]]
            metadata = {"label": label, "blanks": list(block.pop("blanks")), "origins": origins}
            own = {name: lists[name] for name in sorted(block["lists"])}
            texts = [line.text for line in block["sentences"]]
            block |= {"sentences": texts, "lists": own, "metadata": metadata}
            intents.setdefault(intent, {"data": []})["data"].append(block)
        source.rules, source.refused = self._found.rules, self._refused
        replies = (each.get("responses", {}).get("intents", {}) for each in (self._built_in, self._document))
        built_in, own_replies = replies
        document = {
            "language": self._lang,
            "intents": intents,
            "lists": lists,
            "expansion_rules": {name: line.text for name, line in source.rules.items()},
            "skip_words": self._document.get("skip_words", []),
            "settings": self._document.get("settings", {}),
            "replies": {name: built_in.get(name, {}) | own_replies.get(name, {}) for name in intents},
            "forms": {},
            "stand_ins": {},
        }
        self._add_slots(source, document)
        # hassil leaves skip words in a wildcard at a sentence's edge, but only if its list is global.
        document["lists"] = {
            name: fields
            for name, fields in lists.items()
            if name in self._found.shared or not fields.get("wildcard")
        }
        source.hassil = orjson.loads(orjson.dumps(document))

    def _add_slots(self, source: DomainSource, document: Document) -> None:
        intents = Intents.from_dict(document)
        lines = (*source.rules.values(), *(line for own in source.templates.values() for line in own))
        words = {word for line in lines for word in re.findall(r"\w+", line.text.lower())}
        for name, values in intents.slot_lists.items():
            if isinstance(values, RangeSlotList):
                source.slots[name] = range_slot(values)
            elif isinstance(values, TextSlotList) and values.values:
                forms = document["forms"][name] = forms_of(values, intents)
                if not forms:
                    self._found.first_use[name].fail(f"no value of the list {name!r} has any words")
                source.slots[name] = Slot(values=tuple(map(ListedValue, forms)))
            else:
                made = document["stand_ins"][name] = stand_ins(name, self._lang, words)
                source.slots[name] = Slot(values=tuple(map(ListedValue, made)), open=True)


def _matchable(fields: Document) -> Document:
    """A long range is matched by hassil in digits alone. Our own wordings read its words."""
    numbers = fields.get("range")
    if "values" in fields or not numbers:
        return fields
    count = (numbers["to"] - numbers["from"]) / numbers.get("step", 1) * (10 if "fractions" in numbers else 1)
    return {"range": numbers | {"words": False, "digits": True}} if count > _MOST_SPELLED else fields
