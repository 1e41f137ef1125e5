"""The first step: a hypothesis's words in spoken form, and as a tagger sees them."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from slu_stream.errors import SluError
from slu_stream.frames import MAX_WORDS, Hypothesis
from slu_stream.labels import Span
from slu_stream.languages import speak
from slu_stream.slots import Context
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.understanding.analysis import Analysis, Utterance
from slu_stream.understanding.outline import padding
from slu_stream.understanding.resolver import callers_listing, indexed

_MAX_TOKENS = 5 * MAX_WORDS


def begin(
    hypothesis: Hypothesis, context: Context, now: datetime | None, lang: str, capitals: bool
) -> Analysis:
    words = hypothesis.words
    tokens, owners = speak([word.word for word in words[: MAX_WORDS + 1]], lang)
    if len(words) > MAX_WORDS or len(tokens) > _MAX_TOKENS:
        raise SluError(f"utterance {hypothesis.id} is longer than the limit of {MAX_WORDS} words")
    own = {name: indexed(values, lang) for name, values in context.values.items()}
    utterance = Utterance(words, tokens, owners, lang, now, own)
    confidences = [words[owner].confidence for owner in owners]
    sentence = Sentence(
        tokens,
        confidences if confidences.count(None) < len(confidences) else None,
        [words[owner].word[:1].isupper() for owner in owners] if capitals else None,
        callers_values(utterance) if context.values else (),
    )
    return Analysis(hypothesis, context, utterance, sentence)


def callers_values(utterance: Utterance) -> list[Span]:
    """Where a caller's values occur. Of two that overlap, the one spelled right wins, then the longer."""
    found = [each for name, own in utterance.values.items() for each in _occurrences(name, own, utterance)]
    taken: set[int] = set()
    kept = []
    for _, span in sorted(found, key=lambda each: (each[0], each[1].start - each[1].end)):
        if taken.isdisjoint(place := range(span.start, span.end)):
            taken.update(place)
            kept.append(span)
    return sorted(kept, key=lambda span: span.start)


def _occurrences(name: str, values: Sequence[str], utterance: Utterance) -> Iterator[tuple[bool, Span]]:
    """Each place, after whether it only sounds like the value."""
    tokens, listing = utterance.tokens, callers_listing(values, utterance.lang)
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + listing.longest + 1, len(tokens)) + 1):
            said = tokens[start:end]
            if listing.exactly(said) is not None:
                yield False, Span(name, start, end)
            elif padding(utterance.lang).isdisjoint((said[0], said[-1])):
                if listing.match(said) is not None:
                    yield False, Span(name, start, end)
                elif listing.sounds_like(said) is not None:
                    yield True, Span(name, start, end)
