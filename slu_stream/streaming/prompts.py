"""Listening for the answer to one question: a graph of its answers, and whether some words are one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from random import Random
from typing import NamedTuple

from slu_stream import values
from slu_stream.asr.engine import Engine
from slu_stream.asr.grammar import Grammar
from slu_stream.asr.lexicon import Lexicon
from slu_stream.asr.ngrams import Ngrams
from slu_stream.languages import language, tokenise
from slu_stream.languages.numerals import spell
from slu_stream.slots import Slot
from slu_stream.understanding.outline import padding
from slu_stream.values import SAID_AT, Resolution
from slu_stream.values.dictation import dictate
from slu_stream.values.shapes import Shape

_ANSWER_WORDS = 10_000  # in the graph's sentences
_DOMAIN_SENTENCES, _COURTESY, _LISTED, _SAID_NAMES = 200, 5, 3000, 15_000


class Answer(NamedTuple):
    """The stretch of some words that is of the slot's type."""

    start: int
    end: int
    resolution: Resolution
    is_all: bool  # the other words, if any, are padding or the domain's own wording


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
    def shape(self) -> Shape | None:
        return Shape.of(self.slot)

    @cached_property
    def grammar(self) -> Grammar:
        """Mostly answers. The other words are there so that other speech is not bent into one."""
        words = language(self.lang)
        cues = (*words.cues.repair, *words.cues.cancel, *words.cues.fillers)
        listed = (tokenise(text, self.lang) for each in self.slot.values for text in (each.value, *each.say))
        others = [
            *islice(self.ngrams.sentences(Random(0)), _DOMAIN_SENTENCES),
            *(*cues, *words.phrases.lead_ins, *words.phrases.closers, ["[unk]"]) * _COURTESY,
            *([word] for word in sorted({*self.ngrams.background, *self._own_words, *self.inner_words})),
            *islice(listed, _LISTED),
            *([word] for word in (self.lexicon().commonest(_SAID_NAMES) if self.is_spelling else ())),
        ]
        return Grammar(map(self.engine.words_for, [*self._answers, *others]))

    def prepare(self) -> None:
        """Do now what the first answer would wait for."""
        self.grammar.score([])
        if self.is_spelling:
            self.lexicon().spelling_chance("A")

    def answer_in(self, words: Sequence[str]) -> Answer | None:
        core = [at for at, word in enumerate(words) if word in self._core]
        groups = groupby(
            range(len(words)), lambda at: words[at] in self._core or words[at] in self.inner_words
        )
        runs = [[at for at in run if words[at] in self._core] for inside, run in groups if inside]
        named = [
            at
            for at, word in enumerate(words)
            if self.is_spelling and (at in core or word not in self._own_words)
        ]
        for run in filter(None, (named, core, max(runs, key=len, default=None))):
            found = values.resolve(self.typed, " ".join(words[run[0] : run[-1] + 1]), self.lang, SAID_AT)
            if found.readings or found.impossible:
                rest = tokenise(" ".join([*words[: run[0]], *words[run[-1] + 1 :]]), self.lang)
                return Answer(run[0], run[-1] + 1, found, self._own_words.issuperset(rest))
        return None

    def is_brief(self, words: Sequence[str]) -> bool:
        """Whether they could as well be everyday words, as "I C" could."""
        return len(words) < 3 and self.typed.type in ("letters", "code") and not self.shape

    def is_unfinished(self, words: Sequence[str]) -> bool:
        """Whether the words so far are a part of a value that is read out in pieces."""
        if not (self.slot.is_dictated or self.slot.full):
            return False
        if not (answer := self.answer_in(words)):
            return bool(words) and words[-1] in self._core and self._core.issuperset(words[-3:])
        value = answer.resolution.value
        if self.is_spelling and not self.shape:
            return len(value) <= 3 or value not in self.lexicon().spellings
        return answer.resolution.incomplete or not (self.slot.full or self.shape)

    def may_go_on(self, words: Sequence[str]) -> bool:
        """Whether a whole value may yet become another, as "sixty" becomes "sixty three"."""
        if not (self.slot.is_dictated or self.slot.full) or not (answer := self.answer_in(words)):
            return False
        last = words[answer.end - 1]
        if language(self.lang).categories.get(last) in ("tens", "scale"):
            return True
        if self.slot.full:
            return last == spell(19, self.lang)
        return not self.shape or any(map(self.shape.may_grow, answer.resolution.readings))

    @property
    def is_spelling(self) -> bool:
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
        is_word = self.is_spelling and not self.shape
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
    def inner_words(self) -> frozenset[str]:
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
