"""A second hearing for a long list of names or a caller's own: each against the words that were heard."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from slu_stream.asr.grammar import Grammar
from slu_stream.asr.nbest import Candidate, middle, shares, with_confidences
from slu_stream.frames import Frame, Heard, Word
from slu_stream.languages import tokenise
from slu_stream.pacing import give_way
from slu_stream.slots import LONG_LIST, Context, Slot
from slu_stream.streaming.hypotheses import distinct
from slu_stream.streaming.open_slots import Patch, patched
from slu_stream.streaming.recognisers import Recognisers
from slu_stream.streaming.rescoring import Rescorer
from slu_stream.streaming.tape import Tape
from slu_stream.streaming.understander import Understander
from slu_stream.streaming.weighing import PRIOR_WEIGHT
from slu_stream.values import Listing

_N_BEST, _PATCHES, _ENTRIES = 30, 6, 20
_FAVOUR, _RARE = 100.0, 1e-6  # a list makes a word this much likelier at most, from at least this chance
_WORDING = 0.01  # the chance of one of the domain's own words
_QUERIES, _NEAREST, _STRANGER = 4, 250, 3e-6  # and the chance of each unlisted name
_TEMPERATURE = 1.5  # the dictionary has many names wrong, or not at all
_ALIASES = 4  # for a name in a short list
BARE = 3  # words that may all be one name
_HOPELESS = 0.01  # a share

Phrase = tuple[str, ...]


class _Sayable(NamedTuple):
    phrases: dict[Phrase, Phrase]  # the recogniser's words, to those that they stand for
    rivals: list[str]  # of the names that have aliases


_SAYABLE: WeakKeyDictionary[Listing, _Sayable] = WeakKeyDictionary()


class _Weighed(NamedTuple):
    candidate: Candidate
    names: list[Word]  # its words that are in a listed phrase


class NameDecoder:
    def __init__(self, understanding: Understander, recognisers: Recognisers, tape: Tape) -> None:
        self._understanding, self._recognisers, self._tape = understanding, recognisers, tape

    def slots(self, frame: Frame, context: Context) -> list[str]:
        """Those that are worth it. The domain's graph has already weighed a short list against its rivals."""
        slots, manifest = self._understanding.slots, self._understanding.manifest
        used = manifest.uses.get(frame.intent.name, slots) if frame.intent and frame.status == "ok" else slots
        names = [name for name, own in context.values.items() if own and name in used]
        is_awaited = context.expect in used or len(frame.words) <= BARE
        if context.expect and is_awaited and (slot := slots[context.expect]).values:
            names += [context.expect] * (slot.open or len(slot.values) > LONG_LIST or frame.status != "ok")
        return [name for name in dict.fromkeys(names) if not slots[name].type]

    def revise(
        self, frame: Frame, rescorer: Rescorer, slots: Sequence[str], earlier: Sequence[Heard]
    ) -> Frame:
        """`earlier` are more entries whose words a listed name has to beat."""
        listings = [each for name in slots for each in self._understanding.listings(name, rescorer.context)]
        sayable = [self._sayable(listing) for listing in listings]
        phrases = {said: meant for each in sayable for said, meant in each.phrases.items()}
        if not (phrases and frame.words):
            return frame
        engine, own = self._recognisers.prompt_engine(), self._recognisers.ngrams.followers[()]
        entries = (*frame.n_best, *earlier)
        heard = dict.fromkeys(word.word for entry in entries for word in entry.words)
        strangers = self._strangers(entries) if rescorer.context.expect in slots else {}
        strangers |= {word: None for each in sayable for word in each.rivals}
        others = [
            engine.words_for([word]) for word in heard | strangers for _ in range(1 + 10 * (word in own))
        ]
        grammar = Grammar([*phrases, *others])
        found = engine.decoder(0, grammar).hear(*self._tape.around(frame.words), _N_BEST)
        size = max(sum(map(len, listings)), LONG_LIST)  # a shorter list makes no name likelier
        weighed = sorted(
            (self._weighed(candidate, grammar, phrases, size, strangers) for candidate in found),
            key=lambda each: -each.candidate.score,
        )
        candidates = with_confidences([each.candidate for each in weighed])
        chances = shares(candidates)
        names = [
            word for each, p in zip(weighed, chances, strict=True) if p > _HOPELESS for word in each.names
        ]
        if not names:
            return frame
        start, end = min(word.start or 0 for word in names), max(word.end or 0 for word in names)
        patches: dict[Phrase, tuple[Word, ...]] = {}
        votes: defaultdict[Phrase, float] = defaultdict(float)
        for (words, _), chance in zip(candidates, chances, strict=True):
            inside = tuple(word for word in words if start <= middle(word) <= end)
            for same in self._sounding_like(inside, listings) if inside else [()]:
                patches.setdefault(said := tuple(word.word for word in same), same)
                votes[said] += chance
        revised = [
            patched(Heard(entry.words, entry.share * vote), [Patch(start, end, patches[said])])
            for entry in frame.n_best
            for said, vote in Counter(votes).most_common(_PATCHES)
        ]
        return rescorer.choose(distinct(revised)[:_ENTRIES])

    def _strangers(self, entries: Sequence[Heard]) -> dict[str, None]:
        """Words of the dictionary that an unlisted name may be."""
        own, lexicon = self._recognisers.ngrams.followers[()], self._recognisers.lexicon()
        heard = ("".join(word.word for word in entry.words if word.word not in own) for entry in entries)
        queries = list(dict.fromkeys(filter(None, heard)))[:_QUERIES]
        return {word: None for query in queries for word in lexicon.near(query, _NEAREST)}

    def _sayable(self, listing: Listing) -> _Sayable:
        if listing not in _SAYABLE:
            engine, is_long = self._recognisers.prompt_engine(), len(listing) > LONG_LIST
            lacking = [tokens for tokens in listing.phrases if not engine.can_say(tokens)]
            slots = {"": Slot(values=tuple(listing.values))}
            aliases = self._recognisers.spelling().aliases((), slots) if lacking else {}
            phrases: dict[Phrase, Phrase] = {}
            for tokens in lacking:
                give_way()
                ways = [list(aliases[token].ways) if token in aliases else [(token,)] for token in tokens]
                for rank in range(1 if is_long else _ALIASES):
                    said = [word for each in ways for word in each[rank % len(each)]]
                    if engine.can_say(said):
                        phrases.setdefault(tuple(engine.words_for(said)), tuple(tokens))
            whole = (tuple(engine.words_for(tokens)) for tokens in listing.phrases if engine.can_say(tokens))
            rivals = [] if is_long else [word for alias in aliases.values() for word in alias.rivals]
            _SAYABLE[listing] = _Sayable(phrases | {words: words for words in whole if words}, rivals)
        return _SAYABLE[listing]

    def _weighed(
        self,
        candidate: Candidate,
        grammar: Grammar,
        phrases: Mapping[Phrase, Phrase],
        size: int,
        strangers: Collection[str],
    ) -> _Weighed:
        lexicon, own = self._recognisers.lexicon(), self._recognisers.ngrams.followers[()]
        words = candidate.said
        written: list[Word] = []
        names: list[Word] = []
        prior, at = 0.0, 0
        while at < len(words):
            end = next((end for end in range(len(words), at, -1) if words[at:end] in phrases), None)
            said, part = words[at : end or at + 1], candidate.words[at : end or at + 1]
            chance = math.prod(_WORDING if word in own else lexicon.chance(word) for word in said)
            if end:
                meant = phrases[said]
                listed = min(1 / size, math.prod(_FAVOUR * max(lexicon.chance(w), _RARE) for w in meant))
                if meant != said and listed > chance:
                    part = (replace(part[0], word=" ".join(meant), end=part[-1].end),)
                chance += listed
            if len(said) == 1 and said[0] in strangers:
                chance += _STRANGER
            if end or said[0] in strangers:
                names += part
            written += part
            prior, at = prior + math.log(chance), at + len(said)
        score = (candidate.score - grammar.score(words) + PRIOR_WEIGHT * prior) / _TEMPERATURE
        return _Weighed(Candidate(tuple(written), score), names)

    def _sounding_like(self, words: tuple[Word, ...], listings: Sequence[Listing]) -> list[tuple[Word, ...]]:
        """The words, and the listed names of that sound which the recogniser has no way to write."""
        engine, lang = self._recognisers.prompt_engine(), self._understanding.language
        tokens = tokenise(" ".join(word.word for word in words), lang)
        alike = (
            phrase for each in listings for phrase in each.homophones(tokens) if not engine.can_say(phrase)
        )
        return [words, *((replace(words[0], word=" ".join(phrase), end=words[-1].end),) for phrase in alike)]
