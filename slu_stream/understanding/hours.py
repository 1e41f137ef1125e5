"""Which half of the day a bare hour is in. Only the sentence, the slot's range or the intent may say."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from slu_stream.languages import language
from slu_stream.understanding.analysis import DAY_TYPES, Fill, Meaning, Utterance
from slu_stream.understanding.outline import fillers, padding, scan
from slu_stream.understanding.resolver import Resolver
from slu_stream.values.times import hours

# Half-open. "Twelve" fits both ends of the morning, and a night's small hours have the next date.
_PERIODS = {
    "morning": (0, 13),
    "noon": (11, 15),
    "afternoon": (12, 20),
    "pm": (12, 24),
    "evening": (16, 24),
    "night": (18, 24),
}
_DATING = (*DAY_TYPES, "period_of_day", "when")
_NEAR = 3  # hours between a bare hour and the neighbour that settles it
_CLOCK = re.compile(r"\d\d:\d\d")


class _Period(NamedTuple):
    name: str  # empty where it cannot be trusted, so that no reading fits it
    start: int  # in tokens
    end: int
    whole: str | None = None  # it was tagged as a part of this


def clock_times(value: Any) -> list[float]:
    """The hours after midnight in a time, or at the ends of a range of times."""
    ends = value.values() if isinstance(value, dict) else [value]
    return [hours(end) for end in ends if isinstance(end, str) and _CLOCK.fullmatch(end)]


def settle_hours(utterance: Utterance, meaning: Meaning, resolver: Resolver, usual: Sequence[int]) -> None:
    """Keep one reading of each bare hour where something says which. `usual` are the intent's hours."""
    bare = {
        fill: readings
        for fill in meaning.fills
        if (readings := fill.readings or (fill.slot.type == "time" and _unbounded(fill, utterance, resolver)))
        and clock_times(fill.value)
    }
    if not bare:
        return
    times = [fill for fill in meaning.fills if fill.slot.type and clock_times(fill.value)]
    claims = [_claim(period, times, utterance, meaning) for period in _periods(utterance, meaning, resolver)]
    for fill in list(bare):
        if own := [period for time, period in claims if time is fill and _may_share_whole(period, fill)]:
            readings = bare.pop(fill)
            if fitting := [each for each in readings if all(_is_in(each, period) for period in own)]:
                _keep(fill, fitting)
            else:  # the slot's range must not settle what the speaker's own words leave open
                fill.readings = tuple(sorted(readings, key=lambda each: each != fill.value))
    for fill in (*bare, *reversed(bare)):
        if fill.readings and (near := _near_neighbour(fill, times)):
            _keep(fill, near)
    for fill in bare if not claims else ():
        _keep(fill, [each for each in fill.readings if all(int(at) in usual for at in clock_times(each))])


def _unbounded(fill: Fill, utterance: Utterance, resolver: Resolver) -> Sequence[Any]:
    """The readings, with any that the slot's range rules out: "nine" may yet be "in the evening"."""
    has_range = (fill.slot.min, fill.slot.max) != (None, None)
    return resolver.whole("time", None, fill.text, utterance.now).readings if has_range else ()


def _keep(fill: Fill, readings: Sequence[Any]) -> None:
    if len(readings) == 1:
        is_allowed = readings[0] in (fill.value, *fill.readings)
        fill.value, fill.fault = (readings[0], fill.fault) if is_allowed else (None, "invalid_value")
        fill.readings = ()


def _may_share_whole(period: _Period, fill: Fill) -> bool:
    """A departure's morning says nothing of the hour of arrival."""
    return period.whole is None or fill.slot.part_of in (None, period.whole)


def _is_in(reading: Any, period: _Period) -> bool:
    first, last = _PERIODS.get(period.name, (0, 0))
    return any(first <= at < last for at in clock_times(reading))


def _periods(utterance: Utterance, meaning: Meaning, resolver: Resolver) -> Iterator[_Period]:
    """Each period of the day that says when: a concept, a part of a date, or untagged words."""
    tokens, lang, cues = utterance.tokens, utterance.lang, language(utterance.lang).cues
    tagged = {at: fill for fill in meaning.fills for at in range(fill.start, fill.end)}
    for period in _period_words(utterance, resolver):
        before, words = tokens[: period.start], " ".join(tokens[period.start : period.end])
        if fill := tagged.get(period.start):
            if fill.slot.type in _DATING and not fill.reason and not clock_times(fill.value):
                yield period._replace(whole=None if fill.slot.type in DAY_TYPES else fill.slot.part_of)
        elif (  # unlike "good morning", "I am" and "my evening class"
            (period.start - 1 in tagged and tagged[period.start - 1].slot.type in (*_DATING, "time"))
            or any(tuple(before[-len(phrase) :]) == phrase for phrase in cues.before_period)
            or resolver.whole("date", None, words, utterance.now).dated  # "tonight"
        ):
            negations = [cue for cue in scan(tokens, 0, period.start, lang) if "negation" in cue.kinds]
            is_refused = negations and padding(lang).issuperset(before[negations[-1].end :])
            yield period._replace(name="") if is_refused else period


def _period_words(utterance: Utterance, resolver: Resolver) -> Iterator[_Period]:
    """The words that name a period, without their carriers. "Après-midi" is not "midi"."""

    def name(start: int, end: int) -> str | None:
        value = resolver.whole("period_of_day", None, " ".join(utterance.tokens[start:end]), None).value
        return str(value).split()[-1] if value else None

    start = 0
    while start < len(utterance.tokens):
        is_pair = name(start, start + 2) not in (None, name(start, start + 1), name(start + 1, start + 2))
        end = start + 1 + is_pair
        if found := name(start, end):
            yield _Period(found, start, end)
        start = end


def _claim(
    period: _Period, times: list[Fill], utterance: Utterance, meaning: Meaning
) -> tuple[Fill, _Period]:
    """The nearest time. The period loses its name if it may be about something else."""
    tokens, cues = utterance.tokens, language(utterance.lang).cues
    links = cues.prepositions | cues.determiners | fillers(utterance.lang)
    days = [fill for fill in meaning.concepts if fill.slot.type in DAY_TYPES]
    in_days = {at for day in days for at in range(day.start, day.end)}
    gaps = {fill: range(min(fill.end, period.end), max(fill.start, period.start)) for fill in times}
    nearest = min(times, key=lambda fill: sum(tokens[at] not in links for at in set(gaps[fill]) - in_days))
    gap = gaps[nearest]
    tagged = {at for fill in meaning.fills for at in range(fill.start, fill.end)}
    plain = [
        token if at not in tagged and token not in cues.determiners else "" for at, token in enumerate(tokens)
    ]
    opens = links.issuperset(filter(None, plain[: period.start]))
    has_verb = any(re.match(cues.infinitive, " ".join(plain[at : at + 2])) for at in gap)
    # "Remind me tonight to call at six", unlike "tonight I want to eat at six".
    is_other_clause = not cues.both.isdisjoint(plain[gap.start : gap.stop]) or (has_verb and not opens)
    is_other_day = len({day.start in gap for day in days}) > 1  # "monday morning to friday at six"
    return nearest, period._replace(name="") if is_other_clause or is_other_day else period


def _near_neighbour(fill: Fill, times: list[Fill]) -> list[Any]:
    """The readings close to a settled time beside it: "seven pm, no, eight", "eleven to one pm"."""
    found = []
    for other in times:
        is_beside = max(fill.start - other.end, other.start - fill.end) <= 2 or fill.replaces == other.span
        if is_beside and not other.readings and isinstance(other.value, str):
            order = 1 if other.start < fill.start else -1
            least = -_NEAR if other.name == fill.name else 0  # the two ends of a stretch come in order
            found += [
                each
                for each in fill.readings
                if isinstance(each, str) and least <= order * (hours(each) - hours(other.value)) <= _NEAR
            ]
    return list(dict.fromkeys(found))
