"""What a bundle keeps of how its intents are said: their acts, some sentences, and how much those vary."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import orjson

from slu_stream.bundle import EXEMPLAR_VECTORS, EXEMPLARS, pack_encoder, pack_folder, write_json
from slu_stream.corpus import Corpus, Example
from slu_stream.encoder import ACTS
from slu_stream.labels import Mention, Origin
from slu_stream.training.samples import Sample, spoken_sample
from slu_stream.understanding.comparison import likest
from slu_stream.understanding.exemplars import VECTOR_STEPS
from slu_stream.wordings import Wordings

WEIGHTS = "weights.json"
_MOST, _FOR_ACTS, _FOR_BREADTH = 2500, 200, 12  # sentences: in all, and of each intent
_FEWEST = 40  # of each intent, where it has them
_BROAD = 6  # examples that are unlike all their intent's other sentences


def chosen(
    examples: Iterable[Example], lang: str, most: int
) -> dict[str | None, list[tuple[Sample, Origin | None]]]:
    """Different sentences of each intent, from its templates and examples in turn, written ones first."""
    drawn: defaultdict[str | None, defaultdict[Origin | None, list[Example]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for example in examples:
        drawn[example.intent][example.origin].append(example)
    found = {}
    for intent, origins in drawn.items():
        if None in origins:  # a corpus may be in any order
            Random(0).shuffle(origins[None])
        samples = (
            (spoken_sample(e, lang), e.origin)
            for e in islice(filter(None, chain(*zip_longest(*origins.values()))), most)
        )
        found[intent] = list({tuple(s.tokens): (s, origin) for s, origin in samples if s.tokens}.values())
    return found


def act_shares(corpus: Corpus, lang: str) -> dict[str, dict[str, float]]:
    """For each intent, the share of its sentences that seem to be each act."""
    encoder, shares = pack_encoder(lang), {}
    for intent, samples in chosen(corpus.train, lang, _FEWEST if corpus.wordings else _FOR_ACTS).items():
        if samples:
            means = np.mean([encoder.encode(tuple(sample.tokens)).acts for sample, _ in samples], axis=0)
            shares[intent or ""] = {
                a: round(m, 3) for a, m in zip(ACTS, means.tolist(), strict=True) if m > 0.01
            }
    return shares


def write_exemplars(corpus: Corpus, lang: str, folder: Path) -> dict[str, Any]:
    """Returns what the comparison needs in the manifest's `network`."""
    most = min(max(_MOST // len({example.intent for example in corpus.train}), _FOR_BREADTH), _FEWEST * 2)
    own = chosen(corpus.train, lang, most)
    listed: list[tuple[str | None, Sample, Origin | None]] = [
        (intent or "", *each) for intent, samples in own.items() for each in samples
    ]
    listed += [(None, *each) for each in chosen(corpus.refused, lang, _MOST // 5).get(None, ())]
    vectors = np.array([pack_encoder(lang).encode(tuple(sample.tokens)).vector for _, sample, _ in listed])
    (folder / EXEMPLAR_VECTORS).write_bytes(
        (vectors * VECTOR_STEPS).round().clip(-127, 127).astype(np.int8).tobytes()
    )
    rows = [
        [intent, " ".join(s.tokens), origin and list(origin), bool(s.spans)] for intent, s, origin in listed
    ]
    write_json(folder / EXEMPLARS, rows)
    breadths = _breadths(own, corpus.wordings) if corpus.wordings else {}
    return {"breadths": breadths, "weights": orjson.loads((pack_folder(lang) / WEIGHTS).read_bytes())}


def _breadths(
    own: Mapping[str | None, Sequence[tuple[Sample, Origin | None]]], wordings: Wordings
) -> dict[str, float]:
    """From 0, for an intent whose wordings are all it means, to 1, for one whose examples only sample it.

    If its examples are unlike each other, the next request will be unlike them all.
    """
    encoder, breadths = pack_encoder(wordings.language), {}
    for intent, samples in own.items():
        written = {
            origin: sample for sample, origin in reversed(samples) if origin and origin in wordings.examples
        }
        novel = 0
        for origin, sample in list(written.items())[-_FOR_BREADTH:]:
            mentions = [Mention(*span[:3], 1.0) for span in sample.spans]
            others = wordings.nearest(intent or "", sample.tokens, mentions, exclude=[origin])
            like = likest(encoder, encoder.encode(tuple(sample.tokens)), others)
            novel += like is None or like.log_odds < 0
        breadths[intent or ""] = round(min(max(novel - 1, 0) / (_BROAD - 1), 1), 2)
    return breadths
