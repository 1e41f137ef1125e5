"""Two requests said as one turn, so that a network learns where a second one starts."""

from collections.abc import Sequence
from random import Random

from slu_stream.languages import language
from slu_stream.training.samples import Sample

_LINKS, _LINKED = 4, 0.5  # of a language's commonest links, and the share of pairs that have one


def paired(samples: Sequence[Sample], share: float, lang: str, rng: Random) -> list[Sample]:
    """They have no intent. A teacher's sentences are left out, as some are spliced already."""
    requests = [sample for sample in samples if sample.in_domain and sample.teacher is None]
    links = language(lang).links.joining[:_LINKS]
    return [
        _joined(
            rng.choice(requests), rng.choice(links) if rng.random() < _LINKED else (), rng.choice(requests)
        )
        for _ in range(round(share * len(requests)))
    ]


def _joined(first: Sample, link: Sequence[str], second: Sample) -> Sample:
    shift = len(first.tokens) + len(link)
    later = (span._replace(start=span.start + shift, end=span.end + shift) for span in second.spans)
    before, after = (each.confidences or [None] * len(each.tokens) for each in (first, second))
    return Sample(
        [*first.tokens, *link, *second.tokens],
        [*first.spans, *later],
        None,
        [*before, *[before[-1]] * len(link), *after],
        hinted=(*first.hinted, *second.hinted),
        seam=len(first.tokens),
    )
