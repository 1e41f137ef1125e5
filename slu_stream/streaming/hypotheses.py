"""The decoder's n-best list, made ready for rescoring."""

from collections.abc import Iterable, Sequence

from slu_stream.asr.nbest import Candidate, middle
from slu_stream.frames import Heard
from slu_stream.languages import tokenise

_PHRASE_BONUS = 3.0  # log likelihood, for each of the caller's phrases in a candidate


def between(start: float, end: float, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The list, without the words that belong to the turns on either side."""
    return [
        Candidate(tuple(w for w in words if start <= middle(w) < end), score) for words, score in candidates
    ]


def distinct(entries: Iterable[Heard]) -> tuple[Heard, ...]:
    """Entries with the same words as one, with the first's times. The likeliest comes first."""
    pooled: dict[tuple[str, ...], Heard] = {}
    for words, share in entries:
        first = pooled.get(said := tuple(word.word for word in words), Heard(words, 0.0))
        pooled[said] = Heard(first.words, first.share + share)
    return tuple(sorted(pooled.values(), key=lambda entry: -entry.share))


def favouring(phrases: Iterable[str], candidates: Sequence[Candidate], lang: str) -> list[Candidate]:
    """The list, with a bonus for each of `phrases` that an entry holds."""

    def spaced(text: str) -> str:
        return f" {' '.join(tokenise(text, lang))} "

    wanted = [said for said in map(spaced, phrases) if said.strip()]
    texts = (spaced(" ".join(word.word for word in words)) for words, _ in candidates)
    return [
        Candidate(words, score + _PHRASE_BONUS * sum(phrase in text for phrase in wanted))
        for (words, score), text in zip(candidates, texts, strict=True)
    ]
