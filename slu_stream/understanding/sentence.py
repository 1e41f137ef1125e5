"""A sentence as the rules for repairs and negation see it: items, and the cues in the gaps between them."""

from collections.abc import Sequence

from slu_stream.frames import Word
from slu_stream.languages import Spoken, language
from slu_stream.understanding.mentions import Item
from slu_stream.understanding.scanning import scan, without_fillers

_PAUSE = 0.25  # seconds of silence that may stand for a comma
_PUNCTUATION = tuple(",.;:!?…—")


class Sentence:
    """Gap i lies before item i, and the last gap follows the last item. A slot's own words hold no cue."""

    def __init__(self, words: Sequence[Word], spoken: Spoken, items: list[Item], lang: str) -> None:
        self.words, self.items, self.lang = words, items, lang
        self.tokens, self.owners = spoken
        self.cues = language(lang).cues
        starts, ends = [0, *(item.end for item in items)], [*(item.start for item in items), len(self.tokens)]
        self.gaps = list(zip(starts, ends, strict=True))
        self.found = [list(scan(self.tokens, start, end, lang)) for start, end in self.gaps]
        self.doubts: list[str] = []

    def doubt(self, kind: str, item: Item) -> None:
        self.doubts.append(f"{kind}:{item.name}")

    def said(self, start: int, end: int | None = None) -> list[str]:
        return without_fillers(self.tokens[start:end], self.lang)

    def is_polite(self, start: int, end: int | None = None) -> bool:
        """Whether a stretch holds nothing but words such as "please"."""
        return self.cues.politeness.issuperset(self.said(start, end))

    def standing(self, before: int) -> list[Item]:
        """The items before an index that are not withdrawn, the nearest first."""
        return [item for item in reversed(self.items[:before]) if not item.reason]

    def repeats(self, index: int) -> list[Item]:
        """The earlier items that stand, and that say just what this one does."""
        item = self.items[index]
        return [
            other for other in self.standing(index) if other.name == item.name and other.agrees_with(item)
        ]

    def preposition(self, item: Item) -> str | None:
        for token in reversed(self.tokens[max(item.start - 2, 0) : item.start]):
            if token not in self.cues.determiners:
                return token if token in self.cues.prepositions else None
        return None

    def is_punctuated(self, position: int) -> bool:
        """Whether punctuation comes just before the token at `position`."""
        if not 0 < position < len(self.tokens):
            return False
        words = self.words[self.owners[position - 1] : self.owners[position]]
        return any(word.word.endswith(_PUNCTUATION) for word in words)

    def is_paused(self, position: int) -> bool:
        """Whether silence does. It is weaker than a comma, since people also pause to think."""
        if not 0 < position < len(self.tokens):
            return False
        end, start = self.words[self.owners[position - 1]].end, self.words[self.owners[position]].start
        return end is not None and start is not None and start - end >= _PAUSE
