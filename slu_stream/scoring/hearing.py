"""What was said against what was heard, in spoken form."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from slu_stream.corpus import Example
from slu_stream.frames import Word
from slu_stream.labels import Span
from slu_stream.languages import Spoken, readings, speak
from slu_stream.scoring.alignment import AlignedPair, Edit, align


@dataclass(frozen=True)
class Hearing:
    said: Spoken
    heard: Spoken
    steps: list[AlignedPair]  # over their tokens

    @classmethod
    def of(cls, said: Sequence[Word], heard: Sequence[Word], lang: str) -> "Hearing":
        said_words, heard_words = [word.word for word in said], [word.word for word in heard]
        said_tokens = _spoken_like(said_words, speak(heard_words, lang).tokens, lang)
        heard_tokens = _spoken_like(heard_words, said_tokens.tokens, lang)
        return cls(said_tokens, heard_tokens, align(said_tokens.tokens, heard_tokens.tokens))

    def carry(self, spans: Sequence[Span]) -> list[Span | None]:
        """Each span over the heard words, or None where none of it was heard. No two share a word."""
        span_of = {word: index for index, span in enumerate(spans) for word in range(span.start, span.end)}
        votes = defaultdict[int, Counter[int | None]](Counter)
        for (said, heard), weight in self._links[0].items():
            votes[self.heard.owners[heard]][span_of.get(self.said.owners[said])] += weight
        members = defaultdict(list)
        for word, counts in votes.items():
            members[max(counts, key=lambda index: (counts[index], index is not None))].append(word)
        return [
            span._replace(start=min(words), end=max(words) + 1) if (words := members[index]) else None
            for index, span in enumerate(spans)
        ]

    @property
    def misheard(self) -> set[int]:
        """The heard words that were not said."""
        return {owner for token, owner in enumerate(self.heard.owners) if token not in self._links[1]}

    @cached_property
    def _links(self) -> tuple[Counter[tuple[int, int]], set[int]]:
        """How strongly each said token is tied to each heard one, and the heard tokens that are right.

        Between the tokens that match, letters are aligned, which ties "bwi" to all of "b w i".
        """
        weights, right = Counter[tuple[int, int]](), set[int]()
        for is_hit, group in groupby(self.steps, key=lambda step: step.edit is Edit.HIT):
            run = list(group)
            said = [step.reference for step in run if step.reference is not None]
            heard = [step.hypothesis for step in run if step.hypothesis is not None]
            if is_hit:
                weights.update(
                    {(s, h): 2 * len(self.said.tokens[s]) for s, h in zip(said, heard, strict=True)}
                )
                right.update(heard)
            else:
                right |= self._link_letters(said, heard, weights)
        return weights, right

    def _link_letters(self, said: list[int], heard: list[int], weights: Counter[tuple[int, int]]) -> set[int]:
        """Add to `weights`, and return the heard tokens that are only split or joined differently."""
        left = [(token, letter) for token in said for letter in self.said.tokens[token]]
        right = [(token, letter) for token in heard for letter in self.heard.tokens[token]]
        for edit, source, target in align([letter for _, letter in left], [letter for _, letter in right]):
            if source is not None and target is not None:
                weights[left[source][0], right[target][0]] += 2 if edit is Edit.HIT else 1
        same = [letter for _, letter in left] == [letter for _, letter in right]
        return set(heard) if same else set()


def letters_in(spoken: Spoken, start: int, end: int) -> str:
    """The spoken form of some words, without the spaces that recognisers disagree on."""
    return "".join([token for token, owner in zip(*spoken, strict=True) if start <= owner < end])


def _spoken_like(words: Sequence[str], other: Sequence[str], lang: str) -> Spoken:
    """The words' tokens, with each number read in the way that `other` reads it, if it does."""
    parts: list[str] = []
    owners: list[int] = []
    text = f" {' '.join(other)} "
    for index, word in enumerate(words):
        ways = readings(word, lang)
        found = [way for way in ways if f" {' '.join(way)} " in text] if len(ways) > 1 else []
        chosen = max(found, key=len) if found else (word,)
        parts += chosen
        owners += [index] * len(chosen)
    spoken = speak(parts, lang)
    return Spoken(spoken.tokens, [owners[part] for part in spoken.owners])


def carry_over(example: Example, words: Sequence[Word], lang: str) -> Example:
    """The example as a recogniser heard it: its spans on `words`, less those that were not heard at all.

    >>> said = Example("1", tuple(map(Word, "to bwi today".split())), (Span("airport", 1, 2),))
    >>> carry_over(said, tuple(map(Word, "two b w i today".split())), "en").tags
    ['O', 'B-airport', 'I-airport', 'I-airport', 'O']
    """
    spans = Hearing.of(example.words, words, lang).carry(example.spans)
    return replace(example, words=tuple(words), spans=tuple(filter(None, spans)))


def word_errors(example: Example, words: Sequence[Word], lang: str) -> list[bool]:
    """For each of a recogniser's words, whether it is a substitution or an insertion."""
    misheard = Hearing.of(example.words, words, lang).misheard
    return [index in misheard for index in range(len(words))]
