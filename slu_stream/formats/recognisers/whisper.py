"""Whisper and its kin: WhisperX, whisper.cpp and OpenAI's service.

Their word lists hold pieces: " $1" and ",000", or from OpenAI "1" and "000". So words are taken from the
text, and the pieces give them their times and confidences.
"""

import re
from collections.abc import Sequence

from slu_stream.formats.recognisers.fields import folded, number
from slu_stream.formats.records import BadRecord, Fields, confidence_in, number_in, objects_in, string_in
from slu_stream.formats.turns import Words, cut_if_long
from slu_stream.languages import has_unheard

_CONTROL_TOKEN = re.compile(r"\[_\w+\]|<\|.*\|>")
_MOST_LETTERS = 200_000  # about four hours; past it, pieces that differ from the text are too slow to place


def turns_in(fields: Fields) -> list[Fields] | None:
    if isinstance(fields.get("transcription"), list):
        segments = list(map(_cpp_segment, objects_in(fields, "transcription")))
        return _rejoined(segments) or list(map(_respelled, segments)) or [{"text": ""}]
    segments, pieces = objects_in(fields, "segments"), objects_in(fields, "words")
    if pieces and (segments or "duration" in fields) and not any(one.get("words") for one in segments):
        texts = [(string_in(one, "text") or "").split() for one in segments or [fields]]
        if any(texts) and all(
            one.get("text") is not None for one in segments
        ):  # OpenAI lists the words apart from the segments
            words = iter(_aligned([token for text in texts for token in text], pieces))
            return [{"words": turn} for text in texts for turn in cut_if_long([next(words) for _ in text])]
        return [{"words": turn} for turn in cut_if_long(_aligned(list(map(_text_of, pieces)), pieces))]
    if segments or pieces:
        return list(map(_respelled, segments or [fields]))
    return [{"text": ""} | fields] if fields.get("segments") == [] else None


def _cpp_segment(segment: Fields) -> Fields:
    def timed(fields: Fields) -> Fields:
        offsets = folded(fields.get("offsets"))
        start, end = number(offsets.get("from"), 1000), number(offsets.get("to"), 1000)
        return {"text": string_in(fields, "text") or "", "start": start, "end": end, "conf": fields.get("p")}

    tokens = map(timed, objects_in(segment, "tokens"))
    return timed(segment) | {"words": [one for one in tokens if not _CONTROL_TOKEN.fullmatch(one["text"])]}


def _rejoined(segments: list[Fields]) -> list[Fields]:
    """With `--max-len 1`, whisper.cpp makes a segment of each piece. They are no utterances."""
    texts = [segment["text"] for segment in segments]
    ended = sum(text.endswith((".", "?", "!")) for text in texts)
    if len(texts) < 2 or 2 * ended > len(texts) or any(len(text.split()) > 1 for text in texts):
        return []
    pieces = [piece for segment in segments for piece in segment["words"] or [segment]]
    return [{"words": turn} for turn in cut_if_long(_aligned("".join(texts).split(), pieces))]


def _respelled(segment: Fields) -> Fields:
    pieces = objects_in(segment, "words") if isinstance(segment.get("words"), list) else []
    texts = [piece.get("word", piece.get("text")) for piece in pieces]
    if not pieces or not all(isinstance(text, str) for text in texts):
        return segment
    glued, text = "".join(map(str, texts)), segment.get("text")
    said = text if isinstance(text, str) else ""
    if said.split() == [str(one).strip() for one in texts]:
        return segment
    is_spelled_out = _letters(said) == _letters(glued) and has_unheard(said) == has_unheard(glued)
    if not (is_spelled_out or glued.startswith(" ")):
        return segment
    try:
        return segment | {"words": _aligned((said if is_spelled_out else glued).split(), pieces)}
    except BadRecord:  # the checks of this one record will say what is wrong, and spoil no other
        return segment


def _aligned(tokens: Sequence[str], pieces: Sequence[Fields]) -> Words:
    """Each token, with the span and the lowest confidence of the pieces that share its letters."""
    written = list(map(_letters, tokens))
    said = [_letters(_text_of(piece)) for piece in pieces]
    token_at, piece_at = ([n for n, text in enumerate(texts) for _ in text] for texts in (written, said))
    owned: list[dict[int, Fields]] = [{} for _ in tokens]
    for here, there, length in _matches("".join(written), "".join(said)):
        for token, piece in zip(
            token_at[here : here + length], piece_at[there : there + length], strict=True
        ):
            owned[token][piece] = pieces[piece]
    words = []
    for text, own in zip(tokens, owned, strict=True):
        parts = list(own.values()) or [{}]
        start, end = number_in(parts[0], "start"), number_in(parts[-1], "end")
        confidence = min((found for found in map(confidence_in, parts) if found is not None), default=None)
        words.append({"word": text, "start": start, "end": end, "conf": confidence})
    return words


def _matches(written: str, said: str) -> list[tuple[int, int, int]]:
    if written == said:
        return [(0, 0, len(said))]
    if max(len(written), len(said)) > _MOST_LETTERS:
        return []
    from rapidfuzz.distance import Levenshtein

    return [(one.a, one.b, one.size) for one in Levenshtein.opcodes(written, said).as_matching_blocks()]


def _text_of(piece: Fields) -> str:
    return string_in(piece, "word" if "word" in piece else "text") or ""


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
