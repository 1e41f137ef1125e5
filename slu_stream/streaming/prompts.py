"""Listening for the answer to one question: a graph of its answers, and how likely each one is."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from random import Random
from typing import NamedTuple

from slu_stream import values
from slu_stream.asr.engine import Engine
from slu_stream.asr.grammar import SCALE, Grammar
from slu_stream.asr.lexicon import Lexicon
from slu_stream.asr.nbest import Candidate, with_confidences
from slu_stream.asr.ngrams import END, Ngrams
from slu_stream.frames import Word
from slu_stream.languages import language, tokenise
from slu_stream.languages.numerals import spell
from slu_stream.slots import Slot
from slu_stream.understanding.outline import padding
from slu_stream.values import SAID_AT, Listing, Resolution
from slu_stream.values.dictation import dictate
from slu_stream.values.shapes import Shape

_ANSWER_WORDS = 10_000  # in the graph's sentences; the others hold about half as many
_DOMAIN_SENTENCES, _COURTESY, _LISTED, _SAID_NAMES = 200, 5, 3000, 15_000
_KEPT = 10  # entries that go on to be understood
PRIOR_WEIGHT = 0.7  # of a value's log chance, against the acoustic score
_DICTATED, _SAID = 1.0, 4.0  # log odds by which the graph's bigrams undervalue an answer
_REQUESTS = 0.2  # the share of turns that are no answer, but a request
_MISSHAPEN = 2.5  # log odds against a wrong length or pattern: few enough for one to be heard as it is
_OWN_NUMBER = 2.0  # log odds for a listed number or code; more would turn a stranger's into it
_LISTED_ODDS, _SHORTEST_LIST = 2.3, 5000  # that a name is listed; a shorter list favours none further
_SLIP = 8.0  # log odds against an entry that the recogniser left out
_SWITCH = 0.2  # the chance that a code goes from letters to digits, or back
_SHORT = 0.02  # of the chance of a code or a word, for each symbol that it has fewer than three
_SAID_TOO = 0.05  # the chance that a name is said beside its spelling


class Answer(NamedTuple):
    """The stretch of some words that is of the slot's type."""

    start: int
    end: int
    resolution: Resolution


@dataclass(frozen=True, eq=False)
class Prompt:
    """For a slot that has a type, or whose values are spelled. Listeners share one."""

    name: str
    slot: Slot
    lang: str
    ngrams: Ngrams
    engine: Engine
    lexicon: Callable[[], Lexicon]

    @cached_property
    def typed(self) -> Slot:
        return Slot("letters") if self.slot.spelled else replace(self.slot, values=())

    @cached_property
    def grammar(self) -> Grammar:
        """Mostly answers. The other words are there so that other speech is not bent into one."""
        words = language(self.lang)
        cues = (*words.cues.repair, *words.cues.cancel, *words.cues.fillers)
        listed = (tokenise(text, self.lang) for each in self.slot.values for text in (each.value, *each.say))
        others = [
            *islice(self.ngrams.sentences(Random(0)), _DOMAIN_SENTENCES),
            *(*cues, *words.phrases.lead_ins, *words.phrases.closers, ["[unk]"]) * _COURTESY,
            *([word] for word in sorted({*self.ngrams.background, *self._own_words, *self._links})),
            *islice(listed, _LISTED),
            *([word] for word in (self.lexicon().commonest(_SAID_NAMES) if self._is_spelling else ())),
        ]
        return Grammar(map(self.engine.words_for, [*self._answers, *others]))

    def prepare(self) -> None:
        """Do now what the first answer would wait for."""
        self.grammar.score([])
        self._chance("A")

    def answer_in(self, words: Sequence[str]) -> Answer | None:
        core = [at for at, word in enumerate(words) if word in self._core]
        groups = groupby(range(len(words)), lambda at: words[at] in self._core or words[at] in self._links)
        runs = [[at for at in run if words[at] in self._core] for inside, run in groups if inside]
        named = [
            at
            for at, word in enumerate(words)
            if self._is_spelling and (at in core or word not in self._own_words)
        ]
        for run in filter(None, (named, core, max(runs, key=len, default=None))):
            found = values.resolve(self.typed, " ".join(words[run[0] : run[-1] + 1]), self.lang, SAID_AT)
            if found.readings or found.impossible:
                return Answer(run[0], run[-1] + 1, found)
        return None

    def is_all_answer(self, words: Sequence[str]) -> bool:
        """Whether the rest, if any, is padding or the domain's own wording."""
        if not (answer := self.answer_in(words)):
            return False
        return self._own_words.issuperset(
            tokenise(" ".join([*words[: answer.start], *words[answer.end :]]), self.lang)
        )

    def is_brief(self, words: Sequence[str]) -> bool:
        """Whether they could as well be everyday words, as "I C" could."""
        return len(words) < 3 and self.typed.type in ("letters", "code") and not Shape.of(self.slot)

    def is_unfinished(self, words: Sequence[str]) -> bool:
        """Whether the words so far are a part of a value that is read out in pieces."""
        if not (self.slot.is_dictated or self.slot.full):
            return False
        if not (answer := self.answer_in(words)):
            return bool(words) and words[-1] in self._core and self._core.issuperset(words[-3:])
        value = answer.resolution.value
        if self._is_spelling and not Shape.of(self.slot):
            return len(value) <= 3 or value not in self.lexicon().spellings
        return answer.resolution.incomplete or not (self.slot.full or Shape.of(self.slot))

    def may_go_on(self, words: Sequence[str]) -> bool:
        """Whether a whole value may yet become another, as "sixty" becomes "sixty three"."""
        if not (self.slot.is_dictated or self.slot.full) or not (answer := self.answer_in(words)):
            return False
        last = words[answer.end - 1]
        if language(self.lang).categories.get(last) in ("tens", "scale"):
            return True
        if self.slot.full:
            return last == spell(19, self.lang)
        shape = Shape.of(self.slot)
        return not shape or any(map(shape.may_grow, answer.resolution.readings))

    def weighed(self, candidates: Sequence[Candidate], listings: Sequence[Listing]) -> list[Candidate]:
        """The best entries, once the graph's bigrams have given way to what is known of the answers."""
        if self._is_spelling and any(listings):
            candidates = [*candidates, *self._listed_slips(candidates, listings)]
        rescored = [
            Candidate(words, score + self._bonus([word.word for word in words], listings))
            for words, score in candidates
        ]
        return with_confidences(sorted(rescored, key=lambda candidate: -candidate.score)[:_KEPT])

    def _listed_slips(
        self, candidates: Sequence[Candidate], listings: Sequence[Listing]
    ) -> Iterator[Candidate]:
        """Listed names that the list is too short to hold, though they are one slip of the ear from it."""
        seen = {tuple(word.word for word in words) for words, _ in candidates}
        for words, score in candidates[:_KEPT]:
            heard = [word.word for word in words]
            for changed in _slips(words, language(self.lang).values.names["rhymes"].split("|")):
                said = tuple(word.word for word in changed)
                letters = "".join(word for word in said if len(word) == 1).upper()
                if said not in seen and any(listing.spelled(letters) for listing in listings):
                    seen.add(said)
                    yield Candidate(
                        changed, score - self.grammar.score(heard) + self.grammar.score(said) - _SLIP
                    )

    def _bonus(self, words: Sequence[str], listings: Sequence[Listing]) -> float:
        if not (answer := self.answer_in(words)):
            return max(self._as_request(words) - self.grammar.score(words), 0)
        stretch, found = words[answer.start : answer.end], answer.resolution
        faults = _MISSHAPEN * ((found.impossible or found.toss_up) + (not self.is_all_answer(words)))
        if not self.slot.is_dictated:
            return (PRIOR_WEIGHT / SCALE - 1) * self.grammar.score(stretch) + _SAID - faults
        value = (
            found.value or values.parse(self.typed.type or "", " ".join(stretch), self.lang)
        ).removeprefix("+")
        plain = [spell(int(symbol), self.lang) if symbol.isdigit() else symbol.lower() for symbol in value]
        own = any(each.spelled(value) if self._is_spelling else each.exactly(plain) for each in listings)
        chance = self._chance(value)
        if self._is_spelling and own:
            chance += _LISTED_ODDS / max(sum(map(len, listings)), _SHORTEST_LIST)
        bonus = _DICTATED - faults + _OWN_NUMBER * (own and not self._is_spelling)
        for name, letters in ((stretch[:1], stretch[1:]), (stretch[-1:], stretch[:-1])):
            if name[0] not in self._links and values.parse("letters", " ".join(letters), self.lang) == value:
                bonus += math.log(_SAID_TOO) + self.grammar.score(letters) - self.grammar.score(stretch)
        return bonus + PRIOR_WEIGHT * math.log(chance + 1e-300) - self.grammar.score(plain)

    def _as_request(self, words: Sequence[str]) -> float:
        """The score of words that are a whole request of the domain."""
        chance, symbols = _REQUESTS, [*tokenise(" ".join(words), self.lang), END]
        for at, symbol in enumerate(symbols):
            chance *= self.ngrams.probability(self.ngrams.history_of(symbols[:at]), symbol)
        return _DICTATED + PRIOR_WEIGHT * math.log(chance) if chance and words else -math.inf

    def _chance(self, value: str) -> float:
        chance = 1.0 if Shape.of(self.slot) else _SHORT ** max(3 - len(value), 0)
        if self._is_spelling and not Shape.of(self.slot):
            return chance * self.lexicon().spelling_chance(value)
        chance *= math.prod(1 / 10 if symbol.isdigit() else 1 / 26 for symbol in value)
        if self.slot.type == "code" and not self.slot.pattern:
            chance *= _SWITCH ** (len(re.findall(r"\d+|\D+", value)) - 1)
        return chance

    @property
    def _is_spelling(self) -> bool:
        return self.typed.type == "letters"

    @cached_property
    def _answers(self) -> list[list[str]]:
        answers, size = [], 0
        for answer in islice(self._samples(Random(0)), _ANSWER_WORDS):
            answers.append(answer)
            if (size := size + len(answer) + 1) > _ANSWER_WORDS:
                break
        return answers

    def _samples(self, rng: Random) -> Iterator[list[str]]:
        """Some are out of range, or "forty guests" would be bent into "four"."""
        is_word = self._is_spelling and not Shape.of(self.slot)
        words = list(self.lexicon().spellings) if is_word else []
        loose = self.typed if self.slot.is_dictated else replace(self.typed, min=None, max=None, step=None)
        while True:
            if words:
                yield dictate(rng.choice(words), language(self.lang), rng)
            else:
                yield values.say(loose if rng.random() < 0.25 else self.typed, self.lang, rng)

    @cached_property
    def _core(self) -> frozenset[str]:
        """The words that answers are made of, as the recogniser writes them."""
        numbers = (
            word for word, kind in language(self.lang).categories.items() if kind in ("unit", "teen", "tens")
        )
        words = {word for answer in self._answers for word in self.engine.words_for(answer)}
        return frozenset(words.union(numbers if self.slot.type in ("digits", "code") else ()))

    @cached_property
    def _links(self) -> frozenset[str]:
        """What may stand inside an answer: the type's rarer words, and the cues of a correction."""
        words = language(self.lang)
        topic = words.values.topics.get(self.typed.type or "", {})
        rare = topic.get("", "") if self.slot.is_dictated else " ".join(topic.values())
        cues = (word for cue in (*words.cues.repair, *words.cues.fillers) for word in cue)
        return frozenset(rare.replace("|", " ").split()).union(cues, self._core)

    @cached_property
    def _own_words(self) -> frozenset[str]:
        phrases = language(self.lang).phrases
        return padding(self.lang).union(self.ngrams.followers[()], *phrases.lead_ins)


def _slips(words: tuple[Word, ...], rhymes: Sequence[str]) -> Iterator[tuple[Word, ...]]:
    """The words with one letter doubled, or changed for one that rhymes with it."""
    for at, word in enumerate(words):
        if len(word.word) == 1:
            yield (*words[: at + 1], *words[at:])
            for letter in (letter for rhyme in rhymes if word.word in rhyme for letter in rhyme):
                yield (*words[:at], replace(word, word=letter), *words[at + 1 :])
