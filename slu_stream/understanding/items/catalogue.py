"""What one intent's items are made of, arranged for reading a sentence."""

from collections.abc import Collection, Iterable, Sequence

from rapidfuzz.distance import Prefix

from slu_stream.languages import language, tokenise
from slu_stream.languages.schema import Phrase
from slu_stream.slots import ItemKind

Kinds = frozenset[ItemKind]

_ROOT, _ENDING = 4, 3  # letters that two forms of a word share at least, and that each has besides at most


class Catalogue:
    def __init__(
        self,
        intent: str,
        kinds: Sequence[ItemKind],
        slots: Collection[str],
        words: Collection[str],
        lang: str,
    ) -> None:
        """`slots` and `words` are all that the intent's wordings have, in items or not."""
        self.lang, self.words, self.cues = lang, language(lang).orders, language(lang).cues
        self.stem, self.glue = language(lang).spoken.stem, self.words.glue
        self.kinds, self.slots = kinds, tuple(slots)
        self.counts = tuple(dict.fromkeys(kind.count for kind in kinds if kind.count))
        self.heads = {kind.head for kind in kinds if kind.head}
        self.lists = {slot for kind in kinds for slot in kind.lists}
        self.nouns: dict[Phrase, Kinds] = {}
        for kind in kinds:
            for stems in (tuple(map(self.stem, noun.split())) for noun in kind.nouns):
                self.nouns[stems] = self.nouns.get(stems, frozenset()) | {kind}
        marks = [(slot, tuple(mark.split())) for k in kinds for slot, own in k.marks.items() for mark in own]
        self.marked = {slot for slot, _ in marks} - {slot for slot, mark in marks if not mark}
        self.refusing = {slot for slot, mark in marks if mark in self.cues.negation} & self.marked
        self.marks = self._with_synonyms([(slot, m) for slot, m in marks if m and slot not in self.refusing])
        announcing = {word for mark in self.marks for word in mark} - self.glue
        self._own = set(words) - announcing - self.cues.either
        self._intent = self._name_words(intent)
        names = (*slots, *(kind.name for kind in kinds))
        self._names = {name: self._name_words(name) - announcing for name in names if name not in self.counts}

    def _with_synonyms(self, marks: list[tuple[str, Phrase]]) -> dict[Phrase, set[str]]:
        """A slot for "extra" is one for "more" too, unless the file gives that word to another."""
        found: dict[Phrase, set[str]] = {}
        for slot, mark in marks:
            found.setdefault(mark, set()).add(slot)
        for degree in self.words.degrees:
            if slots := {slot for slot, mark in marks if mark in degree}:
                found = dict.fromkeys(degree, slots) | found
        return found

    def _name_words(self, name: str) -> set[str]:
        return set(tokenise(name.replace("_", " ").replace(".", " "), self.lang)) - self.glue

    def having(self, slots: Iterable[str]) -> Kinds:
        return frozenset(kind for slot in slots for kind in self.kinds if slot in kind.slots)

    def first(self, kinds: Kinds) -> ItemKind:
        return next(kind for kind in self.kinds if kind in kinds)

    def is_own(self, token: str) -> bool:
        """Whether the intent's wordings have the word, or its name does."""
        return token in self._own or _is_form(token, self._intent)

    def named_by(self, token: str) -> set[str]:
        """The slots and kinds whose names have the word: "sized" names `size`."""
        return {name for name, words in self._names.items() if _is_form(token, words)}

    def is_content(self, token: str) -> bool:
        """Whether it is the domain's own word, and may stand inside a thing's name: a "side" of fries."""
        return token not in self.glue and (self.is_own(token) or bool(self.named_by(token)))


def _is_form(token: str, words: Iterable[str]) -> bool:
    for word in words:
        shared = Prefix.similarity(token, word)
        if token == word or (shared >= _ROOT and max(len(token), len(word)) - shared <= _ENDING):
            return True
    return False
