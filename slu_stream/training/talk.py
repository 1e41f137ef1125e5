"""Tidy sentences made to sound like people: courtesies, rewording, fillers, restarts, repairs, negation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from slu_stream.labels import Span
from slu_stream.languages import language
from slu_stream.languages.schema import Phrase
from slu_stream.training.inventory import naming_intents, slot_uses
from slu_stream.training.language import load_pack
from slu_stream.training.lists import Lister
from slu_stream.training.samples import Sample
from slu_stream.training.swapping import Swapper
from slu_stream.training.system import Setup

Change = Callable[[Sample, Random], Sample]


def _common_first(phrases: Sequence[Phrase], rng: Random) -> Phrase:
    return phrases[min(int(rng.expovariate(0.35)), len(phrases) - 1)]


class Rephraser:
    def __init__(self, setup: Setup, swapper: Swapper) -> None:
        self._phrases, self._cues = language(setup.language).phrases, language(setup.language).cues
        self._pack, self._swapper = load_pack(setup.language), swapper
        self._requests = sorted(self._phrases.asks_for, key=len, reverse=True)
        self._values = {
            token for s in setup.train for span in s.spans for token in s.tokens[span.start : span.end]
        }
        taken = self._values | language(setup.language).categories.keys()
        self._links = sorted(self._cues.prepositions | self._cues.determiners)
        self._everyday = [word for word in self._pack.words[:400] if word not in taken]
        free, recast = setup.profile.rewording, setup.profile.recasting
        lister = Lister(setup, swapper)
        self._listing: list[tuple[Change, float]] = [
            (lister.more_values, 0.5),
            (lister.more_details, 0.5),
            (lister.more_items, 0.4),
        ]
        self._items, self._naming = setup.items, naming_intents(setup)
        self._likely: list[tuple[Change, float]] = [
            (self._other_article, 0.15 * recast),
            (self._reword_request, 0.6 * free),
            (self._rejoin, 0.2 * free),
            (self._repair, 0.12),
            (self._negate, 0.1),
            (self._change_request, 0.12 * recast),
            (self._restart, 0.08),
            (self._aside, 0.25 * free),
            (self._open, 0.25),
            (self._close, 0.3),
            (self._fill, 0.15),
        ]
        self._unlikely: list[tuple[Change, float]] = [
            (self._move_concept, 0.15 * free),
            (self._drop_word, 0.15 * free),
            (self._synonym, 0.25 * free),
            (self._stray_word, 0.3 * free),
            (self._strip, 0.3 * recast),
            (self._unknown_request, 0.2 * recast),
            (self._scatter, 0.3 * recast),
        ]
        self._slots, self._train = setup.slots, setup.train
        self._required, self._uses = setup.required, slot_uses(setup.train)

    def talk(self, sample: Sample, rng: Random, *, loosely: bool = True) -> Sample:
        """`loosely` adds changes that make a tagger robust, but that nobody would quite say."""
        changes = (self._unlikely if loosely else []) + self._likely
        if sample.intent in self._items:  # a list has negations of its own, which keep clear of marks
            changes = self._listing + [each for each in changes if each[0] != self._negate]
        if sample.intent in self._naming:  # random words outside a concept would look just like a title
            random = (self._stray_word, self._unknown_request, self._scatter)
            changes = [each for each in changes if each[0] not in random]
        for change, chance in changes:
            if rng.random() < chance and (changed := change(sample, rng)).tokens:
                sample = changed
        return sample

    def _reword_request(self, sample: Sample, rng: Random) -> Sample:
        tokens = tuple(sample.tokens)
        first_concept = sample.spans[0].start if sample.spans else len(tokens)
        for request in self._requests:
            end = len(request)
            if tokens[:end] == request and end < len(tokens) and end <= first_concept:
                if tokens[end] not in self._phrases.articles and end != first_concept:
                    return sample
                if rng.random() < 0.12 and sample.spans:  # the bare thing, with or without its article
                    return sample.edit(0, min(end + rng.randrange(2), first_concept), ())
                return sample.edit(0, end, rng.choice(self._phrases.asks_for))
        if len(tokens) > 2 and tokens[1] in self._phrases.articles and first_concept > 0:  # an imperative
            return sample.insert(0, rng.choice(self._phrases.asks_to))
        return sample

    def _other_article(self, sample: Sample, rng: Random) -> Sample:
        at = sample.spans[0].start - 1 if sample.spans else -1
        if at < 0 or sample.tokens[at] not in self._phrases.articles:
            return sample
        return sample.edit(at, at + 1, [rng.choice(sorted(self._phrases.articles))])

    def _strip(self, sample: Sample, rng: Random) -> Sample:
        """Drop optional concepts from the ends. Templates favour long requests, and people short ones."""
        needed = [span for span in sample.spans if span.name in self._required.get(sample.intent or "", ())]
        if not needed:
            return sample
        sample = sample.edit(needed[-1].end, len(sample.tokens), ())
        first = rng.choice([span.start for span in sample.spans if span.start <= needed[0].start])
        covered = {at for span in sample.spans for at in range(span.start, span.end)}
        adjacent = covered.issuperset(range(sample.spans[0].start, first))
        return sample.edit(sample.spans[0].start, first, ()) if adjacent else sample

    def _unknown_request(self, sample: Sample, rng: Random) -> Sample:
        """Any words before concepts that only one intent has. The more there are, the more they show."""
        names = {span.name for span in sample.spans}
        if sum(names <= slots.keys() for slots in self._uses.values()) > 1 or not names:
            return sample
        first = sample.spans[0].start
        first -= first > 0 and sample.tokens[first - 1] in self._phrases.articles
        words = [
            rng.choice(self._everyday) if rng.random() < 0.7 else self._pack.any_word(rng) for _ in range(4)
        ]
        if len(names) == 1 or rng.random() < 0.4:  # with a sign that something is being asked
            words = [*rng.choice(self._phrases.asks_to + self._phrases.asks_for), *words[: rng.randint(1, 2)]]
        else:
            words = words[: rng.randint(1, 4)]
        return sample.edit(0, first, words)

    def _scatter(self, sample: Sample, rng: Random) -> Sample:
        """The concepts in any order, among the sentence's other words and some new ones."""
        if not sample.spans:
            return sample
        own = {name: self._slots[name] for name in self._uses.get(sample.intent or "", ())}
        parts: list[tuple[Sequence[str], Span | None]] = []
        position = 0
        for span in sample.spans:
            before, slot = list(sample.tokens[position : span.start]), self._slots[span.name]
            lead: list[str] = []
            while before and before[-1] in self._phrases.dangling and len(lead) < 2:
                lead.insert(0, before.pop())
            # Only its preposition tells a slot from another that takes the same values.
            has_twin = sum((s.type, s.values) == (slot.type, slot.values) for s in own.values()) > 1
            if has_twin and not lead:
                return sample
            if not has_twin and rng.random() < 0.6:
                lead = rng.choice(([], [], [rng.choice(self._links)]))
            parts += [(before, None), (lead, span)]
            position = span.end
        parts.append((sample.tokens[position:], None))
        parts += [([rng.choice(self._everyday)], None) for _ in range(rng.randrange(4))]
        scattered = replace(sample, tokens=[], spans=[])
        for words, concept in rng.sample(parts, len(parts)):
            scattered = scattered.insert(len(scattered.tokens), words)
            if concept:
                value = sample.tokens[concept.start : concept.end]
                scattered = scattered.insert(len(scattered.tokens), value, concept.name)
        return scattered

    def _change_request(self, sample: Sample, rng: Random) -> Sample:
        """Start as another intent, and correct that: "open the gate, no, close it"."""
        own, cue = {span.name for span in sample.spans}, _common_first(self._cues.repair, rng)
        others = [s for s in rng.choices(self._train, k=30) if s.intent != sample.intent]
        alike = [other for other in others if own and {span.name for span in other.spans} == own]
        if alike and rng.random() < 0.7:
            first = max(alike[:4], key=lambda other: len(set(other.tokens) & set(sample.tokens)))
            inside = {at for span in sample.spans for at in range(span.start, span.end)}
            plain = [token for at, token in enumerate(sample.tokens) if at not in inside]
            if new := [token for token in plain if token not in first.tokens]:
                said = new if rng.random() < 0.5 else [t for t in plain if t not in self._phrases.articles]
                return replace(first.insert(len(first.tokens), [*cue, *said]), intent=sample.intent)
        if not others:
            return sample
        start = others[0].tokens[: min([rng.randint(1, 5), *(span.start for span in others[0].spans)])]
        return sample.insert(0, [*start, *cue])

    def _aside(self, sample: Sample, rng: Random) -> Sample:
        before, after = (part.split() for part in rng.choice(self._pack.asides))
        if not self._values.isdisjoint({*before, *after} - self._phrases.dangling):
            return sample
        return sample.insert(len(sample.tokens), after).insert(0, before)

    def _rejoin(self, sample: Sample, rng: Random) -> Sample:
        joiners, gaps = self._phrases.joiners, sample.gaps()
        places = [at for at in gaps if at + 1 in gaps and (sample.tokens[at],) in joiners[:2]]
        starts = {span.start for span in sample.spans}
        if not (places := [at for at in places if at not in starts and at + 1 in starts]):
            return sample
        at = rng.choice(places)
        return sample.edit(at, at + 1, rng.choice((*joiners, (), ())))

    def _repair(self, sample: Sample, rng: Random) -> Sample:
        if not sample.spans:
            return sample
        span = rng.choice(sample.spans)
        plain_before = span.start > 0 and all(other.end != span.start for other in sample.spans)
        again = [sample.tokens[span.start - 1]] if plain_before and rng.random() < 0.35 else []
        cue = [*_common_first(self._cues.repair, rng), *again]
        if again and rng.random() < 0.3:  # no cue at all, which leaves two values for the rules to doubt
            cue = again
        # People correct themselves at once, or at the end of the sentence.
        at = span.end if rng.random() < 0.8 else len(sample.tokens)
        return sample.insert(at, cue).insert(at + len(cue), self._swapper.value(span.name, rng), span.name)

    def _negate(self, sample: Sample, rng: Random) -> Sample:
        if not sample.spans:
            return sample
        span, cue = rng.choice(sample.spans), _common_first(self._cues.negation, rng)
        joined = span.start > 0 and (sample.tokens[span.start - 1],) in self._phrases.joiners[:2]
        if joined and all(other.end != span.start for other in sample.spans):  # "with sugar": "without sugar"
            return sample.edit(span.start - rng.randrange(2), span.start, cue)
        at = rng.choice((span.start, span.end))  # "not monday tuesday", or "tuesday not monday"
        return sample.insert(at, cue).insert(at + len(cue), self._swapper.value(span.name, rng), span.name)

    def _restart(self, sample: Sample, rng: Random) -> Sample:
        first_concept = sample.spans[0].start if sample.spans else len(sample.tokens)
        filler = _common_first(self._cues.fillers, rng) if rng.random() < 0.4 else ()
        return sample.insert(0, [*sample.tokens[: min(rng.randint(1, 4), first_concept)], *filler])

    def _open(self, sample: Sample, rng: Random) -> Sample:
        return sample.insert(0, self._plain(rng.choice(self._phrases.openers)))

    def _close(self, sample: Sample, rng: Random) -> Sample:
        return sample.insert(len(sample.tokens), self._plain(rng.choice(self._phrases.closers)))

    def _plain(self, phrase: Phrase) -> Phrase:
        """`phrase`, unless it ends in a word that means something in this domain, as "today" may."""
        return () if phrase[-1] in self._values else phrase

    def _fill(self, sample: Sample, rng: Random) -> Sample:
        return sample.insert(rng.choice(sample.gaps()), _common_first(self._cues.fillers[:4], rng))

    def _move_concept(self, sample: Sample, rng: Random) -> Sample:
        """Say a concept, with the word that introduces it, somewhere else."""
        if len(sample.spans) < 2:
            return sample
        span = rng.choice(sample.spans)
        before = sample.tokens[span.start - 1] if span.start else ""
        introduced = before in self._phrases.dangling and before not in self._phrases.articles
        start = span.start - (introduced and all(other.end != span.start for other in sample.spans))
        rest = sample.edit(start, span.end, ())
        at = rng.choice([len(rest.tokens), *(other.end for other in rest.spans)])
        moved = rest.insert(at, sample.tokens[start : span.start])
        return moved.insert(at + span.start - start, sample.tokens[span.start : span.end], span.name)

    def _drop_word(self, sample: Sample, rng: Random) -> Sample:
        at = self._plain_position(sample, rng)
        return sample if at is None or len(sample.tokens) < 5 else sample.edit(at, at + 1, ())

    def _synonym(self, sample: Sample, rng: Random) -> Sample:
        at = self._plain_position(sample, rng)
        if at is None or sample.tokens[at] in self._phrases.dangling:
            return sample
        near = [word for word in self._pack.neighbours(sample.tokens[at])[:6] if word not in self._values]
        return sample.edit(at, at + 1, [rng.choice(near)]) if near else sample

    def _stray_word(self, sample: Sample, rng: Random) -> Sample:
        if len(sample.tokens) < 4:
            return sample
        count = rng.randint(1, min(1 + len(sample.spans), 4))
        return sample.insert(rng.choice(sample.gaps()), rng.choices(self._everyday, k=count))

    @staticmethod
    def _plain_position(sample: Sample, rng: Random) -> int | None:
        at = rng.randrange(len(sample.tokens))
        return None if any(span.start <= at < span.end for span in sample.spans) else at
