"""Deepgram: a recording's response, and live results."""

from slu_stream.formats.recognisers.fields import folded, folded_in, heard, number, timed_word
from slu_stream.formats.records import Fields
from slu_stream.formats.turns import NBest, turns_of


def turns_in(fields: Fields) -> list[Fields] | None:
    results = folded(fields.get("results"))
    if utterances := folded_in(results, "utterances"):
        channels = [_n_best(channel) for channel in folded_in(results, "channels")]
        is_whole = len(utterances) == len(channels) and any(len(n_best) > 1 for n_best in channels)
        return turns_of(channels if is_whole else ([_entry(utterance)] for utterance in utterances))
    if "channels" in results:
        return turns_of(map(_n_best, folded_in(results, "channels")))
    if "pieces" in fields and is_live(fields):
        pieces = [
            n_best
            for piece in folded_in(fields, "pieces")
            if (n_best := _n_best(folded(piece.get("channel"))))
        ]
        text = " ".join(piece[0]["text"] for piece in pieces).strip()
        whole = heard(text, [word for piece in pieces for word in piece[0]["words"]])
        return turns_of(pieces if len(pieces) == 1 else [[whole]])
    return None


def is_live(fields: Fields) -> bool:
    return isinstance(channel := fields.get("channel"), dict) and "alternatives" in channel


def _n_best(channel: Fields) -> NBest:
    return list(map(_entry, folded_in(channel, "alternatives")))


def _entry(fields: Fields) -> Fields:
    words = [
        timed_word(
            word.get("punctuatedword") or word.get("word"),
            number(word.get("start")),
            number(word.get("end")),
            word.get("confidence"),
            word.get("speaker"),
        )
        for word in folded_in(fields, "words")
    ]
    return heard(fields.get("transcript"), words, number(fields.get("start")), number(fields.get("end")))
