"""Requests with words of the speaker's own in them: an item for a list, and a timer with its name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from slu_stream.frames import Doubt
from slu_stream.home.actions import LIST_ACTIONS, TIMER_ACTIONS, Action
from slu_stream.home.clauses import Clause
from slu_stream.home.commands import Choice, Command, RefusalError, Step
from slu_stream.home.descriptions import Description, groups_in
from slu_stream.home.devices import is_qualified
from slu_stream.home.knowledge import Knowledge
from slu_stream.home.pieces import LINKS, Piece, span_of

_NO_ACTION = Doubt("unexplained_words", None, "the words ask for nothing that a list or a timer can do")
_SMALL = LINKS | {"comma", "courtesy", "and", "pronoun", "repair"}
_LIST_VERBS = frozenset({"put", "take", "add", "cancel", "complete"})
_NOUNS = ("other", "thing")


def timer_steps(pieces: Sequence[Piece], words: Sequence[str], known: Knowledge) -> list[Step]:
    """Nothing if no timer is mentioned."""
    at = next((at for at, piece in enumerate(pieces) if "timer" in piece.senses), None)
    if at is None:
        return []
    label = _label(pieces, at, known)
    clause = Clause(pieces, label)
    command = _checked(clause, TIMER_ACTIONS, clause.tokens(""), clause.value, known)
    if name := [pieces[at] for at in label if pieces[at].role in _NOUNS]:
        return [_with_text(command, "name", name, words)]
    is_for_all = command.intent == "HassCancelTimer" and any(piece.role == "all" for piece in pieces)
    return [replace(command, intent="HassCancelAllTimers") if is_for_all else command]


def _label(pieces: Sequence[Piece], timer: int, known: Knowledge) -> range:
    """The place of a timer's name: "a pasta timer", "a timer for the pasta"."""
    roles = [piece.role for piece in pieces]
    lead, name = ["cue", "", *roles[:timer]][-2:]
    if name in _NOUNS and lead in ("article", "duration", "cue", ""):
        return range(timer - 1, timer)
    for at in range(timer + 1, len(pieces)):
        end = at + 1 + (roles[at + 1 : at + 2] == ["article"])
        if pieces[at].tokens in known.vocabulary.labels and set(roles[end : end + 1]) & set(_NOUNS):
            return range(at, end + 1)
    return range(0)


def list_steps(pieces: Sequence[Piece], words: Sequence[str], known: Knowledge) -> list[Step]:
    """Nothing if no list is mentioned."""
    lists = known.home.matching({"domain": "todo"})
    for place, said in _descriptions(pieces) if lists else ():
        found = known.targets.find(said, lists, [None]).entities
        if not found or not (item := _item(pieces, place, known)):
            continue
        stand_ins = known.vocabulary.stand_ins
        milk = Piece("thing", (stand_ins["item"],), span_of(pieces[item.start : item.stop]))
        plainer = [
            milk if at == item.start else replace(p, tokens=()) if at in item else p
            for at, p in enumerate(pieces)
        ]
        text = Clause(plainer, place, place.start).tokens(stand_ins["todo"])
        command = _checked(Clause(pieces, {*item, *place}), LIST_ACTIONS, text, stand_ins["item"], known)
        last = max((at + 1 for at in item[1:] if pieces[at].role == "repair"), default=item.start)
        command = _with_text(command, "item", pieces[last : item.stop], words)
        choice = Choice(dict.fromkeys(found, command), False)
        return [*known.targets.aimed(choice, said.span)] if len(found) == 1 else [choice]
    return []


def _descriptions(pieces: Sequence[Piece]) -> Iterator[tuple[range, Description]]:
    """What may describe a list, longest first. An item, such as "light bulbs", may run into it."""
    for group in reversed(groups_in(pieces)):
        for start in range(group.start, group.end):
            for end in range(group.end, start, -1):
                said = Description(tuple(pieces[start:end]))
                if pieces[end - 1].role == "thing" and not said.is_only_place:
                    yield range(start, end), said


def _item(pieces: Sequence[Piece], place: range, known: Knowledge) -> range:
    """The place of the item: "add X to the list", "X on the list", or "add to the list X"."""
    lead = place.start - (place.start > 0 and "particle" in pieces[place.start - 1].senses)
    verbs = [at for at, piece in enumerate(pieces) if piece.senses & _LIST_VERBS and at not in place]
    verb = verbs[0] if verbs else -1
    is_onto = pieces[lead].tokens in known.vocabulary.onto
    is_taken = verb >= 0 and not pieces[verb].senses & {"put", "add"}
    is_led = is_onto or (is_taken and (lead < place.start or pieces[lead].role == "preposition"))
    between = _trimmed(pieces, verb + 1, lead)
    if is_qualified(place.stop, pieces, known):
        return range(0)
    if is_led and between:
        is_noun = len(between) <= 2 and all(pieces[at].role in _NOUNS for at in between)
        return between if verbs or is_noun else range(0)
    is_colon = (
        not verbs
        and pieces[0].role == "thing"
        and place.stop < len(pieces)
        and pieces[place.stop].role == "comma"
    )
    is_after = verb >= place.stop or (verbs and is_led) or is_colon
    return _trimmed(pieces, max(place.stop, verb + 1), len(pieces)) if is_after and not between else range(0)


def _trimmed(pieces: Sequence[Piece], start: int, end: int) -> range:
    while start < end and pieces[start].role in _SMALL:
        start += 1
    while start < end and pieces[end - 1].role in _SMALL:
        end -= 1
    return range(start, end)


def _checked(clause: Clause, actions: Sequence[Action], text: str, value: str, known: Knowledge) -> Command:
    clause.check(known.vocabulary)
    if not (asked := clause.asked(actions)):
        raise RefusalError(_NO_ACTION)
    if not any(piece.is_verb or "timer" in piece.senses for piece in clause.rest):
        known.likeness.check_act(clause.tokens())
    if clause.is_plain:
        return clause.commands[asked[0]]
    action, sureness = known.likeness.likest(text, asked[:1], known.vocabulary.stand_ins["todo"], value, 2)
    return replace(clause.commands[action], confidence=sureness)


def _with_text(command: Command, slot: str, pieces: Sequence[Piece], words: Sequence[str]) -> Command:
    start, end = span = span_of(pieces)
    text = re.sub(r"^[dl]['’]", "", " ".join(words[start:end])).strip(".,;:?!\"' ")
    return replace(command, slots={**command.slots, slot: text}, spans={**command.spans, slot: span})
