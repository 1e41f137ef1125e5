"""Mentions to fills: the words of each concept, and their value."""

from collections.abc import Iterable, Sequence
from copy import deepcopy

from slu_stream.labels import Mention
from slu_stream.languages import has_unheard, language
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Fill, Utterance
from slu_stream.understanding.answers import bare_answer
from slu_stream.understanding.outline import triggers
from slu_stream.understanding.resolver import Resolved, Resolver
from slu_stream.values.corrections import last_repair
from slu_stream.values.gloss import starts_misheard
from slu_stream.values.numbers import is_hedge
from slu_stream.values.written import plain

_MUTABLE = (dict, list)


def resolved(utterance: Utterance, prediction: Prediction, resolver: Resolver) -> list[Fill]:
    """A fill for each mention, in the order spoken."""
    mentions: Iterable[tuple[int, Mention]] = enumerate(prediction.mentions)
    has_cue = not prediction.literal and not triggers(utterance.lang).isdisjoint(utterance.tokens)
    if has_cue:
        mentions = _mended(utterance, mentions, resolver)
        mentions = [(at, part) for at, each in mentions for part in _split_at_cues(utterance, each, resolver)]
    fills = [_fill(utterance, index, mention, resolver) for index, mention in mentions]
    for fill in () if prediction.literal else fills:
        if has_cue:
            _take_own_negation(utterance, fill, resolver)
        if fill.slot.type in ("date", "date_or_range") and not fill.slot.part_of:
            _take_own_shift(utterance, fill, fills, resolver)
    return fills


def _fill(utterance: Utterance, index: int, mention: Mention, resolver: Resolver) -> Fill:
    (words, tokens, owners, _, now, values), (name, start, end, _) = utterance, mention
    first, last = owners[start], owners[end - 1]
    said = text = words[first].word if first == last else " ".join([w.word for w in words[first : last + 1]])
    if (start and owners[start - 1] == first) or (end < len(tokens) and owners[end] == last):
        said = " ".join(tokens[start:end])  # a part of a word, as in "boston-denver"
    slot, is_broken = resolver.slot(name), first < last and has_unheard(text)
    found = Resolved() if is_broken else resolver.resolve(name, said, now, values.get(name))
    if start and slot.type and starts_misheard(tokens[start - 1 : start + 1], utterance.lang):
        found = Resolved(fault="unknown_value")  # "for [hundred dollars]"
    if slot.type == "yes_no" and is_hedge(tokens[max(start - 2, 0) : end + 2], language(utterance.lang)):
        found = Resolved(fault="unknown_value")
    value, readings, fault, dated, _ = found
    if isinstance(value, _MUTABLE):
        value, readings = deepcopy((value, readings))  # the resolver keeps the original
    span = (first, last + 1)
    return Fill(name, slot, text, span, start, end, (index,), value, readings, fault, dated)


def _mended(
    utterance: Utterance, mentions: Iterable[tuple[int, Mention]], resolver: Resolver
) -> list[tuple[int, Mention]]:
    """The two sides of a correction in mid-number are one mention."""
    joined: list[tuple[int, Mention]] = []
    for index, mention in mentions:
        if (
            joined
            and resolver.slot(mention.name).is_dictated
            and (last := joined[-1][1]).name == mention.name
        ):
            text = " ".join(utterance.tokens[last.start : mention.end])
            has_cue = not triggers(utterance.lang).isdisjoint(utterance.tokens[last.end : mention.start])
            if has_cue and resolver.resolve(mention.name, text, None).recognised:
                index, mention = joined.pop()[0], last._replace(end=mention.end)
        joined.append((index, mention))
    return joined


def _split_at_cues(utterance: Utterance, mention: Mention, resolver: Resolver) -> Sequence[Mention]:
    """The values in a mention that the tagger stretched over a whole repair, such as "boston no denver"."""
    name, start, end, confidence = mention
    if triggers(utterance.lang).isdisjoint(utterance.tokens[start + 1 : end - 1]):
        return [mention]
    if resolver.slot(name).is_dictated and (parts := _said_again(utterance, mention, resolver)):
        return parts
    parts = bare_answer(name, utterance.tokens[start:end], utterance, resolver)
    if len(parts) < 2:
        return [mention]
    return [Mention(name, start + part.start, start + part.end, confidence) for part in parts]


def _said_again(utterance: Utterance, mention: Mention, resolver: Resolver) -> list[Mention]:
    """Both tries, where the speaker started over, so that the first is withdrawn."""
    tokens = utterance.tokens[mention.start : mention.end]
    if not (cue := last_repair([plain(token) for token in tokens], language(utterance.lang))):
        return []
    own = utterance.values.get(mention.name)
    whole, last = (resolver.resolve(mention.name, " ".join(tokens[at:]), None, own) for at in (0, cue[1]))
    tries = [mention._replace(end=mention.start + cue[0]), mention._replace(start=mention.start + cue[1])]
    return tries if whole == last and whole.value is not None else []


def _take_own_negation(utterance: Utterance, fill: Fill, resolver: Resolver) -> None:
    """Where "no stopovers" is a listed value, the "no" is the slot's, even if the tagger left it out."""
    if fill.start and (utterance.tokens[fill.start - 1],) in language(utterance.lang).cues.negation:
        value = resolver.listing(fill.name).exactly(utterance.tokens[fill.start - 1 : fill.end])
        if value is not None:
            fill.value, fill.start, fill.fault = value, fill.start - 1, None


def _take_own_shift(utterance: Utterance, fill: Fill, fills: list[Fill], resolver: Resolver) -> None:
    """ "Last Friday" is not Friday, even if the tagger left "last" out."""
    tokens, words = utterance.tokens, language(utterance.lang)
    if words.cues.shifts.isdisjoint(tokens):
        return
    stretches = [(fill.start - count, fill.end) for count in (2, 1)]
    stretches += [
        (fill.start, fill.end + count)
        for count in ((4, 3, 2, 1) if words.values.adjectives_follow else (3, 2))
    ]
    for start, end in stretches:
        added = [*tokens[start : fill.start], *tokens[fill.end : end]]
        if start < 0 or end > len(tokens) or words.cues.shifts.isdisjoint(added):
            continue
        if not any(other is not fill and other.start < end and start < other.end for other in fills):
            found = resolver.resolve(fill.name, " ".join(tokens[start:end]), utterance.now)
            if found.value not in (None, fill.value):
                fill.value, fill.readings, fill.fault, fill.dated = deepcopy(found[:4])
                fill.start, fill.end = start, end
                return
