"""Finds the wordings that spell some tokens, with an automaton whose states are made as they are reached."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from slu_stream.labels import Mention, Origin
from slu_stream.languages import language
from slu_stream.values import parse
from slu_stream.wordings.filling import LONGEST_VALUE, ValueOf, fills
from slu_stream.wordings.grammar import MOST_STEPS, Blank, Node, Wording, is_optional, steps

_MOST_STATES = 20_000  # that are remembered
_MOST_PATHS = 16  # kept for one state at one token: open blanks side by side can share words in many ways
_MOST_WORK = 20_000  # paths extended for one sentence, past which it counts as not spelled out

_Place = tuple[int, tuple[Node, ...]]  # a wording's number, and what is left of it to say


class Match(NamedTuple):
    """One way in which a wording spells some tokens."""

    intent: str | None  # None under `refuse`
    mentions: tuple[Mention, ...]
    origin: Origin
    unlisted: bool  # an open slot took words that it does not list, so the match proves no meaning
    skipped: tuple[int, ...]  # the places of the courtesies and fillers that were passed over


class _Path(NamedTuple):
    unlisted: int = 0  # tokens; with the next field, it puts the surest paths first
    skipped: int = 0
    mentions: tuple[Mention, ...] = ()
    courtesies: tuple[tuple[int, int], ...] = ()


class _State(NamedTuple):
    after_word: dict[str, frozenset[_Place]]
    after_blank: dict[Blank, frozenset[_Place]]
    finished: list[int]  # wordings that may end here


class Matcher:
    """Threads may share one: at worst, both make the same state."""

    def __init__(self, wordings: Sequence[Wording], lang: str) -> None:
        self._wordings, self._lang = wordings, lang
        self._start = frozenset((number, (wording.sentences,)) for number, wording in enumerate(wordings))
        self._states: dict[frozenset[_Place], _State] = {}
        self._blanks: dict[str | None, set[Blank]] = {}
        for wording in wordings:
            blanks = (leaf for leaf in wording.sentences.leaves if isinstance(leaf, Blank))
            self._blanks.setdefault(wording.intent, set()).update(blanks)

    def matches(self, tokens: tuple[str, ...], value_of: ValueOf, courtesies: bool) -> list[Match]:
        found = []
        for places, paths in self._walk(tokens, value_of, courtesies).items():
            found += [(path, number) for number in self._state(places).finished for path in paths]
        matches = []
        for path, number in sorted(found):
            intent, _, origin, _ = self._wordings[number]
            if (
                path.skipped < len(tokens)
                and not any(  # "today" is no courtesy where it could be the date, nor "oh" beside digits
                    fills(blank, tokens[start:end], value_of, self._lang) == "known"
                    or (blank.rules.is_dictated and parse("digits", " ".join(tokens[start:end]), self._lang))
                    for start, end in path.courtesies
                    for blank in self._blanks[intent]
                )
            ):
                skipped = tuple(at for courtesy in path.courtesies for at in range(*courtesy))
                matches.append(Match(intent, path.mentions, origin, path.unlisted > 0, skipped))
        return list(dict.fromkeys(matches))

    def _walk(
        self, tokens: tuple[str, ...], value_of: ValueOf, courtesies: bool
    ) -> dict[frozenset[_Place], list[_Path]]:
        """The states in which the tokens end, with the paths that lead to each."""
        reached: dict[int, dict[frozenset[_Place], list[_Path]]] = {0: {self._start: [_Path()]}}
        work = 0
        for at in range(len(tokens)):
            if not reached or work > _MOST_WORK:
                return {}
            for places, paths in reached.pop(at, {}).items():
                if len(paths) > _MOST_PATHS:
                    paths = sorted(set(paths))[:_MOST_PATHS]
                moves = self._moves(places, paths, tokens, at, value_of, courtesies)
                for end, target, longer in moves:
                    reached.setdefault(end, {}).setdefault(target, []).extend(longer)
                    work += len(longer)
        return reached.get(len(tokens), {})

    def _moves(
        self,
        places: frozenset[_Place],
        paths: list[_Path],
        tokens: tuple[str, ...],
        at: int,
        value_of: ValueOf,
        courtesies: bool,
    ) -> Iterator[tuple[int, frozenset[_Place], list[_Path]]]:
        state = self._state(places)
        for word in _unelided(tokens[at]):
            if word in state.after_word:
                yield at + 1, state.after_word[word], paths
        for blank, target in state.after_blank.items():
            for end in self._possible_ends(blank, self._state(target), tokens, at, courtesies):
                if filling := fills(blank, tokens[at:end], value_of, self._lang):
                    unlisted = end - at if filling == "unlisted" else 0
                    mention = Mention(blank.slot, at, end, 1.0)
                    yield end, target, [_Path(u + unlisted, s, (*m, mention), c) for u, s, m, c in paths]
        if not courtesies:
            return
        for phrase, (opens, closes) in _courtesies(self._lang).get(tokens[at], {}).items():
            end = at + len(phrase)
            if tokens[at:end] == phrase:
                skipping = [_Path(u, s + len(phrase), m, (*c, (at, end))) for u, s, m, c in paths]
                if (opens and closes) or (opens and places is self._start):
                    yield end, places, skipping
                elif closes and state.finished:
                    yield end, frozenset((number, ()) for number in state.finished), skipping

    def _possible_ends(
        self, blank: Blank, after: _State, tokens: tuple[str, ...], start: int, courtesies: bool
    ) -> Iterator[int]:
        """Where a value could end, to judge by the token that would come next."""
        skippable = _courtesies(self._lang) if courtesies else {}
        words = after.after_word.keys()
        for end in range(start + 1, min(start + max(blank.longest, LONGEST_VALUE), len(tokens)) + 1):
            if end == len(tokens):
                if after.finished:
                    yield end
            elif after.after_blank or tokens[end] in skippable or words & _unelided(tokens[end]):
                yield end

    def _state(self, places: frozenset[_Place]) -> _State:
        if state := self._states.get(places):
            return state
        by_wording: dict[int, list[tuple[Node, ...]]] = {}
        for number, left in places:
            by_wording.setdefault(number, []).append(left)
        targets: dict[str | Blank, set[_Place]] = {}
        for number, lefts in by_wording.items():
            for said, left in islice(chain.from_iterable(map(steps, lefts)), MOST_STEPS):
                targets.setdefault(said, set()).add((number, left))
        state = _State(
            {said: frozenset(target) for said, target in targets.items() if isinstance(said, str)},
            {said: frozenset(target) for said, target in targets.items() if isinstance(said, Blank)},
            sorted({number for number, left in places if all(map(is_optional, left))}),
        )
        if len(self._states) >= _MOST_STATES:
            self._states.clear()
        self._states[places] = state
        return state


def _unelided(token: str) -> tuple[str, ...]:
    """`de {city}` is said "d' orly", and `la {thing}` "l' alarme"."""
    return (token, token[:-1] + "e", token[:-1] + "a") if token[-1:] == "'" else (token,)


@cache
def _courtesies(lang: str) -> dict[str, dict[tuple[str, ...], tuple[bool, bool]]]:
    """By first token, whether each may open and may close a sentence. One that does both stands anywhere."""
    phrases, fillers = language(lang).phrases, language(lang).cues.fillers
    opening, closing = {*phrases.openers, *phrases.asks_to, *fillers}, {*phrases.closers, *fillers}
    table: dict[str, dict[tuple[str, ...], tuple[bool, bool]]] = {}
    for phrase in opening | closing:
        table.setdefault(phrase[0], {})[phrase] = (phrase in opening, phrase in closing)
    return table
