"""Sentences with their slots marked, in Rasa's markup: `a [twin](room) please`."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from slu_stream.corpus import Example
from slu_stream.domain.document import PlacedText
from slu_stream.frames import Word
from slu_stream.labels import Origin, Span

MAX_LENGTH = 5000  # characters in an example or a template

_MENTION = re.compile(
    r"\[(?P<text>[^\[\]]+)\]"
    r"(?:\((?P<name>[^:()]+)(?::(?P<value>[^)]+))?\)|(?P<json>\{[^{}]*\}|\[\s*\{[^\[\]]*\}\s*\]))"
)
_BROKEN = re.compile(r"\]\s*[({]|\[[^\]]*$|^[^\[]*\]")


class FilledSlot(NamedTuple):
    """Words that fill a slot."""

    slot: str
    text: str
    value: str | None = None  # the canonical value, where it is known
    source: str | None = None  # the list that the slot's values come from, if it has another name
    group: str | None = None  # Rasa's: the same for the values of one item


MarkedSentence = list[str | FilledSlot]


def check_length(line: PlacedText) -> None:
    if len(line.text) > MAX_LENGTH:
        line.fail(f"this line is longer than {MAX_LENGTH:,} characters; split it")


def parse(line: PlacedText) -> MarkedSentence:
    check_length(line)
    pieces: MarkedSentence = []
    position = 0
    for match in _MENTION.finditer(line.text):
        pieces += [line.text[position : match.start()], _mention(match, line)]
        position = match.end()
    pieces.append(line.text[position:])
    if any(isinstance(piece, str) and _BROKEN.search(piece) for piece in pieces):
        line.fail("a slot's brackets are unbalanced or apart; write it as [words](slot)")
    return pieces


def _mention(match: re.Match[str], line: PlacedText) -> FilledSlot:
    text = match["text"].strip()
    if not text or not (match["name"] or match["json"]).strip():
        line.fail(f"{match[0]} lacks its words or its slot; write it as [words](slot)")
    if match["name"]:
        return FilledSlot(match["name"].strip(), text, (match["value"] or "").strip() or None)
    try:
        fields = json.loads(match["json"], parse_int=str, parse_float=str)
        fields = fields[0] if isinstance(fields, list) else fields  # a word can fill only one slot
        entity, role, value = str(fields["entity"]), fields.get("role"), fields.get("value")
    except (ValueError, KeyError):
        line.fail(f'cannot read {match["json"]}; write it as {{"entity": "city", "role": "to"}}')
    if value is not None and not isinstance(value, str):
        value = json.dumps(value)
    group = None if fields.get("group") is None else str(fields["group"])
    return FilledSlot(f"{entity}.{role}" if role else entity, text, value, entity if role else None, group)


def to_example(id: str, intent: str | None, pieces: Iterable[str | FilledSlot], origin: Origin) -> Example:
    """Words end at a slot's edges, but letters stuck to its end stay with it, as in `[room](thing)s`."""
    words: list[str] = []
    spans: list[Span] = []
    plain = ""

    def add_plain() -> None:
        following = plain.split()
        if spans and plain[:1].isalpha():
            words[-1] += following.pop(0)
        words.extend(following)

    for piece in pieces:
        if isinstance(piece, str):
            plain += piece
            continue
        add_plain()
        plain, start = "", len(words)
        words += piece.text.split()
        spans.append(Span(piece.slot, start, len(words), piece.value))
    add_plain()
    return Example(id, tuple(map(Word, words)), tuple(spans), intent, origin=origin)
