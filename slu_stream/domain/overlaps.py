"""Sentences to which a domain file gives two meanings."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from slu_stream.corpus import Corpus
from slu_stream.labels import Origin
from slu_stream.languages import tokenise
from slu_stream.wordings import listed_in

_TRIED = 100  # sentences of each template or example
_NAMED = 20  # pairs of lines


def shared_sentences(corpus: Corpus) -> Iterator[str]:
    """A notice for each two lines that spell one sentence under different intents, among those sampled."""
    notices = list(_notices(corpus).values())
    yield from islice(notices, _NAMED)
    if len(notices) > _NAMED:
        yield f"{len(notices) - _NAMED} more pairs of lines share a sentence between intents"


def _notices(corpus: Corpus) -> dict[frozenset[object], str]:
    assert corpus.wordings and corpus.language
    value_of = listed_in(corpus.slots, corpus.language)
    tried: Counter[Origin | None] = Counter()
    notices: dict[frozenset[object], str] = {}
    for text, intent, origin in dict.fromkeys(
        (e.text, e.intent, e.origin) for e in (*corpus.train, *corpus.refused)
    ):
        tried[origin] += 1
        if tried[origin] > _TRIED:
            continue
        for match in corpus.wordings.exact(tokenise(text, corpus.language), value_of):
            if match.intent != intent and not match.unlisted:
                notices.setdefault(
                    frozenset([(intent, origin), (match.intent, match.origin)]),
                    f"{origin}: {text!r} is under {_name(intent)}, and also under {_name(match.intent)} "
                    f"at {match.origin}; keep it under one of them",
                )
    return notices


def _name(intent: str | None) -> str:
    return "'refuse'" if intent is None else f"intent {intent!r}"
