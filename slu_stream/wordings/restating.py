"""Says a frame back in a domain's own words, as near as they come to what the speaker said."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import Indel

from slu_stream.labels import Mention, Origin
from slu_stream.languages import language
from slu_stream.wordings.grammar import Blank, Group, Wording
from slu_stream.wordings.outlines import Outline, Outliner, Slots, Spot

_ABSENT_WORD = 0.6  # the cost of a word that the speaker did not say, where one that they said gains 1

_Items = tuple[str | Spot, ...]


class Restatement(NamedTuple):
    tokens: tuple[str, ...]
    origin: Origin
    is_example: bool
    missing: tuple[str, ...]  # slots that the wording needs, and no mention fills
    appended: tuple[str, ...]  # slots of the mentions that the wording has no blank for


class _Option(NamedTuple):
    """One way to say one part of an outline."""

    items: _Items
    content: frozenset[str]  # stems of the words that are neither optional nor function words


class _Draft(NamedTuple):
    distance: int
    items: _Items
    wording: Wording
    choices: Sequence[Sequence[_Option]]  # for each part of its outline
    picks: list[_Option]


class Restater:
    def __init__(self, wordings: Sequence[Wording], lang: str) -> None:
        self._by_intent: dict[str | None, list[Wording]] = {}
        for wording in wordings:
            self._by_intent.setdefault(wording.intent, []).append(wording)
        cues, phrases = language(lang).cues, language(lang).phrases
        self._stem = language(lang).spoken.stem
        self._determiners = cues.determiners | phrases.articles
        self._prepositions = cues.prepositions | cues.having | (cues.excluding & phrases.dangling)
        self._comparisons = cues.comparisons
        self._links = self._prepositions | cues.both | cues.either
        self._function_words = self._determiners | self._links | set(chain(*phrases.asks_to))
        self._outlined = lru_cache(256)(self._outline)
        self._options = lru_cache(1 << 14)(self._options_of)
        self._runs_before = lru_cache(1024)(self._runs_before_of)
        self._introduction = lru_cache(1024)(self._introduction_of)

    def nearest(
        self,
        intent: str,
        tokens: Sequence[str],
        mentions: Sequence[Mention],
        count: int,
        exclude: Collection[Origin],
    ) -> list[Restatement]:
        mentions = sorted(mentions, key=lambda mention: mention.start)
        said: list[str | Spot] = list(tokens)
        for mention in reversed(mentions):
            said[mention.start : mention.end] = [Spot(mention.name)]
        search = _Search(said)
        drafts: list[_Draft] = []
        for tier in self._outlined(intent, tuple(sorted(mention.name for mention in mentions))):
            if drafts := [search.draft(w, choices) for w, choices in tier if w.origin not in exclude]:
                break
        drafts.sort(key=_distance)
        drafts += [varied for draft in drafts[:count] for varied in search.variations(draft, count)]
        found: dict[tuple[str, ...], Restatement] = {}
        for draft in _most_varied_first(sorted(drafts, key=_distance)):
            if len(found) >= count:
                break
            restatement = self._filled(draft, tokens, mentions)
            found.setdefault(restatement.tokens, restatement)
        return list(found.values())

    def _outline(self, intent: str, wanted: Slots) -> list[list[tuple[Wording, list[list[_Option]]]]]:
        """The intent's outlines in tiers, by how many slots they would leave missing or appended."""
        outliner = Outliner(wanted)
        tiers: dict[int, list[tuple[Wording, list[list[_Option]]]]] = {}
        for wording in self._by_intent.get(intent, ()):
            found = outliner.outlines(wording.sentences)
            fewest = min(each.unfilled - len(held) for held, each in found.items())
            outlines = (each.outlines for held, each in found.items() if each.unfilled - len(held) == fewest)
            tiers.setdefault(fewest, []).extend((wording, self._choices(o)) for o in chain(*outlines))
        return [tiers[misfit] for misfit in sorted(tiers)]

    def _choices(self, outline: Outline) -> list[list[_Option]]:
        """The ways to say each part, with each run of fixed words as one part."""
        choices: list[list[_Option]] = []
        for options in map(self._options, outline):
            if choices and len(choices[-1]) == len(options) == 1:
                [before], [after] = choices.pop(), options
                options = [_Option(before.items + after.items, before.content | after.content)]
            choices.append(options)
        return choices

    def _options_of(self, part: str | Spot | Group) -> list[_Option]:
        if not isinstance(part, Group):
            return [_Option((part,), self._content([part]))]
        return [_Option(tuple(map(str, items)), self._content(needed)) for items, needed in part.phrases]

    def _content(self, items: Collection[object]) -> frozenset[str]:
        return frozenset(self._stem(i) for i in items if isinstance(i, str) and i not in self._function_words)

    def _filled(self, draft: _Draft, tokens: Sequence[str], mentions: Sequence[Mention]) -> Restatement:
        words: list[str] = []
        left, missing, fixed = list(mentions), [], 0
        for item, following in zip(draft.items, (*draft.items[1:], None), strict=False):
            if isinstance(item, str):
                words.append(item)
            elif item.filled:
                left.remove(mention := next(m for m in left if m.name == item.slot))
                words += tokens[mention.start : mention.end]
                fixed = len(words)
            else:
                missing.append(item.slot)
                lead = self._lead(words[fixed:])
                if lead and lead[0] in self._links and self._is_particle(lead[0], draft.wording.intent):
                    lead = lead[1:]
                if (lead and lead[0] in self._links) or following is None or following in self._links:
                    del words[len(words) - len(lead) :]
        for mention in left:
            said = (tuple(tokens[max(mention.start - size, 0) : mention.start]) for size in (4, 3, 2, 1))
            own = (run for run in said if run in self._runs_before(mention.name))
            words += next(own, ()) or self._introduction(draft.wording.intent, mention.name)
            words += tokens[mention.start : mention.end]
        appended = tuple(mention.name for mention in left)
        return Restatement(
            tuple(words), draft.wording.origin, draft.wording.is_example, (*missing,), appended
        )

    def _lead(self, before: Sequence[object]) -> tuple[str, ...]:
        """The preposition and the determiners with which some words end."""
        start = len(before)
        while start and before[start - 1] in self._determiners:
            start -= 1
        start -= bool(start and before[start - 1] in self._links)
        return tuple(map(str, before[start:]))

    def _is_particle(self, word: str, intent: str | None) -> bool:
        """Whether a sentence of the intent may end with it, as "turn the fan on" does."""
        sentences = (p.items for wording in self._by_intent[intent] for p in wording.sentences.phrases)
        return any(items[-1:] == (word,) for items in sentences)

    def _runs_before_of(self, slot: str) -> set[tuple[object, ...]]:
        """The words, from a preposition on, that the file anywhere puts before a slot: "under the name"."""
        return {
            items[start:at]
            for wording in chain(*self._by_intent.values())
            if slot in wording.sentences.slots
            for items, _ in wording.sentences.phrases
            for at, item in enumerate(items)
            if isinstance(item, Blank) and item.slot == slot
            for start in range(max(at - 4, 0), at)
            if items[start] in self._prepositions or items[start] in self._comparisons
        }

    def _introduction_of(self, intent: str | None, slot: str) -> tuple[str, ...]:
        """The preposition that the file most often puts before a slot, in this intent if it has one."""
        for wordings in (self._by_intent[intent], chain(*self._by_intent.values())):
            leads = Counter(
                self._lead(items[:at])
                for wording in wordings
                if slot in wording.sentences.slots
                for items, _ in wording.sentences.phrases
                for at, item in enumerate(items)
                if isinstance(item, Blank) and item.slot == slot
            )
            for lead, _ in leads.most_common():
                if lead and lead[0] in self._prepositions:
                    return lead
        return ()


class _Search:
    """Picks the words of outlines so as to come near one sentence."""

    def __init__(self, said: Sequence[str | Spot]) -> None:
        self._said, self._heard = said, set(said)
        self._ranked: dict[int, list[_Option]] = {}

    def draft(self, wording: Wording, choices: Sequence[list[_Option]]) -> _Draft:
        ranked = [options if len(options) == 1 else self._rank(options) for options in choices]
        return self._measured(wording, ranked, [options[0] for options in ranked])

    def variations(self, draft: _Draft, count: int) -> Iterator[_Draft]:
        """The draft with one part said otherwise. A change that brings it nearer is kept for the rest."""
        for at, options in enumerate(draft.choices):
            by_content = {option.content: option for option in reversed(options)}
            others = [option for option in options[count:] if by_content[option.content] is option]
            for option in (*options[1 : max(count, 2)], *others[: count - 1]):
                picks = [*draft.picks[:at], option, *draft.picks[at + 1 :]]
                yield (varied := self._measured(draft.wording, draft.choices, picks))
                draft = min(draft, varied, key=_distance)

    def _rank(self, options: list[_Option]) -> list[_Option]:
        if id(options) not in self._ranked:
            shared = self._heard.intersection
            self._ranked[id(options)] = sorted(
                options, key=lambda o: _ABSENT_WORD * len(o.items) - (1 + _ABSENT_WORD) * len(shared(o.items))
            )
        return self._ranked[id(options)]

    def _measured(
        self, wording: Wording, choices: Sequence[Sequence[_Option]], picks: list[_Option]
    ) -> _Draft:
        """Words in another order cost half as much as other words."""
        items = tuple([item for pick in picks for item in pick.items])
        distance = Indel.distance(items, self._said) + len(self._heard.symmetric_difference(items))
        return _Draft(distance, items, wording, choices, picks)


def _distance(draft: _Draft) -> int:
    return draft.distance


def _most_varied_first(drafts: Sequence[_Draft]) -> Iterator[_Draft]:
    """The first draft with each set of content words, and then the rest."""
    seen, repeats = set(), []
    for draft in drafts:
        content = frozenset(chain(*(pick.content for pick in draft.picks)))
        if content in seen:
            repeats.append(draft)
        else:
            seen.add(content)
            yield draft
    yield from repeats
