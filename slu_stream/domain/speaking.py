"""Patterns of written text become the trees of spoken tokens that a bundle keeps."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, product

from slu_stream.domain.templates import Pattern, SlotReference, edges_of, has_gap
from slu_stream.languages import readings, speak, tokenise
from slu_stream.slots import Slot
from slu_stream.values import Listing
from slu_stream.wordings.grammar import Blank, Group, Kind, Node, group

_MOST_SPELLINGS = 1000  # of one word whose letters come from several brackets, as in `(un|re)lock[s|ed]`
_STUCK = re.compile(r"(?:['’](?:s|d|ll|re|ve)\b|[^\W\d_]+)", re.IGNORECASE)

_Part = Pattern | SlotReference | str


class SpokenGrammar:
    def __init__(
        self,
        lists: Mapping[str, Slot],
        slots: Mapping[str, Slot],
        shown: Mapping[str, Sequence[str]],  # by list, the words with which examples fill it
        language: str,
    ) -> None:
        self._lists, self._slots, self._shown, self._language = lists, slots, shown, language
        self._pattern = cache(self._speak_pattern)
        self._blank = cache(self._speak_blank)

    def speak(self, pattern: Pattern) -> Group:
        spoken = self._pattern(pattern, _MOST_SPELLINGS)
        return spoken if isinstance(spoken, Group) else group("all", [spoken])

    def _speak_pattern(self, pattern: Pattern, spellings: int) -> Node:
        if pattern.kind == "all":
            return self._run(pattern.parts, spellings)
        return _simplest(pattern.kind, [self._run([part], spellings) for part in pattern.parts])

    def _run(self, parts: Sequence[_Part], spellings: int) -> Node:
        nodes: list[Node] = []
        plain: list[_Part] = []
        for word in _words(list(_flattened(parts))):
            choices = [at for at, part in enumerate(word) if isinstance(part, Pattern)]
            if not choices:
                plain += word
                continue
            nodes += self._plain(plain)
            plain, choice = [], word[choices[0]]
            assert isinstance(choice, Pattern)
            if len(word) == 1:
                nodes.append(self._pattern(choice, spellings))
            elif choice.kind == "one" and spellings > 1:
                spelled = ([*word[: choices[0]], part, *word[choices[0] + 1 :]] for part in choice.parts)
                fewer = spellings // len(choice.parts)
                nodes.append(_simplest("one", [self._run(each, fewer) for each in spelled]))
            else:
                nodes += [self._run([part], spellings) for part in word]
        return _simplest("all", nodes + self._plain(plain))

    def _plain(self, parts: Sequence[_Part]) -> list[Node]:
        """Text and blanks, with no choice among them."""
        nodes: list[Node] = []
        for is_text, run in groupby(parts, lambda part: isinstance(part, str)):
            if not is_text:
                nodes += map(self._blank, run)
                continue
            text = "".join(map(str, run))
            if nodes and isinstance(nodes[-1], Blank) and (stuck := _STUCK.match(text)):
                nodes[-1] = nodes[-1]._replace(suffix=stuck[0].lower().replace("’", "'"))
                text = text[stuck.end() :]
            nodes += self._text(text.split())
        return nodes

    def _text(self, words: Sequence[str]) -> Iterator[Node]:
        """Each word in all its readings. One at an edge may depend on what comes there, as "am" does."""
        ways: list[list[Sequence[str]]] = [[] for _ in words]
        for before, after in product(([], ["1"]), ([], ["1"])):
            spoken = speak([*before, *words, *after], self._language)
            said: list[list[str]] = [[] for _ in range(len(words) + 2)]
            for token, owner in zip(*spoken, strict=True):
                said[owner + 1 - len(before)].append(token)
            for known, tokens in zip(ways, said[1:], strict=False):
                known.append(tokens)
        for word, known in zip(words, ways, strict=True):
            known += readings(word, self._language)[1:]
            yield _simplest("one", [_simplest("all", tokens) for tokens in known])

    def _speak_blank(self, blank: SlotReference) -> Blank:
        drawn, slot = self._lists[blank.source], self._slots.get(blank.slot, Slot())
        shown = list(self._shown.get(blank.source, ())) if drawn.type else []
        barred: frozenset[str] = frozenset()
        if drawn.values != slot.values:
            listing = Listing(slot.values, self._language)
            texts = [text for listed in drawn.values for text in (listed.value, *listed.say)]
            meanings = {text: listing.exactly(tokenise(text, self._language)) for text in texts}
            shown += [text for text, value in meanings.items() if value is None]
            barred = frozenset(listed.value for listed in slot.values).difference(meanings.values())
        return Blank(
            blank.slot,
            replace(drawn, values=()),
            Listing(drawn.values, self._language).longest,
            frozenset(" ".join(tokenise(text, self._language)) for text in shown),
            barred,
        )


def _flattened(parts: Sequence[_Part]) -> Iterator[_Part]:
    """Choices, blanks, words and gaps."""
    for part in parts:
        if isinstance(part, str):
            yield from re.findall(r"\s+|\S+", part)
        elif isinstance(part, Pattern) and part.kind == "all":
            yield from _flattened(part.parts)
        else:
            yield part


def _words(parts: Sequence[_Part]) -> Iterator[Sequence[_Part]]:
    """The parts, cut wherever every sentence has a gap."""
    edges = [edges_of(part) for part in parts]
    start = 0
    for at in range(1, len(parts) + 1):
        before, after = reversed(edges[:at]), edges[at:]
        if has_gap((e.gap_first, e.may_be_empty) for e in after) or has_gap(
            (e.gap_last, e.may_be_empty) for e in before
        ):
            yield parts[start:at]
            start = at


def _simplest(kind: Kind, parts: Sequence[Node]) -> Node:
    if kind == "one":
        parts = list(dict.fromkeys(parts))
    elif kind == "all":
        runs = (part.parts if isinstance(part, Group) and part.kind == "all" else [part] for part in parts)
        parts = [part for run in runs for part in run]
    return parts[0] if len(parts) == 1 else group(kind, parts)
