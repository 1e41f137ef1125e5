"""A corpus's labels, and what its sentences show about each slot."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from slu_stream.corpus import Corpus, Example
from slu_stream.labels import Labels
from slu_stream.languages import tokenise
from slu_stream.slots import ListedValue, Slot
from slu_stream.taggers.features.categories import kind_of
from slu_stream.training.profile import profile_of
from slu_stream.training.samples import Sample
from slu_stream.training.system import Setup
from slu_stream.understanding.negation import negated_verb
from slu_stream.values import resolve
from slu_stream.values.times import hours

_COORDINATIONS = 3  # sentences that fill a slot twice, for "a or b" to be usual in it
_REPEATS = 0.1  # a slot filled twice in this share of its sentences takes several values
_OFTEN_NEW = 0.2
_ENOUGH_WRITTEN, _RICH = 4, 8  # values of a slot: to judge by, and to expect new ones
_MANY_EXAMPLES = 10  # of an intent
NAMES = 0.7  # a slot whose values are new this often holds titles or names
_USUAL = 0.95  # the chance, by Laplace's rule, that an intent's bare hour is in its usual half of the day


def labels_of(examples: Sequence[Example]) -> Labels:
    concepts = {span.name for example in examples for span in example.spans}
    return Labels(sorted(concepts), sorted({e.intent for e in examples if e.intent is not None}))


def slot_uses(samples: Sequence[Sample]) -> dict[str, Counter[str]]:
    """How often each intent has each slot."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sample in samples:
        if sample.intent is not None:
            uses[sample.intent].update(span.name for span in sample.spans)
    return dict(uses)


def usual_refusals(setup: Setup) -> dict[str, list[str]]:
    """The verbs that people negate to express each intent ("we won't be coming"), which raise no doubt."""
    verbs: defaultdict[str, set[str]] = defaultdict(set)
    for sample in setup.train:
        if verb := negated_verb(sample.tokens, sample.spans, setup.language):
            verbs[sample.intent or ""].add(verb)
    return {intent: sorted(negated) for intent, negated in verbs.items()}


def usual_hours(samples: Sequence[Sample], slots: Mapping[str, Slot], lang: str) -> dict[str, list[int]]:
    """For each intent, the hours that people name far more often than the hour twelve away."""
    counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for sample in samples:
        for span in sample.spans:
            if sample.intent and slots[span.name].type in ("time", "when"):
                found = resolve(Slot("time"), sample.phrase(span), lang).readings
                counts[sample.intent].update([int(hours(found[0]))] if len(found) == 1 else [])
    usual = {
        intent: sorted(at for at, n in seen.items() if (n + 1) / (n + seen[(at + 12) % 24] + 2) >= _USUAL)
        for intent, seen in counts.items()
    }
    return {intent: found for intent, found in usual.items() if found}


def novelties(setup: Setup) -> dict[str, float]:
    """For each kind of slot, how likely its next value is to be new: as often as a written one was."""
    written: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sample in setup.written:
        for span in sample.spans:
            written[kind_of(span.name)][sample.phrase(span)] += 1
    return {
        kind: sum(count == 1 for count in counts.values()) / counts.total() + 0.08 * (len(counts) >= _RICH)
        for kind, counts in written.items()
        if counts.total() >= _ENOUGH_WRITTEN
    }


def naming_intents(setup: Setup) -> set[str]:
    """A domain file's intents that examples show, and that take titles or names, which may be any words."""
    novelty = novelties(setup)
    names = {
        name
        for name, slot in setup.slots.items()
        if slot.open and not slot.type and novelty.get(kind_of(name), 0) >= NAMES
    }
    uses, examples = slot_uses(setup.train), Counter(sample.intent for sample in setup.written)
    shown = [i for i, required in setup.required.items() if not required and examples[i] >= _MANY_EXAMPLES]
    return {intent for intent in shown if names.intersection(uses.get(intent, ()))}


def unlisted_slots(setup: Setup) -> list[str]:
    """A domain file's open slots, or a corpus's whose values often have a word seen only once."""
    free = [name for name, slot in setup.slots.items() if slot.open and not slot.type]
    if setup.profile.declares_slots:
        return free
    words = Counter(token for sample in setup.train for token in sample.tokens)
    novel: defaultdict[str, list[bool]] = defaultdict(list)
    for sample in setup.train:
        for span in sample.spans:
            novel[kind_of(span.name)].append(any(words[t] == 1 for t in sample.tokens[span.start : span.end]))
    return [name for name in free if sum(seen := novel[kind_of(name)]) > max(_OFTEN_NEW * len(seen), 2)]


def without_stand_ins(slots: Mapping[str, Slot], hassil: Mapping[str, Any]) -> dict[str, Slot]:
    """Lists that hassil's files leave open are trained with made-up values, which a bundle leaves out."""
    made = set().union(*hassil["stand_ins"].values()).difference(*hassil["forms"].values())
    return {
        name: replace(slot, values=tuple(each for each in slot.values if each.value not in made))
        if slot.open
        else slot
        for name, slot in slots.items()
    }


def infer_slots(corpus: Corpus, lang: str) -> dict[str, Slot]:
    """Declared slots, completed from the training sentences. A domain file's are complete already."""
    if profile_of(corpus).declares_slots:
        return {name: corpus.slots.get(name, Slot(open=True)) for name in labels_of(corpus.train).concepts}
    uses: Counter[str] = Counter()
    repeats: Counter[str] = Counter()
    meanings: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    given: set[str] = set()
    for example in corpus.train:
        phrases = defaultdict(set)
        for span in example.spans:
            written = " ".join(word.word for word in example.words[span.start : span.end])
            phrase = " ".join(tokenise(written, lang))
            phrases[span.name].add(phrase)
            meanings[kind_of(span.name)][phrase][written if span.value is None else str(span.value)] += 1
            if span.value is not None:
                given.add(span.name)
        uses.update(phrases.keys())
        repeats.update(name for name, said in phrases.items() if len(said) > 1)
    slots = {}
    for name in sorted(uses):
        slot = corpus.slots.get(name, Slot(open=True))
        if name in given or (slot.open and not slot.type):
            slot = replace(slot, values=_with_learned(slot.values, meanings[kind_of(name)], lang))
        multiple = slot.multiple or repeats[name] >= _REPEATS * uses[name]
        slots[name] = replace(slot, multiple=multiple, coordinated=repeats[name] >= _COORDINATIONS)
    return slots


def _with_learned(
    declared: Sequence[ListedValue], meanings: Mapping[str, Counter[str]], lang: str
) -> tuple[ListedValue, ...]:
    """Add each phrase under its commonest value: the corpus's own, or else its commonest spelling."""
    taken = {" ".join(tokenise(text, lang)) for listed in declared for text in (listed.value, *listed.say)}
    table = {listed.value: list(listed.say) for listed in declared}
    for phrase, counts in sorted(meanings.items()):
        if phrase and phrase not in taken:
            [(value, _)] = counts.most_common(1)
            table.setdefault(value, []).extend([phrase] if phrase != " ".join(tokenise(value, lang)) else [])
    return tuple(ListedValue(value, tuple(say)) for value, say in table.items())
