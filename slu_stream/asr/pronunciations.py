"""A Vosk model's dictionary. It ships none as text, so the words' phones are read off its decoding graph."""

import struct
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from slu_stream.asr.fst import Arcs, Fst, Numbers
from slu_stream.errors import SluError

_TUPLES = b"<Tuples> \x04"
_LONGEST_WALK = 24  # arcs


def read_pronunciations(model: Path, ids: Mapping[str, int]) -> list[tuple[str, bytes]]:
    """Each word with each of its sounds, a byte to a phone. A model of another make gives none."""
    graph, places = model / "graph" / "HCLr.fst", model / "graph" / "phones" / "word_boundary.int"
    if not (graph.is_file() and places.is_file()):
        return []
    try:
        if (transitions := _transitions(model / "am" / "final.mdl")) is None:
            return []
        arcs = Fst.read(graph).arcs
        place = np.array(["nonword", *places.read_text().split()[1::2]])
        numbers, sounds = _walk(arcs.at(arcs.source != arcs.target), transitions, place)
    except (struct.error, ValueError, IndexError) as error:
        raise SluError(f"{model}: this Vosk model is damaged") from error
    words = {number: word for word, number in ids.items()}
    found = dict.fromkeys(zip(map(words.get, numbers.tolist()), sounds, strict=True))
    return [(word, sound) for word, sound in found if word and sound and word[0].isalpha()]


def _transitions(acoustic_model: Path) -> Numbers | None:
    """The phone of each of Kaldi's transition ids, and 0 past the last. A chain model has two for a state."""
    with acoustic_model.open("rb") as file:
        _, found, rest = file.read(1 << 22).partition(_TUPLES)
    if not found:
        return None
    (count,) = struct.unpack_from("<i", rest)
    phones = np.ndarray(count, "<i4", rest, offset=5, strides=(20,))
    return np.concatenate([[0], np.repeat(phones, 2), [0]]).astype(np.int32)


def _walk(arcs: Arcs, transitions: Numbers, place: NDArray[np.str_]) -> tuple[Numbers, list[bytes]]:
    """Go from each arc that names a word back to its first phone, and on to its last."""
    source, transition, word, _, target = arcs
    placed = transitions.take(transition, mode="clip")
    phone = (np.cumsum(place == "begin") * (place != "nonword")).astype(np.uint8)[placed]
    is_first, is_last = (np.isin(place, [end, "singleton"])[placed] for end in ("begin", "end"))
    into, out_of = np.zeros((2, max(source.max(), target.max()) + 1), np.intp)
    into[target] = out_of[source] = np.arange(len(word))
    named = np.flatnonzero(word)
    phones = np.zeros((len(named), 2 * _LONGEST_WALK + 1), np.uint8)
    phones[:, _LONGEST_WALK] = phone[named]
    # Homophones are named after their last phone, on an arc that has none.
    walks = ((-1, into[source], is_first, is_first), (1, out_of[target], is_last, is_last | (placed == 0)))
    for direction, onward, ends, needless in walks:
        rows = np.flatnonzero(~needless[named])
        at = named[rows]
        for step in range(1, _LONGEST_WALK + 1):
            at = onward[at]
            phones[rows, _LONGEST_WALK + direction * step] = phone[at]
            rows, at = rows[~ends[at]], at[~ends[at]]
    joined, stops = phones[phones > 0].tobytes(), np.count_nonzero(phones, axis=1).cumsum().tolist()
    return word[named], [joined[start:stop] for start, stop in zip([0, *stops], stops, strict=False)]
