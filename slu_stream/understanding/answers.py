"""A slot filled without the tagger: a bare answer to the question that was just asked."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import pairwise

from slu_stream.labels import Mention
from slu_stream.languages import language
from slu_stream.slots import Slot
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Meaning, Utterance
from slu_stream.understanding.outline import padding, scan
from slu_stream.understanding.resolver import Resolved, Resolver
from slu_stream.values import parse

_LONGEST_ANSWER = 80  # tokens
_LONGEST_NAME = 3  # tokens that an open slot takes on trust
_SURE, _MAYBE_ELSEWHERE, _ON_TRUST = 1.0, 0.6, 0.5  # a rule's confidence in its own match
_OWN_REQUEST = 0.9
_WRITTEN_FORM = re.compile(r"\d[^\d\s]\d|[A-Za-z]\d")  # which the tokens do not keep, such as 25/12/2027

_Stretch = tuple[int, int]
_Read = Callable[[str], Resolved]


def as_answer(
    name: str,
    utterance: Utterance,
    meaning: Meaning,
    resolver: Resolver,
    uses: Mapping[str, Mapping[str, int]],
) -> Prediction | None:
    """The sentence as an answer for the slot that was just asked for, unless its own meaning stands."""
    prediction = meaning.prediction
    written = " ".join([word.word for word in utterance.words])
    if _WRITTEN_FORM.search(written) and resolver.resolve(name, written, utterance.now).recognised:
        answer = [Mention(name, 0, len(utterance.tokens), _SURE)]
    elif not (answer := bare_answer(name, utterance.tokens, utterance, resolver)):
        return None
    sure, intent = min(mention.confidence for mention in answer), prediction.intent
    if sure == _MAYBE_ELSEWHERE and prediction.mentions:  # the tagger knows the domain's wording
        if all(mention.name == name for mention in prediction.mentions):
            answer, sure = [mention._replace(confidence=_SURE) for mention in answer], _SURE
        elif all(mention.name != name for mention in prediction.mentions):
            return prediction
    # An open slot takes any words on trust, so see whether they are a request of their own.
    if meaning.comparison:
        is_request = meaning.comparison.log_odds > 0
    else:
        is_request = (
            prediction.in_domain * prediction.intent_probability > _OWN_REQUEST and len(utterance.tokens) > 1
        )
    if sure < _SURE and is_request and (prediction.mentions or name not in uses.get(intent or "", ())):
        return None
    if intent is not None and name not in uses.get(intent, ()):
        intent = max(uses, key=lambda other: uses[other].get(name, 0))
    return Prediction(answer, intent, 1.0, max(sure, _OWN_REQUEST))


def is_dictation(name: str | None, utterance: Utterance, resolver: Resolver) -> bool:
    """Whether the sentence is just digits or letters for this slot, and so needs no closer look."""
    if name is None or not resolver.slot(name).is_dictated or len(utterance.tokens) <= _LONGEST_NAME:
        return False
    return resolver.resolve(name, " ".join(utterance.tokens), None, utterance.values.get(name)).recognised


def bare_answer(name: str, tokens: list[str], utterance: Utterance, resolver: Resolver) -> list[Mention]:
    """The values in tokens that hold nothing else but padding, cues and conjunctions."""
    if len(tokens) > _LONGEST_ANSWER:
        return []
    slot, lang, cues = resolver.slot(name), utterance.lang, language(utterance.lang).cues
    read = partial(resolver.resolve, name, now=utterance.now, extra=utterance.values.get(name))
    skipped = [token in padding(lang) or token in cues.either or token in cues.both for token in tokens]
    found_cues = list(scan(tokens, 0, len(tokens), lang))
    for cue in found_cues:
        skipped[cue.start : cue.end] = [True] * (cue.end - cue.start)
    for start, end in _courtesies(tokens, lang) if slot.is_dictated or slot.full else ():
        skipped[start:end] = [True] * (end - start)
    mentions, position = [], 0
    while position < len(tokens):
        stretch = (
            None
            if _ends_lead_in(slot, tokens, position, lang)
            else _longest_value(tokens, position, lang, read)
        )
        if stretch:
            is_open = _may_point_elsewhere(slot, tokens[: stretch[0]], tokens[position : stretch[1]], lang)
            mentions.append(Mention(name, *stretch, _MAYBE_ELSEWHERE if is_open else _SURE))
            position = stretch[1]
        elif skipped[position]:
            position += 1
        else:
            trusted = slot.open and not slot.type and not mentions and not found_cues
            return _unlisted(name, skipped) if trusted and cues.asking.isdisjoint(tokens) else []
    gaps = [tokens[one.end : other.start] for one, other in pairwise(mentions)]
    is_sentence = not found_cues and any(gap and gap[0] in cues.prepositions for gap in gaps)
    return [] if is_sentence else mentions  # "from boston to denver"


def _courtesies(tokens: list[str], lang: str) -> Iterator[_Stretch]:
    phrases = language(lang).phrases
    for phrase in (*phrases.lead_ins, *phrases.openers, *phrases.closers):
        for start in (at for at, token in enumerate(tokens) if token == phrase[0]):
            if tuple(tokens[start : start + len(phrase)]) == phrase:
                yield start, start + len(phrase)


def _ends_lead_in(slot: Slot, tokens: list[str], at: int, lang: str) -> bool:
    """The "be" of "that would be W O O D" is no letter."""
    answering = language(lang).cues.answering.union(*language(lang).phrases.lead_ins)
    is_word = tokens[at] in language(lang).values.names["letter_words"].split("|")
    return slot.is_dictated and is_word and at > 0 and answering.issuperset(tokens[at - 1 : at + 1])


def _may_point_elsewhere(slot: Slot, before: list[str], said: list[str], lang: str) -> bool:
    """Whether the words may be for another slot, as "from Boston" or "two nights" may."""
    counts = slot.type == "number" and len(said) > 1 and parse("number", said[-1], lang) is None
    return counts or not language(lang).cues.directions.isdisjoint(before[-1:])


def _longest_value(tokens: list[str], start: int, lang: str, read: _Read) -> _Stretch | None:
    """The longest value from `start`, less the padding at its ends that it can do without."""

    def value_of(first: int, last: int) -> Resolved | None:
        found = read(" ".join(tokens[first:last])) if first < last else None
        return found if found and found.recognised else None

    end = next((end for end in range(len(tokens), start, -1) if value_of(start, end)), None)
    if end is None:
        return None
    value = value_of(start, end)
    is_number = sum(parse("digits", token, lang) is not None for token in tokens[start:end]) > 2

    def is_padding(token: str) -> bool:  # a wrong number is as wrong without its "one"
        return token in padding(lang) and not (is_number and parse("digits", token, lang))

    while is_padding(tokens[start]) and value_of(start + 1, end) == value:
        start += 1
    while is_padding(tokens[end - 1]) and value_of(start, end - 1) == value:
        end -= 1
    in_company = end == start + 1 and len(tokens) > 1 and tokens[start] in language(lang).cues.only_in_company
    return None if in_company else (start, end)


def _unlisted(name: str, skipped: list[bool]) -> list[Mention]:
    """A few unknown words in a row, as a name that nobody listed."""
    unknown = [index for index, skip in enumerate(skipped) if not skip]
    if unknown[-1] - unknown[0] >= min(len(unknown), _LONGEST_NAME):
        return []
    return [Mention(name, unknown[0], unknown[-1] + 1, _ON_TRUST)]
