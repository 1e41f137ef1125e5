"""Lists of items as people say them: longer than templates show, and with details that trail."""

from collections import defaultdict
from random import Random

from slu_stream.labels import Span
from slu_stream.languages import language, tokenise
from slu_stream.training.samples import Sample
from slu_stream.training.swapping import Swapper
from slu_stream.training.system import Setup


class Lister:
    def __init__(self, setup: Setup, swapper: Swapper) -> None:
        self._items, self._swapper, self._lang = setup.items, swapper, setup.language
        self._words, self._cues = language(setup.language).orders, language(setup.language).cues
        self._closers = language(setup.language).phrases.closers
        self._by_intent: defaultdict[str | None, list[Sample]] = defaultdict(list)
        for sample in setup.train:
            if sample.intent in setup.items and sample.spans:
                self._by_intent[sample.intent].append(sample)

    def more_values(self, sample: Sample, rng: Random) -> Sample:
        """Lengthen a list. Most values follow each other with no word between them."""
        kinds = self._items[sample.intent or ""]
        plain = {name for kind in kinds for name in kind.lists if "" in kind.marks.get(name, [""])}
        if spans := [span for span in sample.spans if span.name in plain]:
            span = rng.choice(spans)
            for extra in range(rng.randint(1, 4)):
                link = sorted(self._cues.both) if not extra and rng.random() < 0.7 else []
                sample = sample.insert(span.end, self._swapper.value(span.name, rng), span.name)
                sample = sample.insert(span.end, link)
        return sample

    def more_details(self, sample: Sample, rng: Random) -> Sample:
        """End on a detail of one of the items, wanted or not."""
        said = {span.name for span in sample.spans}
        kinds = [k for k in self._items[sample.intent or ""] if k.head in (None, *said) and said & {*k.slots}]
        details = [(k, n) for k in kinds for n in k.slots if n not in (k.count, k.head)]
        details = [(k, n) for k, n in details if n in k.lists or n not in said]
        if not details:
            return sample
        kind, name = rng.choice(details)
        mark = tuple(rng.choice(kind.marks.get(name, [""])).split())
        mark = rng.choice(next((d for d in self._words.degrees if mark in d and rng.random() < 0.3), [mark]))
        own_name = tokenise(name.replace("_", " "), self._lang)[-1:]
        lead = tuple(word.format(*own_name, "") for word in rng.choice(self._words.before_detail))
        if name in kind.lists and mark not in self._cues.negation and rng.random() < 0.5:
            lead = rng.choice(self._words.before_refusal)
        sample = self._unclosed(sample)
        sample = sample.insert(len(sample.tokens), [*filter(None, lead), *mark])
        sample = sample.insert(len(sample.tokens), self._swapper.value(name, rng), name)
        endings = [(), (), () if name in kind.lists else own_name, rng.choice(self._words.after_detail)]
        return sample.insert(len(sample.tokens), rng.choice(endings))

    def more_items(self, sample: Sample, rng: Random) -> Sample:
        """Go on with the items of another sentence."""
        if not (others := self._by_intent[sample.intent]):
            return sample
        sample, other = self._unclosed(sample), rng.choice(others)
        start = other.spans[0].start
        start = next((at for at in range(start) if other.tokens[at] in self._words.one), start)
        tokens = [*sample.tokens, *rng.choice([(), *self._words.before_item])]
        shift = len(tokens) - start
        spans = [Span(span.name, span.start + shift, span.end + shift) for span in other.spans]
        return Sample(
            [*tokens, *other.tokens[start:]], [*sample.spans, *spans], sample.intent, hinted=sample.hinted
        )

    def _unclosed(self, sample: Sample) -> Sample:
        end, last = len(sample.tokens), sample.spans[-1].end if sample.spans else 0
        closers = (len(c) for c in self._closers if tuple(sample.tokens[max(end - len(c), last) :]) == c)
        return sample.edit(end - max(closers, default=0), end, ())
