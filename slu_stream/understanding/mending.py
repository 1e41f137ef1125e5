"""Other edges for mentions whose words are no value, for the comparison to choose among."""

from collections.abc import Collection

from slu_stream.labels import Mention
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Meaning, Utterance
from slu_stream.understanding.resolver import Resolver

_REACH = 2  # tokens that an edge may move outwards
_UNSURE = 0.9  # a mention below this may be the tagger's mistake, rather than a value that no list has
_LONGEST = 12  # tokens


def mended(
    utterance: Utterance, meaning: Meaning, resolver: Resolver, slots: Collection[str]
) -> Prediction | None:
    """The prediction with each faulty mention moved to a value of one of `slots` nearby, or else dropped."""
    faulty = {doubt.slot for doubt in meaning.doubts if doubt.kind in ("unknown_value", "conflict")}
    if not faulty:
        return None

    def is_value(name: str, start: int, end: int) -> bool:
        return resolver.resolve(name, " ".join(utterance.tokens[start:end]), utterance.now).recognised

    mentions: list[Mention] = []
    for mention in meaning.prediction.mentions:  # "five point" and "five" are one number
        last = mentions[-1] if mentions else None
        is_next = last and last.name == mention.name in faulty and mention.start - last.end <= _REACH
        slot = resolver.slot(mention.name)
        if (
            last
            and is_next
            and ((slot.open and not slot.type) or is_value(last.name, last.start, mention.end))
        ):
            mentions[-1] = last._replace(end=mention.end)
        else:
            mentions.append(mention)
    kept: list[Mention] = []
    for mention, following in zip(mentions, [*mentions[1:], None], strict=True):
        name, start, end, confidence = mention
        is_typed = bool(resolver.slot(name).type)
        if name not in faulty or is_value(name, start, end) or end - start > _LONGEST:
            kept.append(mention)
            continue
        first = max(start - _REACH, kept[-1].end if kept else 0)
        last_end = min(end + _REACH, following.start if following else len(utterance.tokens))
        near = [
            Mention(other, left, right, confidence)
            for other in (name, *(slots if confidence < _UNSURE else ()))
            for left in range(first, end)
            for right in range(max(left, start) + 1, last_end + 1)
            # Part of an unlisted value is not the value: "oat milk" is no "milk".
            if (is_typed or confidence < _UNSURE or (left <= start and end <= right))
            and is_value(other, left, right)
        ]
        if near:
            kept.append(
                max(
                    near,
                    key=lambda m: (m.name == name, min(m.end, end) - max(m.start, start), m.start - m.end),
                )
            )
        elif confidence >= _UNSURE:
            kept.append(mention)
    return meaning.prediction._replace(mentions=kept) if kept != list(meaning.prediction.mentions) else None
