"""All the wordings of one domain."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from slu_stream.labels import Mention, Origin
from slu_stream.slots import Slot
from slu_stream.wordings.filling import ValueOf
from slu_stream.wordings.grammar import Blank, Group, Node, Wording, group, take_turns
from slu_stream.wordings.matching import Match, Matcher
from slu_stream.wordings.restating import Restatement, Restater


@dataclass(frozen=True)
class Wordings:
    """A domain's templates, examples and refused sentences, in spoken form. Threads may share one."""

    language: str
    wordings: tuple[Wording, ...]
    strict: frozenset[str] = frozenset()  # intents that are `ok` only in their own wordings

    def exact(self, tokens: Sequence[str], value_of: ValueOf, courtesies: bool = False) -> list[Match]:
        """Every way in which a wording spells just these tokens: fewest unlisted, then fewest skipped first.

        `value_of` looks up the slots' listed values, including any that were added since training. With
        `courtesies`, fillers and "please" may stand between words, and other courtesies around them.
        """
        return self._matcher.matches(tuple(tokens), value_of, courtesies)

    def nearest(
        self,
        intent: str,
        tokens: Sequence[str],
        mentions: Sequence[Mention],
        count: int = 3,
        exclude: Collection[Origin] = (),
    ) -> list[Restatement]:
        """The intent's sentences that best hold these mentions, nearest to the tokens first.

        Those with new content words come before those that differ only in optional or function words.
        """
        return self._restater.nearest(intent, tokens, mentions, count, exclude)

    def spelled(
        self, intent: str | None, limit: int = 200, exclude: Collection[Origin] = ()
    ) -> list[tuple[str | Blank, ...]]:
        """A varied list of the intent's sentences, as tokens and blanks."""
        own = [w for w in self.wordings if w.intent == intent and w.origin not in exclude]
        return take_turns([[items for items, _ in w.sentences.phrases if items] for w in own], limit)

    def words(self, intent: str | None) -> frozenset[str]:
        """The tokens of the intent's wordings, outside their blanks."""
        return self._words.get(intent, frozenset())

    @cached_property
    def examples(self) -> frozenset[Origin]:
        """The wordings that are examples, and so were written as somebody would say them."""
        return frozenset(wording.origin for wording in self.wordings if wording.is_example)

    @cached_property
    def _words(self) -> dict[str | None, frozenset[str]]:
        found: dict[str | None, set[str]] = {}
        for intent, sentences, *_ in self.wordings:
            found.setdefault(intent, set()).update(leaf for leaf in sentences.leaves if isinstance(leaf, str))
        return {intent: frozenset(words) for intent, words in found.items()}

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.wordings, self.language)

    @cached_property
    def _restater(self) -> Restater:
        return Restater(self.wordings, self.language)

    def __reduce__(self) -> tuple[Any, ...]:
        return Wordings.from_dict, (self.to_dict(),)

    def to_dict(self) -> dict[str, Any]:
        """A blank or a group is written once, under `nodes`, and is known by its place there."""
        nodes: list[dict[str, Any]] = []
        places: dict[Blank | Group, int] = {}

        def written(node: Node) -> str | int:
            if isinstance(node, str):
                return node
            if node not in places:
                if isinstance(node, Group):
                    nodes.append({node.kind: [written(part) for part in node.parts]})
                else:
                    sets = {"shown": sorted(node.shown), "barred": sorted(node.barred)}
                    nodes.append({**node._asdict(), **sets, "rules": node.rules.to_dict()})
                places[node] = len(nodes) - 1
            return places[node]

        wordings = [[w.intent, written(w.sentences), list(w.origin), w.is_example] for w in self.wordings]
        return {
            "language": self.language,
            "strict": sorted(self.strict),
            "nodes": nodes,
            "wordings": wordings,
        }

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Wordings":
        nodes: list[Any] = []
        for node in fields["nodes"]:
            if "slot" in node:
                sets = {"shown": frozenset(node["shown"]), "barred": frozenset(node["barred"])}
                nodes.append(Blank(**{**node, **sets, "rules": Slot.from_dict(node["rules"])}))
            else:
                [(kind, parts)] = node.items()
                nodes.append(group(kind, (part if isinstance(part, str) else nodes[part] for part in parts)))
        wordings = tuple(
            Wording(intent, nodes[place], Origin(*origin), is_example)
            for intent, place, origin, is_example in fields["wordings"]
        )
        return cls(fields["language"], wordings, frozenset(fields["strict"]))
