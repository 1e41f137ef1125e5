"""A request that is aimed at devices: which of its descriptions are the aim, and what they leave unsaid."""

from collections.abc import Sequence
from typing import NamedTuple

from slu_stream.home.clauses import Clause
from slu_stream.home.commands import RefusalError, Step
from slu_stream.home.deeds import NO_DEVICE, Deed, Setting
from slu_stream.home.descriptions import Description, Group, groups_in
from slu_stream.home.knowledge import Knowledge
from slu_stream.home.pieces import VALUES, Piece


class Reading(NamedTuple):
    steps: list[Step]
    setting: Setting  # for the next request


def device_steps(pieces: Sequence[Piece], setting: Setting, known: Knowledge) -> Reading:
    """Each group of descriptions is tried as the aim, and then none. The first refusal is given."""
    groups = groups_in(pieces)
    refusals = []
    for main in (*sorted(groups, key=lambda group: group.is_only_place), None):
        try:
            aim, described = _aim(pieces, main, [group for group in groups if group is not main], known)
            return _read(Clause(pieces, described, main.start if main else None), aim, setting, known)
        except RefusalError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _aim(
    pieces: Sequence[Piece], main: Group | None, others: Sequence[Group], known: Knowledge
) -> tuple[Group, set[int]]:
    """The main group with what the others add to it, and the places of all those pieces."""
    aim = main._replace(wanted=_completed(main.wanted, known)) if main else Group(0, 0, [Description()], [])
    described = set(range(aim.start, aim.end))
    if not aim.wanted or (main and is_qualified(main.end, pieces, known)):
        raise RefusalError(NO_DEVICE)
    for group in others:
        if joined := _joined(aim.wanted, group, pieces, known):
            aim = aim._replace(wanted=joined, unwanted=aim.unwanted + group.unwanted)
            described.update(range(group.start, group.end))
        elif not _is_aside(group, pieces):
            raise RefusalError(NO_DEVICE)
    return aim, described


def _read(clause: Clause, aim: Group, setting: Setting, known: Knowledge) -> Reading:
    clause.check(known.vocabulary)
    wanted, last, borrowing = aim.wanted, setting.last, setting._replace(is_as_said=False)
    is_only_aim = clause.is_plain and not clause.senses and not clause.values
    if last and aim.end and is_only_aim:  # "and the fan too"
        wanted, setting = _completed([last, *wanted], known)[1:], borrowing
        clause = Clause([*clause.pieces, *setting.asked], clause.described, clause.aim)
    elif last and not aim.end and Deed(clause, last, [], setting, known).found.entities:  # "and make it blue"
        wanted, setting = [last], borrowing
    steps = [step for said in wanted for step in Deed(clause, said, aim.unwanted, setting, known).steps()]
    asked = [piece for piece in clause.rest if piece.senses or piece.role in VALUES | {"to", "by"}]
    return Reading(steps, setting._replace(last=wanted[-1], asked=asked))


def _completed(wanted: Sequence[Description], known: Knowledge) -> list[Description]:
    """Each with what it leaves to the others. A place is shared forward, and back from the end."""
    completed: list[Description] = []
    for said in wanted:
        last = wanted[-1]
        ends_in_place = bool(last.nouns) and last.nouns[-1].is_place and not last.named
        donors = [(each, True) for each in completed[-1:]] + [(last, ends_in_place)] * (last is not said)
        fuller = (each for donor, shares in donors for each in said.completions(donor, shares))
        completed.append(next(filter(known.targets.fits, fuller), said))
    return completed


def _joined(
    wanted: list[Description], group: Group, pieces: Sequence[Piece], known: Knowledge
) -> list[Description]:
    """With a group that stands apart and tells more of them, as in "lights off in the hall"."""
    if not group.wanted:
        return wanted
    joined = [said + more for said in wanted for more in group.wanted]
    fits = all(map(known.targets.fits, joined))
    is_linked = pieces[group.start].role in ("preposition", "by", "to")
    if group.is_only_place and not any(said.is_placed for said in wanted):
        is_meant = is_linked or not _is_aside(group, pieces) or not wanted[0].span
        is_cleaned = any("clean" in piece.senses for piece in pieces)
        return joined if fits or is_cleaned or (is_meant and all(s.is_general for s in wanted)) else []
    is_linked |= any(said.senses for said in joined)
    return joined if fits and is_linked and wanted[0].span and len(joined) == 1 else []


def _is_aside(group: Group, pieces: Sequence[Piece]) -> bool:
    """Whether a description is among unknown words, as in "I'm watching TV", and so may be no aim."""
    beside = [*pieces[max(group.start - 1, 0) : group.start], *pieces[group.end : group.end + 1]]
    is_asked = group.start > 0 and pieces[group.start - 1].role in ("and", "cue")
    is_slight = not any(said.kinds or said.named or said.is_placed for said in group.wanted)
    return any(piece.role == "other" for piece in beside) and (is_slight or not is_asked)


def is_qualified(end: int, pieces: Sequence[Piece], known: Knowledge) -> bool:
    """Whether a description goes on to what the home lacks: "the light in the shed", "and the sauna"."""
    after = [piece for piece in pieces[end:] if piece.role not in ("article", "courtesy")]
    while after and "particle" in after[0].senses and after[1:] and after[1].role != "other":
        after = after[1:]
    if len(after) < 2 or after[1].role != "other":
        return False
    is_last = (
        after[0].role in ("and", "except") and all(p.role == "other" for p in after[2:]) and not after[3:]
    )
    return is_last or (after[0].role != "cue" and after[0].tokens[-1:] in known.vocabulary.locatives)
