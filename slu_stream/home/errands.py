"""Requests with words of the speaker's own in them: an item for a list, and a timer with its name."""

from collections.abc import Sequence
from dataclasses import replace

from slu_stream.frames import Doubt
from slu_stream.home.actions import LIST_ACTIONS, TIMER_ACTIONS, Action
from slu_stream.home.clauses import Clause
from slu_stream.home.commands import Choice, Command, RefusalError, Step
from slu_stream.home.descriptions import Description, groups_in
from slu_stream.home.devices import Devices
from slu_stream.home.pieces import LINKS, Piece, span_of
from slu_stream.languages import tokenise

_NO_ACTION = Doubt("unexplained_words", None, "the words ask for nothing that a list or a timer can do")
_SMALL = LINKS | {"comma", "courtesy", "and"}
_LIST_VERBS = frozenset({"set", "add", "cancel", "complete"})


def timer_steps(pieces: Sequence[Piece], words: Sequence[str], devices: Devices) -> list[Step]:
    """Nothing if no timer is mentioned."""
    at = next((at for at, piece in enumerate(pieces) if "timer" in piece.senses), None)
    if at is None:
        return []
    label = _label(pieces, at, devices.vocabulary.labels)
    clause = Clause(pieces, label)
    command = _checked(clause, TIMER_ACTIONS, [t for piece in clause.rest for t in piece.tokens], "", devices)
    if name := [pieces[at] for at in label if pieces[at].role in ("other", "thing")]:
        return [_with_text(command, "name", name, words)]
    is_for_all = command.intent == "HassCancelTimer" and any(piece.role == "all" for piece in pieces)
    return [replace(command, intent="HassCancelAllTimers") if is_for_all else command]


def _label(pieces: Sequence[Piece], timer: int, leads: set[str]) -> range:
    """The place of a timer's name: "a pasta timer", "a timer for the pasta"."""
    roles = [piece.role for piece in pieces]
    lead, name = ["cue", "cue", *roles[:timer]][-2:]
    if name in ("other", "thing") and lead in ("article", "duration", "cue"):
        return range(timer - 1, timer)
    for at in range(timer + 1, len(pieces)):
        end = at + 1 + (roles[at + 1 : at + 2] == ["article"])
        if leads.intersection(pieces[at].tokens) and roles[end : end + 1] in (["other"], ["thing"]):
            return range(at, end + 1)
    return range(0)


def list_steps(pieces: Sequence[Piece], words: Sequence[str], devices: Devices) -> list[Step]:
    """Nothing if no list is mentioned. The item stands between the verb and the list, or after both."""
    lists = [entity for entity in devices.home.entities if entity.domain == "todo"]
    for start, end, said in _lists_in(pieces):
        if not (found := devices.targets.find(said, lists, [None])).entities:
            continue
        verb = next((at for at, piece in enumerate(pieces[:start]) if piece.senses & _LIST_VERBS), -1)
        lead = start - (start > 0 and bool(pieces[start - 1].senses & {"on", "off"}))
        item = _trimmed(pieces, verb + 1, lead)
        if not item and verb < 0:
            verb = next((at for at in range(end, len(pieces)) if pieces[at].senses & _LIST_VERBS), end - 1)
        item = item or _trimmed(pieces, max(end, verb + 1), len(pieces))
        if not item or all(pieces[at].role == "pronoun" for at in item):
            raise RefusalError(Doubt("missing", "item", "no item is named"))
        lang, stand_ins = devices.vocabulary.lang, devices.vocabulary.stand_ins
        tokens: list[str] = []
        for at, piece in enumerate(pieces):
            tokens += tokenise(stand_ins["item"], lang) if at == item.start else ()
            tokens += tokenise(stand_ins["todo"], lang) if at == end - 1 else ()
            is_lead = at == start and piece.role in ("preposition", "to")
            tokens += piece.tokens if is_lead or not (at in item or start <= at < end) else ()
        clause = Clause(pieces, {*item, *range(start, end)})
        if verb < 0 or verb == end - 1:  # with no verb, the item may be any words at all
            devices.likeness.check_act([token for piece in pieces for token in piece.tokens])
        command = _checked(clause, LIST_ACTIONS, tokens, stand_ins["item"], devices)
        choice = Choice(
            dict.fromkeys(found.entities, _with_text(command, "item", pieces[item.start : item.stop], words)),
            False,
        )
        return [*devices.targets.aimed(choice, said.span)] if len(found.entities) == 1 else [choice]
    return []


def _lists_in(pieces: Sequence[Piece]) -> list[tuple[int, int, Description]]:
    """What may describe a list, longest first. An item, such as "light bulbs", may run into it."""
    found = []
    for group in reversed(groups_in(pieces)):
        for start in range(group.start, group.end):
            for end in range(group.end, start, -1):
                said = Description(tuple(pieces[start:end]))
                is_list = any("todo" in kind.fits for kind in said.kinds) or any(
                    e.domain == "todo" for e in said.named
                )
                is_led = pieces[start].role in ("to", "preposition") or (start and pieces[start - 1].senses)
                if pieces[end - 1].role == "thing" and (
                    is_list or (is_led and said.nouns and not said.is_placed)
                ):
                    found.append((start, end, said))
    return found


def _trimmed(pieces: Sequence[Piece], start: int, end: int) -> range:
    while start < end and pieces[start].role in _SMALL:
        start += 1
    while start < end and pieces[end - 1].role in _SMALL:
        end -= 1
    return range(start, end)


def _checked(
    clause: Clause, actions: Sequence[Action], tokens: list[str], item: str, devices: Devices
) -> Command:
    clause.check(devices.vocabulary.lang)
    if not (action := next(clause.asked(actions), None)) or not (command := clause.command(action)):
        raise RefusalError(_NO_ACTION)
    if clause.is_plain:
        return command
    value = item or " ".join(token for piece in clause.values for token in piece.tokens)
    _, sureness = devices.likeness.likest(tokens, [action], devices.vocabulary.stand_ins["todo"], value, True)
    return replace(command, confidence=sureness)


def _with_text(command: Command, slot: str, pieces: Sequence[Piece], words: Sequence[str]) -> Command:
    start, end = span = span_of(pieces)
    text = " ".join(words[start:end]).strip(".,;:?! ")
    if (
        pieces[0].tokens[0] not in tokenise(words[start], "en")[:1]
        and "'" in words[start].replace("’", "'")[:3]
    ):
        text = text[2:]  # an elided article
    return replace(command, slots={**command.slots, slot: text}, spans={**command.spans, slot: span})
