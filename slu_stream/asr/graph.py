"""The domain's n-grams as the word graph that Vosk decodes with: an OpenFst acceptor."""

import math
import struct
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from random import Random

from slu_stream import values
from slu_stream.asr.ngrams import END, START, Ngrams, advance, class_symbol, is_class
from slu_stream.languages import tokenise
from slu_stream.slots import Slot

WordIds = Callable[[str], int]
"""The recogniser's number for a word, or -1 where it cannot say the word."""

_EMPTY_SENTENCE = 0.3  # without it, trailing noise is heard as the domain's shortest sentence
_TYPED_SAMPLES = 1500
_NAMED_WORDS = 40
_UNSEEN_SHARE = 0.3  # of a slot's probability, for its type's forms and its listed values
_FST_MAGIC, _SORTED_ACCEPTOR = 2125659606, 0x50010003


def listed_phrases(slot: Slot, lang: str) -> list[str]:
    """Every listed value and alias of a slot, in spoken form."""
    written = (text for listed in slot.values for text in (listed.value, *listed.say))
    return [phrase for text in written if (phrase := " ".join(tokenise(text, lang)))]


def class_phrases(slot: Slot, seen: Mapping[str, float], lang: str) -> dict[str, float]:
    """What can be said in a slot, with probabilities: as in training, plus all that it declares."""
    declared = listed_phrases(slot, lang)
    if slot.type:
        # Values out of range must be sayable too, or "forty guests" would be bent into "four".
        rng, ranges = Random(0), (slot, slot, replace(slot, min=None, max=None))
        said = (values.say(ranges[index % 3], lang, rng) for index in range(_TYPED_SAMPLES))
        declared += filter(None, map(" ".join, said))
    total = sum(seen.values())
    phrases = defaultdict(float, {phrase: (1 - _UNSEEN_SHARE) * n / total for phrase, n in seen.items()})
    for phrase in declared:
        phrases[phrase] += _UNSEEN_SHARE / len(declared)
    return phrases


class _Acceptor:
    """A weighted acceptor whose states have names."""

    def __init__(self, start: Hashable) -> None:
        self.states: dict[Hashable, int] = {}
        self.arcs: list[list[tuple[int, float, int]]] = []
        self.finals: dict[int, float] = {}
        self.state(start)

    def state(self, name: Hashable) -> int:
        if name not in self.states:
            self.states[name] = len(self.arcs)
            self.arcs.append([])
        return self.states[name]

    def add(self, source: Hashable, label: int, probability: float, target: Hashable) -> None:
        self.arcs[self.state(source)].append((label, -math.log(probability), self.state(target)))

    def to_bytes(self) -> bytes:
        header = (_FST_MAGIC, 6, b"vector", 8, b"standard", 2, 0, _SORTED_ACCEPTOR, 0, len(self.arcs), 0)
        parts = [struct.pack("<ii6si8siiQqqq", *header)]
        for state, arcs in enumerate(self.arcs):
            parts.append(struct.pack("<fq", self.finals.get(state, math.inf), len(arcs)))
            parts += [
                struct.pack("<iifi", label, label, cost, target) for label, cost, target in sorted(arcs)
            ]
        return b"".join(parts)


def compile_graph(
    ngrams: Ngrams, slots: Mapping[str, Slot], lang: str, word_id: WordIds
) -> tuple[bytes, dict[str, int]]:
    """The graph's bytes, and the numbers of its words. Words that the recogniser lacks are left out."""
    ids: dict[str, int] = {}

    def label(word: str) -> int:
        if word not in ids:
            ids[word] = word_id(word)
        return ids[word]

    graph = _Acceptor((START,))
    for history, after in ngrams.followers.items():
        if history:
            graph.add(history, 0, ngrams.backoff(history), history[1:])
        for symbol in after if history else ngrams.unigram:
            probability = ngrams.probability(history, symbol)
            if symbol == END:
                graph.finals[graph.state(history)] = -math.log(probability)
            elif is_class(symbol):
                graph.add(history, 0, probability, symbol)
            elif label(symbol) > 0:
                graph.add(history, label(symbol), probability, ngrams.known(advance(history, symbol)))
    graph.finals[0] = -math.log(_EMPTY_SENTENCE)
    for name, seen in ngrams.phrases.items():
        slot = slots.get(name, Slot())
        # One word of memory lets a type's samples recombine into all its forms; lists keep more.
        _add_class(graph, class_symbol(name), class_phrases(slot, seen, lang), 1 if slot.type else 4, label)
    return graph.to_bytes(), {word: number for word, number in ids.items() if number > 0}


def _add_class(
    graph: _Acceptor, symbol: str, phrases: Mapping[str, float], memory: int, label: WordIds
) -> None:
    """Add the paths from a class's entry, through its phrases, to the history that follows it."""
    counts: defaultdict[tuple[str, ...], defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for phrase, weight in phrases.items():
        words = [said for word in phrase.split() for said in _sayable(word, label)]
        if all(label(word) > 0 for word in words):
            for index, word in enumerate([*words, END]):
                counts[tuple(words[max(index - memory, 0) : index])][word] += weight
    for said, after in counts.items():
        source, total = (symbol, said) if said else symbol, sum(after.values())
        for word, weight in after.items():
            following = (*said, word)[-memory:]
            if word == END:
                graph.add(source, 0, weight / total, (symbol,))
            elif counts[following].keys() == {END}:
                graph.add(source, label(word), weight / total, (symbol,))
            else:
                graph.add(source, label(word), weight / total, (symbol, following))


def _sayable(word: str, label: WordIds) -> list[str]:
    """A short word that the recogniser lacks is taken for a code, and spelled."""
    return list(word) if label(word) < 0 and len(word) <= 3 else [word]


def unsayable_notice(
    words: Iterable[str], slots: Mapping[str, Slot], lang: str, word_id: WordIds
) -> str | None:
    """A line that names the words which the recogniser lacks, apart from those that an alias makes up for."""

    def lacking(tokens: Iterable[str]) -> set[str]:
        return {token for token in tokens if any(word_id(said) < 0 for said in _sayable(token, word_id))}

    missing, mended = lacking(words), set()
    for listed in (listed for slot in slots.values() for listed in slot.values):
        written, *aliases = (lacking(tokenise(text, lang)) for text in (listed.value, *listed.say))
        missing.update(written, *aliases)
        if not all(aliases):
            mended |= written
    if not (named := sorted(missing - mended)):
        return None
    more = f" and {len(named) - _NAMED_WORDS} more" if len(named) > _NAMED_WORDS else ""
    return (
        f"the recogniser cannot say: {', '.join(named[:_NAMED_WORDS])}{more}. "
        "Give such a value a `say` alias in words that sound like it"
    )
