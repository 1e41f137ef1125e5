"""A domain's language model: n-grams over words, with each slot standing as one class symbol."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from random import Random

from slu_stream.labels import Mention, Span

ORDER = 4
START, END = "<s>", "</s>"
MIN_BACKOFF = 0.1
"""The least share that a history leaves for words never seen after it, so that the graph is no cage."""

History = tuple[str, ...]


def class_symbol(slot: str) -> str:
    return "{" + slot.replace(" ", "_") + "}"


def is_class(symbol: str) -> bool:
    return symbol[0] == "{"


def symbols_of(tokens: Sequence[str], spans: Iterable[Span | Mention]) -> list[str]:
    """A sentence with each concept's tokens replaced by its class symbol."""
    symbols: list[str] = []
    position = 0
    for span in spans:
        symbols += [*tokens[position : span.start], class_symbol(span.name)]
        position = span.end
    return [*symbols, *tokens[position:]]


def advance(history: History, symbol: str) -> History:
    """The history after `symbol`. A class ends all earlier history, so the graph needs one copy of each."""
    return (symbol,) if is_class(symbol) else (*history, symbol)[1 - ORDER :]


@dataclass(frozen=True)
class Ngrams:
    counts: Mapping[str, float]  # "history symbol", space-separated, at the longest history only
    phrases: Mapping[str, Mapping[str, float]]  # slot name -> spoken phrase -> count
    background: Mapping[str, float]  # common words of the language, by frequency

    @classmethod
    def count(
        cls,
        sentences: Iterable[tuple[Sequence[str], Sequence[Span], float]],
        background: Mapping[str, float],
    ) -> "Ngrams":
        """Count (tokens, spans, weight) sentences."""
        counts: defaultdict[str, float] = defaultdict(float)
        phrases: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        for tokens, spans, weight in sentences:
            history: History = (START,)
            for symbol in (*symbols_of(tokens, spans), END):
                counts[" ".join((*history, symbol))] += weight
                history = advance(history, symbol)
            for span in spans:
                phrases[span.name][" ".join(tokens[span.start : span.end])] += weight
        return cls(_rounded(counts), {name: _rounded(seen) for name, seen in phrases.items()}, background)

    def to_dict(self) -> dict[str, Mapping[str, object]]:
        return {"counts": self.counts, "phrases": self.phrases, "background": self.background}

    @cached_property
    def followers(self) -> dict[History, dict[str, float]]:
        """For every history of every length, the count of each symbol after it."""
        table: defaultdict[History, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        for gram, count in self.counts.items():
            *history, symbol = gram.split(" ")
            for cut in range(len(history) + 1):
                table[tuple(history[cut:])][symbol] += count
        return {history: dict(after) for history, after in table.items()}

    @cached_property
    def unigram(self) -> dict[str, float]:
        """Half the domain's own symbols and words, half the background."""
        own = Counter(self.followers[()])
        for seen in self.phrases.values():
            for phrase, count in seen.items():
                own.update(dict.fromkeys(phrase.split(), count / 4))
        mixed: defaultdict[str, float] = defaultdict(float)
        parts = [part for part in (own, self.background) if part]
        for part in parts:
            total = sum(part.values()) * len(parts)
            for symbol, count in part.items():
                mixed[symbol] += count / total
        return dict(mixed)

    @cached_property
    def _shares(self) -> dict[History, tuple[float, float]]:
        """Witten-Bell: what one count is worth after each history, and the share left for backing off."""
        shares = {}
        for history, after in self.followers.items():
            total, kinds = sum(after.values()), sum(min(count, 1) for count in after.values())
            backoff = max(kinds / (total + kinds), MIN_BACKOFF)
            shares[history] = ((1 - backoff) / total, backoff)
        return shares

    def backoff(self, history: History) -> float:
        return self._shares[history][1]

    def known(self, history: History) -> History:
        """The longest end of `history` that was seen."""
        while history not in self.followers:
            history = history[1:]
        return history

    def probability(self, history: History, symbol: str) -> float:
        """The chance of `symbol` after a known history."""
        if not history:
            return self.unigram.get(symbol, 0.0)
        worth, backoff = self._shares[history]
        return worth * self.followers[history].get(symbol, 0) + backoff * self.probability(
            history[1:], symbol
        )

    def history_of(self, symbols: Iterable[str]) -> History:
        history: History = (START,)
        for symbol in symbols:
            history = advance(history, symbol)
        return self.known(history)

    def sentences(self, rng: Random, wander: float = 0.15) -> Iterator[list[str]]:
        """Endless made-up sentences, forgetting a word of history with the chance `wander`."""
        tables = {
            key: (list(after), list(accumulate(after.values())))
            for key, after in (
                *self.followers.items(),
                *((class_symbol(n), p) for n, p in self.phrases.items()),
            )
        }

        def draw(key: History | str) -> str:
            return rng.choices(tables[key][0], cum_weights=tables[key][1])[0]

        while True:
            tokens: list[str] = []
            history: History = (START,)
            while (symbol := draw(self.known(history))) != END:
                tokens += draw(symbol).split() if is_class(symbol) else [symbol]
                history = advance(history, symbol)
                if rng.random() < wander:
                    history = history[-1:]
            yield tokens


def _rounded(counts: Mapping[str, float]) -> dict[str, float]:
    return {key: round(count, 3) for key, count in sorted(counts.items())}
