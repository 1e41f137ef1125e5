"""A prompt's n-best list, scored again: its graph's crude bigrams give way to what is known of answers."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from slu_stream import values
from slu_stream.asr.grammar import SCALE
from slu_stream.asr.nbest import Candidate, with_confidences
from slu_stream.asr.ngrams import END
from slu_stream.languages import language, tokenise
from slu_stream.languages.numerals import spell
from slu_stream.streaming.prompts import Answer, Prompt
from slu_stream.values import Listing
from slu_stream.values.sounds import likeness

PRIOR_WEIGHT = 0.7  # of a log chance, against the acoustic score
_KEPT = 10  # entries that go on to be understood

# Log odds:
_DICTATED, _SAID = 1.0, 4.0  # by which the graph undervalues an answer
_FAULT = 2.5  # against a wrong length or a stray word: few enough for either to be heard as it is
_OWN_NUMBER = 2.0  # for a listed number or code; more would turn a stranger's into it
_UNLIKE = 6.0  # against a spelling with no sound of the name that is said beside it
_SLIP = 8.0  # against an entry that the recogniser left out

# Chances:
_REQUEST = 0.2  # that a turn is no answer, but a request
_LISTED, _SHORTEST_LIST = 2.3, 5000  # the odds that a name is listed; a shorter list favours none further
_SWITCH = 0.2  # that a code goes from letters to digits, or back
_SHORT = 0.02  # for each symbol that a code or a word has fewer than three
_SAID_TOO = 0.05  # that a name is said beside its spelling


@dataclass(frozen=True)
class Weigher:
    prompt: Prompt
    listings: Sequence[Listing]  # the slot's values and the caller's

    def best(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        if self.prompt.is_spelling and any(self.listings):
            candidates = [*candidates, *self._listed_slips(candidates)]
        weighed = [each._replace(score=each.score + self._bonus(each.said)) for each in candidates]
        return with_confidences(sorted(weighed, key=lambda each: -each.score)[:_KEPT])

    def _listed_slips(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        """Listed names that the list is too short to hold, though they are one slip of the ear from it."""
        seen, score = {each.said for each in candidates}, self.prompt.grammar.score
        rhymes = language(self.prompt.lang).values.names["rhymes"].split("|")
        for each in candidates:
            for at, letters in _slips(said := each.said, rhymes):
                changed = (*said[:at], *letters, *said[at + 1 :])
                if changed not in seen and self._is_listed(
                    "".join(w for w in changed if len(w) == 1).upper()
                ):
                    seen.add(changed)
                    new = (replace(each.words[at], word=letter) for letter in letters)
                    words = (*each.words[:at], *new, *each.words[at + 1 :])
                    yield Candidate(words, each.score - score(said) + score(changed) - _SLIP)

    def _bonus(self, said: Sequence[str]) -> float:
        prompt = self.prompt
        if not (answer := prompt.answer_in(said)):
            return max(self._as_request(said) - prompt.grammar.score(said), 0)
        found = answer.resolution
        breaks_pattern = bool(prompt.slot.pattern) and found.impossible and not found.incomplete
        faults = _FAULT * (found.impossible + breaks_pattern + found.toss_up + (not answer.is_all))
        if prompt.slot.is_dictated:
            return self._dictated(said[answer.start : answer.end], answer) - faults
        return (
            (PRIOR_WEIGHT / SCALE - 1) * prompt.grammar.score(said[answer.start : answer.end])
            + _SAID
            - faults
        )

    def _as_request(self, said: Sequence[str]) -> float:
        """The score of words that are a whole request of the domain."""
        ngrams, symbols = self.prompt.ngrams, [*tokenise(" ".join(said), self.prompt.lang), END]
        chance = math.prod(
            ngrams.probability(ngrams.history_of(symbols[:at]), s) for at, s in enumerate(symbols)
        )
        return (
            _DICTATED + PRIOR_WEIGHT * math.log(_REQUEST * chance) if chance > 1e-30 and said else -math.inf
        )

    def _dictated(self, said: Sequence[str], answer: Answer) -> float:
        """The value's chance replaces that of its plainest reading, so a rarer way to say it still costs."""
        prompt, score = self.prompt, self.prompt.grammar.score
        value = answer.resolution.value or values.parse(prompt.typed.type or "", " ".join(said), prompt.lang)
        value = (value or "").removeprefix("+")
        bonus = _DICTATED + PRIOR_WEIGHT * self._log_chance(value) - score(self._plainly(value))
        for name, letters in ((said[0], said[1:]), (said[-1], said[:-1])):
            if (
                name not in prompt.inner_words
                and values.parse("letters", " ".join(letters), prompt.lang) == value
            ):
                bonus += math.log(_SAID_TOO) + score(letters) - score(said)
                bonus -= _UNLIKE * (1 - likeness([name], [value.lower()], language(prompt.lang)))
        return bonus + _OWN_NUMBER * (not prompt.is_spelling and self._is_listed(value))

    def _log_chance(self, value: str) -> float:
        prompt = self.prompt
        if prompt.is_spelling and not prompt.shape:
            chance = prompt.lexicon().spelling_chance(value)
        else:
            chance = math.prod(1 / 10 if symbol.isdigit() else 1 / 26 for symbol in value)
        if prompt.slot.type == "code" and not prompt.slot.pattern:
            chance *= _SWITCH ** (len(re.findall(r"\d+|\D+", value)) - 1)
        if not prompt.shape:
            chance *= _SHORT ** max(3 - len(value), 0)
        if prompt.is_spelling and self._is_listed(value):
            chance += _LISTED / max(sum(map(len, self.listings)), _SHORTEST_LIST)
        return math.log(chance + 1e-300)

    def _is_listed(self, value: str) -> bool:
        if self.prompt.is_spelling:
            return any(listing.spelled(value) for listing in self.listings)
        return any(listing.exactly(self._plainly(value)) for listing in self.listings)

    def _plainly(self, value: str) -> list[str]:
        return [spell(int(each), self.prompt.lang) if each.isdigit() else each.lower() for each in value]


def _slips(said: Sequence[str], rhymes: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The place of each letter, with that letter twice, or one that rhymes with it."""
    for at, word in enumerate(said):
        if len(word) == 1:
            yield at, word * 2
            yield from ((at, letter) for rhyme in rhymes if word in rhyme for letter in rhyme)
