"""The word graph that Vosk decodes with: the domain's n-grams, its slots, and the language around them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import chain
from random import Random

from slu_stream import values
from slu_stream.asr.acceptor import Acceptor, State
from slu_stream.asr.aliases import Aliases
from slu_stream.asr.decoys import ANY, Choices, Decoys, Phrases
from slu_stream.asr.everyday import Everyday
from slu_stream.asr.general import GeneralModel
from slu_stream.asr.linking import add_links
from slu_stream.asr.ngrams import END, START, History, Ngrams, advance, class_symbol, is_class
from slu_stream.asr.spelling import Spelling
from slu_stream.languages import tokenise
from slu_stream.slots import Slot
from slu_stream.word_vectors import WordVectors

_EMPTY_SENTENCE = 0.3  # without it, trailing noise is heard as the domain's shortest sentence
_WORDS, _PAIRS = 30_000, 100_000  # the commonest of the general language
_TYPED_SAMPLES = 1500
_UNSEEN_SHARE = 0.3  # of a slot's probability, for its type's forms and its listed values
_ESCAPE = 0.05  # the least chance, after any word, of going on in the general language
_STAYING, _GENERAL_BACKOFF = 0.8, 0.25  # once there: the weight of going on so, and the least of backing off
_GENERAL_WEIGHT = 0.3  # of the general language's words, beside the domain's unigram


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


def domain_graph(
    ngrams: Ngrams,
    slots: Mapping[str, Slot],
    lang: str,
    general: GeneralModel,
    aliases: Aliases | None = None,
) -> Acceptor:
    """Its words are those of the recogniser's table. What neither that nor an alias can say is left out."""
    spelling, decoys = Spelling(general.ids, lang, aliases), Decoys(general, WordVectors(lang))
    own = [symbol for symbol in ngrams.followers[()] if symbol != END and not is_class(symbol)]
    spelling.aliased = spelling.aliases([*own, *" ".join(chain(*ngrams.phrases.values())).split()], slots)
    graph = Acceptor((START,))
    for history, after in ngrams.followers.items():
        for symbol in after if history else ngrams.unigram:
            probability = ngrams.probability(history, symbol)
            if symbol == END:
                graph.finals[history] = probability
            elif is_class(symbol):
                graph.add(history, "", probability, symbol)
            else:
                graph.add(history, symbol, probability, ngrams.known(advance(history, symbol)))
    graph.finals[(START,)] = _EMPTY_SENTENCE
    for name, seen in ngrams.phrases.items():
        slot = slots.get(name, Slot())
        phrases = {
            tuple(chain(*filter(None, said))): weight
            for phrase, weight in class_phrases(slot, seen, lang).items()
            if all(said := [spelling.sayable(token) for token in phrase.split()])
        }
        if slot.type:  # one word of memory lets a type's samples recombine into all its forms
            _add_class(graph, class_symbol(name), phrases, {}, memory=1)
        else:
            _add_class(graph, class_symbol(name), *decoys.added_to(phrases, slot.open), memory=4)
    spelling.respell(graph)
    add_links(graph, ngrams, general.ids, lang)
    for history in filter(None, ngrams.followers):
        graph.add(history, "", ngrams.backoff(history), history[1:])
    _add_general(graph, ngrams, general, lang)
    return graph


def _add_class(graph: Acceptor, symbol: str, phrases: Phrases, decoys: Choices, memory: int) -> None:
    """Add the paths from a class's entry, through its phrases, to the history that follows it."""
    counts: defaultdict[History, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for words, weight in phrases.items():
        for index, word in enumerate([*words, END]):
            counts[words[max(index - memory, 0) : index]][word] += weight
    for said, after in counts.items():
        source, total = (symbol, said) if said else symbol, sum(after.values())
        for word, weight in after.items():
            following = (*said, word)[-memory:]
            is_last = word == END or counts[following].keys() == {END}
            choices = decoys.get(said, {}) if word == ANY else {"" if word == END else word: 1.0}
            scale = weight / total / (sum(choices.values()) or 1)
            for choice, share in choices.items():
                if word != ANY or choice not in after:
                    graph.add(source, choice, scale * share, (symbol,) if is_last else (symbol, following))


def _add_general(graph: Acceptor, ngrams: Ngrams, general: GeneralModel, lang: str) -> None:
    """Let any history go on in the language. At a word of the domain, it may stay or come back."""
    everyday = Everyday.read(lang)
    chances = general.background(everyday.after_word, _WORDS, _PAIRS)
    unigram = chances.pop("")
    for pair in everyday.after_pair:
        if shorter := chances.get(pair.split()[1]):
            found = everyday.chances(pair)
            left = 1 - sum(found.values())
            chances[pair] = {word: found[word] + left * shorter[word] for word in found if word in shorter}
    states = {said: f"after {said}" for said in chances}

    @cache
    def after(said: str) -> State:
        history, state = tuple(tokenise(said.split()[-1], lang)[-1:]), states.get(said, ())
        if not (history and history in ngrams.followers):
            return state
        if not state:
            return history
        graph.add(fork := f"either way after {said}", "", 1, history)
        graph.add(fork, "", _STAYING, state)
        return fork

    own = {word: chance for word, chance, _ in graph.arcs[()]}
    graph.arcs[()] = [arc for arc in graph.arcs[()] if arc[0] not in unigram]
    for word, chance in unigram.items():
        graph.add((), word, own.get(word, 0) + _GENERAL_WEIGHT * chance, after(word))
    for said, followers in chances.items():
        before, _, last = said.rpartition(" ")
        for word, chance in followers.items():
            if word == END:
                graph.finals[states[said]] = chance
            else:
                graph.add(
                    states[said], word, chance, after(pair if (pair := f"{last} {word}") in states else word)
                )
        backoff = max(1 - sum(followers.values()), _GENERAL_BACKOFF)
        graph.add(states[said], "", backoff, states[last] if before else ())
    for history in ngrams.followers:
        if history and history[-1] in states:
            backoff = ngrams.backoff(history) if len(history) == 1 else 0
            graph.add(history, "", max(_ESCAPE, backoff), states[history[-1]])
