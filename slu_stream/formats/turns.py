"""Timed words, cut into the turns that become utterances."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from slu_stream.formats.records import Fields
from slu_stream.languages import is_noise

LONGEST_TURN = 30.0  # seconds; speech that is no longer than this is not cut at its pauses
PAUSE = 1.0  # seconds of silence that end a turn in longer speech, or when someone else fills them

Words = list[Fields]  # each with "word", "start", "end" and "conf", and perhaps a "speaker"
NBest = list[Fields]  # what was heard in one channel or segment, best first: "words", or else "text"


def turns_of(heard: Iterable[NBest]) -> list[Fields]:
    """Every turn of a recording, in the order spoken. An n-best list is kept where it covers one turn."""
    spoken = [n_best for n_best in heard if n_best and (n_best[0]["words"] or n_best[0].get("text"))]
    starts = sorted(
        word["start"] for best, *_ in spoken for word in best["words"] if word["start"] is not None
    )
    turns: list[NBest] = []
    for n_best in spoken:
        pieces = [piece for run in _runs(n_best[0]["words"], starts) for piece in cut_if_long(run)]
        turns += [[{"words": piece}] for piece in pieces] if len(pieces) > 1 else [n_best]
    if all(best["words"] and best["words"][0]["start"] is not None for best, *_ in turns):
        turns.sort(key=lambda n_best: n_best[0]["words"][0]["start"])
    return [{"alternatives": n_best} for n_best in turns] or [{"text": ""}]


def _runs(words: Words, starts: Sequence[float]) -> Iterator[Words]:
    """Cut where the speaker changes, and at a pause in which another channel speaks."""
    first = 0
    for index, (before, word) in enumerate(pairwise(words), 1):
        since, until = before["end"], word["start"]
        is_pause = since is not None and until is not None and until - since >= PAUSE
        is_answered = is_pause and bisect_left(starts, until) > bisect_right(starts, since)
        if is_answered or word.get("speaker") != before.get("speaker"):
            yield words[first:index]
            first = index
    yield words[first:]


def cut_if_long(words: Words) -> Iterator[Words]:
    """Cut at every long pause, and where speech runs on, at the best pause late in the longest turn."""
    timed = [  # <sil> is a pause
        (place, word["start"], word["end"])
        for place, word in enumerate(words)
        if word["start"] is not None and word["end"] is not None and not is_noise(word["word"])
    ]

    def pause_before(index: int) -> float:
        return round(float(timed[index][1] - timed[index - 1][2]), 3)

    cuts = [0]
    for index in range(1, len(timed) if timed and timed[-1][2] - timed[0][1] > LONGEST_TURN else 0):
        if pause_before(index) >= PAUSE:
            cuts.append(index)
        elif timed[index][2] - timed[cuts[-1]][1] > LONGEST_TURN:
            cuts.append(max(range(index, (cuts[-1] + index) // 2, -1), key=pause_before))
    for start, end in pairwise([0, *(timed[cut][0] for cut in cuts[1:]), len(words)]):
        yield words[start:end]
