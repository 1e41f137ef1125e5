"""Templates in hassil's syntax, as patterns that know which slots they can fill."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from hassil import expression as hassil
from hassil.parse_expression import parse_sentence
from hassil.parser import ParseError

from slu_stream.domain.document import PlacedText, unknown_name
from slu_stream.domain.markup import FilledSlot, MarkedSentence, check_length

MAX_DEPTH = 40  # brackets and rules inside each other
MAX_PIECES = 500  # words, gaps and slots in a template's longest sentence

_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_BRACKET = re.compile(r"\\.|[()\[\]{}<>]")
_GAP_FIRST = re.compile(r"[,.;:!?]*(?:\s|$)")


class SlotReference(NamedTuple):
    """A place for a slot's value."""

    slot: str
    source: str  # the list that the value is drawn from


class Edges(NamedTuple):
    """Whether a part keeps apart from its neighbours, or may share a word with them as `[s]` does."""

    gap_first: bool = False  # all that it spells starts with a gap, or is empty
    gap_last: bool = False
    may_be_empty: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Pattern:
    """Parts that are all said in order, all said in any order, or of which one is said."""

    kind: Literal["all", "any_order", "one"]
    parts: tuple["Pattern | SlotReference | str", ...]
    blanks: dict[SlotReference, None] = field(default_factory=dict)  # an ordered set
    always: frozenset[str] = frozenset()  # the slots that each of its sentences has
    most: Counter[str] = field(default_factory=Counter)  # how often one sentence can fill each slot
    longest: int = 1
    depth: int = 0
    choices: int = 0  # the places where its sentences can differ in wording
    edges: Edges = field(default_factory=Edges)
    items: frozenset[str] = frozenset()  # the names of those that it uses


def edges_of(part: Pattern | SlotReference | str) -> Edges:
    if isinstance(part, str):
        return Edges(_GAP_FIRST.match(part) is not None, not part[-1:].strip(), not part)
    return part.edges if isinstance(part, Pattern) else Edges()


def has_gap(inwards: Iterable[tuple[bool, bool]]) -> bool:
    """Whether a run of parts has a gap at one edge, from whether each has one there and may be empty."""
    return next((gap for gap, may_be_empty in inwards if not (gap and may_be_empty)), True)


def _joined_edges(kind: str, parts: Sequence[Pattern | SlotReference | str]) -> Edges:
    first, last, empty = zip(*map(edges_of, parts or [""]), strict=True)
    if kind != "all":
        return Edges(all(first), all(last), any(empty) if kind == "one" else all(empty))
    backwards = zip(last[::-1], empty[::-1], strict=True)
    return Edges(has_gap(zip(first, empty, strict=True)), has_gap(backwards), all(empty))


def _as_pattern(part: Pattern | SlotReference | str) -> Pattern:
    if isinstance(part, SlotReference):
        return Pattern("all", (part,), {part: None}, frozenset([part.slot]), Counter([part.slot]))
    return Pattern("all", (part,)) if isinstance(part, str) else part


def combine(
    kind: Literal["all", "any_order", "one"], parts: Sequence[Pattern | SlotReference | str]
) -> Pattern:
    facts = [_as_pattern(part) for part in parts or [""]]
    always, most, longest = facts[0].always, facts[0].most, facts[0].longest
    for fact in facts[1:]:
        if kind == "one":
            always, most, longest = always & fact.always, most | fact.most, max(longest, fact.longest)
        else:
            always, most, longest = always | fact.always, most + fact.most, longest + fact.longest
    blanks = {blank: None for fact in facts for blank in fact.blanks}
    depth = 1 + max(fact.depth for fact in facts)
    choices = (kind != "all") + sum(fact.choices for fact in facts)
    edges, items = _joined_edges(kind, parts), frozenset(name for fact in facts for name in fact.items)
    return Pattern(kind, tuple(parts), blanks, always, most, longest, depth, choices, edges, items)


def pattern_of(sentence: MarkedSentence) -> Pattern:
    """An example as a template for the same sentence with other values."""
    parts = [SlotReference(p.slot, p.source or p.slot) if isinstance(p, FilledSlot) else p for p in sentence]
    return combine("all", parts)


class TemplateParser:
    """Parses templates against a file's rules and items."""

    def __init__(self, rules: Mapping[str, PlacedText], items: Mapping[str, PlacedText]) -> None:
        self._written, self._items = {**rules, **items}, items
        self._rules: dict[str, Pattern] = {}
        self._open: list[str] = []  # the rules being parsed, outermost first
        self._depth = 0
        self.first_use: dict[SlotReference, PlacedText] = {}
        for name, line in self._written.items():
            self._rule(name, line)
        self.items = {name: self._rules[name] for name in items}

    def parse(self, line: PlacedText) -> Pattern:
        pattern = combine("all", [self._convert(parse_template(line), line)])
        if pattern.longest > MAX_PIECES:
            line.fail(f"this template can give a sentence of over {MAX_PIECES} parts; shorten it")
        check_depth(pattern.depth // 3, line)
        return pattern

    def _rule(self, name: str, line: PlacedText) -> Pattern:
        if name not in self._written:
            line.fail(unknown_name("rule", name, self._written, "define it under 'rules:'"))
        if name in self._open:
            cycle = " > ".join([*self._open[self._open.index(name) :], name])
            line.fail(f"rule {name!r} uses itself ({cycle}); write the repeats out, with [optional] parts")
        if name not in self._rules:
            check_depth(len(self._open), line)
            self._open.append(name)
            self._rules[name] = pattern = self.parse(self._written[name])
            if name in self._items:
                for inner in pattern.items:
                    self._items[name].fail(f"item {name!r} uses item {inner!r}; make one of them a rule")
                self._rules[name] = replace(pattern, items=frozenset([name]))
            self._open.pop()
        return self._rules[name]

    def _convert(self, expression: hassil.Expression, line: PlacedText) -> Pattern | SlotReference | str:
        if isinstance(expression, hassil.TextChunk):
            return expression.original_text
        if isinstance(expression, hassil.RuleReference):
            return self._rule(expression.rule_name.strip(), line)
        if isinstance(expression, hassil.ListReference):
            blank = SlotReference(expression.slot_name.strip(), expression.list_name.strip())
            if not all(blank):
                line.fail("a slot has no name; write it as {slot} or {list:slot}")
            self.first_use.setdefault(blank, line)
            return blank
        assert isinstance(expression, hassil.Group)
        self._depth += 1  # a bracket is up to three levels of the tree
        check_depth(self._depth // 3, line)
        parts = [self._convert(item, line) for item in expression.items]
        self._depth -= 1
        if isinstance(expression, hassil.Alternative):
            return combine("one", parts)
        return combine("any_order" if isinstance(expression, hassil.Permutation) else "all", parts)


def parse_template(line: PlacedText) -> hassil.Expression:
    check_length(line)
    _check_brackets(line)
    try:
        return parse_sentence(line.text).expression
    except (ParseError, AssertionError):
        line.fail("cannot read this template; look for empty brackets or a stray backslash")


def check_depth(depth: int, line: PlacedText) -> None:
    if depth > MAX_DEPTH:
        line.fail("brackets and rules are nested too deeply here; write it as several templates")


def _check_brackets(line: PlacedText) -> None:
    opened: list[re.Match[str]] = []
    for match in _BRACKET.finditer(line.text):
        if match[0] in _PAIRS:
            opened.append(match)
            check_depth(len(opened), line)
        elif match[0] in _PAIRS.values():
            if not opened:
                before = line.text[: match.end()][-25:]
                line.fail(f"the {match[0]!r} in {before!r} closes nothing; remove it or open it")
            if _PAIRS[opened[-1][0]] != match[0]:
                break
            opened.pop()
    if opened:
        bracket, after = opened[-1][0], line.text[opened[-1].start() :][:25]
        line.fail(f"the {bracket!r} in {after!r} is not closed; add a {_PAIRS[bracket]!r}")
