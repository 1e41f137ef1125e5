"""A bundle that was trained on hassil's files gives the intents and slots that hassil would.

hassil itself matches the sentence first. Any other is understood as usual, as one of the meanings that the
files have, and then takes that meaning's fixed slots and the values that its lists put out.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import accumulate
from typing import Any, NamedTuple

from hassil.intents import IntentData, Intents, RangeSlotList, TextSlotList, WildcardSlotList
from hassil.recognize import RecognizeResult, recognize_ranked
from hassil.util import check_excluded_context, check_required_context, remove_punctuation

from slu_stream.frames import Doubt
from slu_stream.labels import Mention, Origin
from slu_stream.languages import tokenise
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Analysis, Fill, Meaning, Stated, Utterance
from slu_stream.understanding.resolver import Resolver, callers_listing
from slu_stream.understanding.values import resolved
from slu_stream.wordings import Match

_LONGEST = 60  # words; hassil tries every way to share them among wildcards
_OF_THE_SPEAKER = ("area", "floor")  # keys of context that no device's name brings

Facts = Mapping[str, Any]


class _Block(NamedTuple):
    intent: str
    data: IntentData
    lists: Mapping[str, Sequence[str]]  # by slot


class _Value(NamedTuple):
    out: Any
    context: Facts | None  # None where it is not known, as for a name that was added


class _Reading(NamedTuple):
    """What some fills come to in one block."""

    doubts: list[Doubt]
    values: list[Any]
    stated: Stated


class HassilMeanings:
    """Threads may share one."""

    def __init__(self, document: Mapping[str, Any]) -> None:
        self._intents, self._lang = Intents.from_dict(dict(document)), document["language"]
        self._replies = document["replies"]
        self._forms: dict[str, dict[str, list[_Value]]] = {name: {} for name in document["forms"]}
        for name, forms in document["forms"].items():
            for form, values in forms.items():
                self._forms[name].setdefault(self._said(form), []).extend(_Value(*each) for each in values)
        self._blocks: dict[str, list[_Block]] = {}  # by label
        self._lists = dict(self._intents.slot_lists)
        for intent in self._intents.intents.values():
            for data in intent.data:
                assert data.metadata
                lists: dict[str, list[str]] = {}
                for slot, name in data.metadata["blanks"]:
                    lists.setdefault(slot, []).append(name)
                self._blocks.setdefault(data.metadata["label"], []).append(_Block(intent.name, data, lists))
                self._lists |= data.slot_lists
        self.intents = {label: blocks[0].intent for label, blocks in self._blocks.items()}

    def look_up(self, analysis: Analysis, resolver: Resolver) -> None:
        """Choose among the wordings that spell the sentence, as hassil does."""
        if any(match.intent is None for match in analysis.matches):
            return
        if analysis.context.expect and not analysis.matches:  # a wildcard alone is the answer
            return
        own = [match for match in analysis.matches if self._is_allowed(analysis, match, resolver)]
        spans = {match: self._open_spans(analysis, match, resolver) for match in own}
        least = min(map(_openness, spans.values()), default=None)
        own = [match for match in own if _openness(spans[match]) == least]
        result = self._recognise(analysis)
        if result and not any(self._beats(match, spans[match], result, analysis.utterance) for match in own):
            self._take(result, analysis, resolver)
        elif own and all(self._is_wildcard(match, each.name) for match in own for each in spans[match]):
            analysis.matches = [match._replace(unlisted=False) for match in own]
            is_clear = len({match[:2] for match in own}) == 1
            analysis.prediction = (
                Prediction(own[0].mentions, own[0].intent, 1.0, 1.0, literal=True) if is_clear else None
            )

    def settle(self, analysis: Analysis, resolver: Resolver) -> None:
        """Give a meaning that hassil did not match its files' values, fixed slots and conditions."""
        meaning = analysis.meanings[0]
        if analysis.stated is None and meaning.prediction.intent in self._blocks:
            reading = self._read(analysis, meaning.prediction.intent or "", meaning.concepts, resolver)
            for fill, value in zip(meaning.concepts, reading.values, strict=True):
                fill.value, fill.readings = deepcopy(value), ()
            analysis.stated, doubts = reading.stated, reading.doubts
            if analysis.is_answer:  # it makes no request, so its intent is only a guess
                analysis.stated = reading.stated._replace(fixed={}, reply=None)
                doubts = [doubt for doubt in doubts if doubt.kind.endswith("_value")]
            analysis.doubts += [doubt for doubt in doubts if doubt not in analysis.doubts]
        meaning.fills = [fill for fill in meaning.fills if not fill.name.startswith("@")]  # captures
        analysis.doubts = [doubt for doubt in analysis.doubts if not doubt.startswith("missing:@")]

    def _recognise(self, analysis: Analysis) -> RecognizeResult | None:
        if not analysis.utterance.tokens or len(analysis.hypothesis.words) > _LONGEST:
            return None
        facts, allowed = dict(analysis.context.facts), analysis.context.intents
        results = recognize_ranked(
            analysis.hypothesis.text, self._intents, intent_context=facts, best_slot_name="name"
        )
        wanted = (result for result in results if allowed is None or _label(result) in allowed)
        return next(wanted, results[0] if results else None)

    def _take(self, result: RecognizeResult, analysis: Analysis, resolver: Resolver) -> None:
        fills, fixed, words = list[Fill](), {}, analysis.hypothesis.words
        for entity in result.entities_list:
            value = deepcopy(entity.value)
            span, (start, end) = _place(entity.text_span, analysis.utterance)
            if start == end:
                fixed[entity.name] = value
                continue
            slot, text = resolver.slot(entity.name), " ".join(word.word for word in words[slice(*span)])
            if slot.type and not resolver.listing(entity.name).exactly(analysis.utterance.tokens[start:end]):
                value = _plain(value)  # hassil's ranges give 2.0 for "2"
            fills.append(
                Fill(entity.name, slot, text, span, start, end, (len(fills),), value, (), None, False)
            )
        mentions = tuple(Mention(fill.name, fill.start, fill.end, 1.0) for fill in fills)
        label, sentence = _label(result), result.intent_sentence
        written = next(
            each
            for each in (result.intent_metadata or {})["origins"]
            if sentence and each[2] == sentence.text
        )
        analysis.matches = [Match(label, mentions, Origin(*written), False, ())]
        analysis.prediction = Prediction(mentions, label, 1.0, 1.0, literal=True)
        analysis.meanings = [Meaning(analysis.prediction, fills)]
        analysis.stated = self._stated(result.intent.name, result.intent_data, fixed)

    def _stated(self, intent: str, data: IntentData, fixed: Facts) -> Stated:
        key = data.response or "default"
        return Stated(intent, deepcopy(fixed), key, self._replies[intent].get(key))

    def _beats(
        self, match: Match, spans: Sequence[Mention], result: RecognizeResult, said: Utterance
    ) -> bool:
        """Whether our wording reads what hassil left to a wildcard: an added name, or "t v" for TV."""
        wild = [_place(entity.text_span, said)[1] for entity in result.entities_list if entity.is_wildcard]
        inside = {at for span in wild for at in range(*span)}
        return (
            len(spans) <= len(wild) and _openness(spans)[1] < len(inside) and inside.isdisjoint(match.skipped)
        )

    def _open_spans(self, analysis: Analysis, match: Match, resolver: Resolver) -> list[Mention]:
        def is_listed(name: str, said: Sequence[str]) -> bool:
            own = callers_listing(analysis.utterance.values.get(name, ()), self._lang)
            return resolver.expects(name, said) or own.exactly(said) is not None

        tokens = analysis.utterance.tokens
        return [
            m for m in match.mentions if match.unlisted and not is_listed(m.name, tokens[m.start : m.end])
        ]

    def _is_wildcard(self, match: Match, slot: str) -> bool:
        names = (name for block in self._blocks[match.intent or ""] for name in block.lists.get(slot, ()))
        return any(isinstance(self._lists[name], WildcardSlotList) for name in names)

    def _is_allowed(self, analysis: Analysis, match: Match, resolver: Resolver) -> bool:
        fills = resolved(analysis.utterance, Prediction(match.mentions, None, 1, 1, literal=True), resolver)
        doubts = self._read(analysis, match.intent or "", fills, resolver).doubts
        return all(doubt.kind == "ambiguous_value" for doubt in doubts)

    def _read(self, analysis: Analysis, label: str, fills: Sequence[Fill], resolver: Resolver) -> _Reading:
        """By the blocks that hold these slots best, and whose conditions are met."""
        blocks, names = self._blocks[label], {fill.name for fill in fills}
        ranked = []
        for block in sorted(blocks, key=lambda block: len(block.lists)):
            lists = {slot: own for other in (*blocks, block) for slot, own in other.lists.items()}
            values = [
                self._values(fill, analysis.utterance, lists.get(fill.name, ()), resolver) for fill in fills
            ]
            reading = self._in_block(block, fills, values, analysis.context.facts)
            ranked.append(((len(reading.doubts), len(names - block.lists.keys())), reading))
        rank, best = min(ranked, key=lambda each: each[0])
        for at, fill in enumerate(fills):
            if any(other.values[at] != best.values[at] for other_rank, other in ranked if other_rank == rank):
                best.doubts.append(_ambiguous(fill))
        return best

    def _values(
        self, fill: Fill, utterance: Utterance, lists: Sequence[str], resolver: Resolver
    ) -> list[_Value]:
        """All that a fill may stand for: a listed value, or else a number, or else its own words."""
        tokens = utterance.tokens[fill.start : fill.end]
        listed = resolver.listing(fill.name).match(tokens) or fill.value
        said = self._said(listed) if isinstance(listed, str) else None
        if found := [value for name in lists for value in self._forms.get(name, {}).get(said or "", ())]:
            return found
        kinds = [self._lists[name] for name in lists]
        if found := [
            _Value(n, {})
            for kind in kinds
            if isinstance(kind, RangeSlotList)
            for n in _numbers(kind, fill.value)
        ]:
            return found
        if any(isinstance(kind, WildcardSlotList) for kind in kinds):
            is_whole = len(tokenise(fill.text, self._lang)) <= len(tokens)  # and not the end of "qu'il"
            return [_Value(remove_punctuation(fill.text) if is_whole else " ".join(tokens), {})]
        is_elsewhere = any(said in forms for name, forms in self._forms.items() if name not in lists)
        is_unfilled = any(isinstance(kind, TextSlotList) and not kind.values for kind in kinds)
        return (
            [_Value(fill.value, None)]
            if isinstance(fill.value, str) and (is_unfilled or not (is_elsewhere or fill.slot.open))
            else []
        )

    def _in_block(
        self, block: _Block, fills: Sequence[Fill], choices: Sequence[Sequence[_Value]], facts: Facts
    ) -> _Reading:
        data, doubts, values = block.data, list[Doubt](), list[_Value]()
        for fill, options in zip(fills, choices, strict=True):
            allowed = [each for each in options if _allows(data, each.context or {})]
            values.append(allowed[0] if allowed else _Value(None, None))
            if not allowed and fill.value is not None:
                doubts.append(Doubt("invalid_value", fill.name, f'this request cannot have "{fill.text}"'))
            elif any(each.out != allowed[0].out for each in allowed):
                doubts.append(_ambiguous(fill))
        context = {**facts, **{key: item for value in values for key, item in (value.context or {}).items()}}
        fixed, is_known = dict(data.slots), all(value.context is not None for value in values)
        for key, how in data.requires_context.items():
            slot = how.get("slot") if isinstance(how, dict) else None
            if (item := context.get(key)) is not None and slot:
                fixed[slot if isinstance(slot, str) else key] = (
                    item.get("value") if isinstance(item, dict) else item
                )
            elif item is None and (is_known or slot or key in _OF_THE_SPEAKER):
                doubts.append(Doubt("missing", key, f"{block.intent} needs {key!r} in the context's facts"))
        if not _allows(data, context):
            doubts.append(Doubt("unexpected_intent", None, f"the context does not allow {block.intent}"))
        unsaid = {name: value for name, value in fixed.items() if all(fill.name != name for fill in fills)}
        return _Reading(doubts, [value.out for value in values], self._stated(block.intent, data, unsaid))

    def _said(self, text: str) -> str:
        return " ".join(tokenise(text, self._lang))


def _allows(data: IntentData, context: Facts) -> bool:
    is_met = check_required_context(data.requires_context, dict(context), allow_missing_keys=True)
    return is_met and check_excluded_context(data.excludes_context, dict(context))


def _numbers(numbers: RangeSlotList, value: Any) -> Iterator[float]:
    """What a range puts out for a value, if it has it."""
    fractions = numbers.fraction_type.get_fractions(numbers.fraction_type) if numbers.fraction_type else []
    if isinstance(value, int | float):
        whole, fraction = divmod(value, 1)
        if int(whole) in range(numbers.start, numbers.stop + 1, numbers.step) and round(fraction, 6) in (
            0,
            *fractions,
        ):
            yield _plain(value * (1 if numbers.multiplier is None else numbers.multiplier))


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _ambiguous(fill: Fill) -> Doubt:
    return Doubt("ambiguous_value", fill.name, f'the files give "{fill.text}" several values')


def _label(result: RecognizeResult) -> str:
    return str((result.intent_metadata or {})["label"])


def _openness(spans: Sequence[Mention]) -> tuple[int, int]:
    return len(spans), sum(span.end - span.start for span in spans)


def _place(letters: tuple[int, int] | None, said: Utterance) -> tuple[tuple[int, int], tuple[int, int]]:
    """The words that some of the text's letters lie in, and their tokens."""
    if not letters or letters[0] >= letters[1]:
        return (0, 0), (0, 0)
    starts = [0, *accumulate(len(word.word) + 1 for word in said.words)]
    first, last = bisect_right(starts, letters[0]) - 1, min(bisect_left(starts, letters[1]), len(said.words))
    start, end = bisect_left(said.owners, first), bisect_left(said.owners, last)
    if start < end:  # it may begin inside a word
        start = min(
            start + len(tokenise(said.words[first].word[: letters[0] - starts[first]], said.lang)), end - 1
        )
    return (first, last), (start, end)
