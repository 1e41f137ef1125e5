"""The pieces of a sentence that describe devices, and how they hang together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from slu_stream.home.names import Mention
from slu_stream.home.pieces import LINKS, Piece, span_of
from slu_stream.home.records import Entity
from slu_stream.home.vocabulary import Kind

_TELLING = frozenset({"thing", "here", "everywhere"})
_JOINING = frozenset({"and", "comma", "except"})


class Noun(NamedTuple):
    """One token of a description."""

    token: str
    mentions: Sequence[Mention]

    @property
    def kinds(self) -> list[Kind]:
        return [mention.kind for mention in self.mentions if mention.kind]

    @property
    def is_place(self) -> bool:
        return any(m.is_whole_place or (m.areas and not self.kinds) for m in self.mentions)

    @property
    def areas(self) -> set[str]:
        """Those of the longest mention of a place: "guest bedroom" is not also "bedroom"."""
        places = [mention for mention in self.mentions if mention.areas or mention.is_whole_place]
        return max(places, key=lambda m: (m.is_whole_place, m.end - m.start)).areas if places else set()


@dataclass(frozen=True)
class Description:
    pieces: tuple[Piece, ...] = ()  # with the small words inside it and before it

    def __add__(self, other: "Description") -> "Description":
        return Description(self.pieces + other.pieces)

    def has(self, role: str) -> bool:
        return any(piece.role == role for piece in self.pieces)

    @property
    def nouns(self) -> list[Noun]:
        things = [piece for piece in self.pieces if piece.role == "thing"]
        return [Noun(*pair) for piece in things for pair in zip(piece.tokens, piece.value, strict=True)]

    @property
    def kinds(self) -> list[Kind]:
        return [kind for noun in self.nouns if not noun.is_place for kind in noun.kinds]

    @property
    def senses(self) -> set[str]:
        """Those of its kinds, unless they are only words of a name, as in "Movie Night" or "movie mode"."""
        kinds = self.kinds
        senses = {sense for kind in kinds for sense in kind.senses}
        domains = [{entity.domain} for entity in self.named] + [kind.domains for kind in kinds]
        is_media = all("media_player" in each for each in domains)
        return senses if is_media else senses - {"media", "track"}

    @property
    def areas(self) -> set[str]:
        places = [noun.areas for noun in self.nouns if noun.is_place]
        return set.intersection(*places) if places else set()

    @property
    def is_placed(self) -> bool:
        return self.has("here") or self.has("everywhere") or any(noun.is_place for noun in self.nouns)

    @property
    def is_only_place(self) -> bool:
        return self.is_placed and all(noun.is_place for noun in self.nouns)

    @property
    def is_general(self) -> bool:
        """Whether it has only kinds and places."""
        return all(noun.is_place or noun.kinds for noun in self.nouns)

    @property
    def named(self) -> set[Entity]:
        """The entities whose whole names it holds."""
        return {entity for noun in self.nouns for mention in noun.mentions for entity in mention.whole}

    @property
    def span(self) -> tuple[int, int] | None:
        telling = [piece for piece in self.pieces if piece.role in _TELLING]
        return span_of(telling) if telling else None

    def completions(self, other: "Description", shares_place: bool) -> Iterator["Description"]:
        """It with what it may have left to another: "the kitchen [lights] and the hall lights"."""
        rest = other.part(places=False)
        kinds = Description(tuple(p for p in rest.pieces if p.role == "all" or Description((p,)).kinds))
        if self.is_only_place:
            yield from (self + each for each in (rest, kinds, Description(kinds.pieces[-1:])) if each.nouns)
        elif not self.kinds and not self.named and other.kinds:
            yield self + kinds
        elif shares_place and self.is_general and not self.is_placed and not self.has("all"):
            yield self + other.part(places=True)

    def part(self, places: bool) -> "Description":
        """Only its places, or only the rest."""
        kept = []
        for piece in self.pieces:
            if piece.role == "thing":
                nouns = [noun for noun in Description((piece,)).nouns if noun.is_place == places]
                mentions = [[m for m in noun.mentions if m.end - m.start <= len(nouns)] for noun in nouns]
                kept += [
                    replace(piece, tokens=(n.token,), value=[m]) for n, m in zip(nouns, mentions, strict=True)
                ]
            elif (piece.role in ("here", "everywhere")) == places:
                kept.append(piece)
        return Description(tuple(kept))


class Group(NamedTuple):
    """Descriptions that stand together: "all the lights and the fan except the desk lamp"."""

    start: int  # among the pieces
    end: int
    wanted: list[Description]
    unwanted: list[Description]

    @property
    def is_only_place(self) -> bool:
        return all(each.is_only_place for each in self.wanted)


def groups_in(pieces: Sequence[Piece]) -> list[Group]:
    telling = [at for at, piece in enumerate(pieces) if piece.role in _TELLING]
    runs: list[list[int]] = []
    for at in telling:
        between = {piece.role for piece in pieces[runs[-1][-1] + 1 : at]} if runs else {"other"}
        if between <= LINKS | _JOINING | {"vague"}:
            runs[-1].append(at)
        else:
            runs.append([at])
    return [_group(pieces, run[0], run[-1] + 1) for run in runs]


def _group(pieces: Sequence[Piece], start: int, end: int) -> Group:
    while start and pieces[start - 1].role in LINKS | {"vague", "except"}:
        start -= 1
    while end < len(pieces) and pieces[end].role == "vague":
        end += 1
    group, said = Group(start, end, [], []), Description()
    into, is_list = group.wanted, any(piece.role == "and" for piece in pieces[start:end])
    for at in range(start, end):
        piece = pieces[at]
        starts_anew = is_list and piece.role == "article" and at > start and pieces[at - 1].role == "thing"
        if (
            piece.role in ("and", "except")
            or starts_anew
            or (piece.role == "comma" and _parts(said, pieces[at:end]))
        ):
            into += [said] if said.span else []
            into, said = group.unwanted if piece.role == "except" else into, Description()
        said += Description((piece,) if piece.role not in _JOINING else ())
    into.append(said)
    return group


def _parts(before: Description, after: Sequence[Piece]) -> bool:
    """Whether a comma parts two descriptions, and is not as in "lights, kitchen"."""
    is_list = any(piece.role == "and" for piece in after)
    return is_list or not (before.is_only_place or Description(tuple(after)).is_only_place)
