"""Whether speech that resumes after a final frame goes on with that turn."""

from collections.abc import Iterable, Iterator

from slu_stream.frames import Event, Frame
from slu_stream.streaming.endpoint import Pauses

_VAGUE = frozenset({"low_confidence", "out_of_domain"})  # the doubts that chatter brings


def follows(last: Frame, rest: Frame, pauses: Pauses) -> bool:
    """Whether the two are close enough in time to be one turn."""
    if last.start is None or last.end is None or rest.start is None or rest.end is None:
        return False
    return rest.start - last.end <= pauses.amend and rest.end - last.start <= pauses.max_turn


def is_one_turn(last: Frame, rest: Frame, whole: Frame, asked_again: bool) -> bool:
    """Whether `rest` goes on from `last`, rather than being chatter around a request or the next answer."""
    if whole.cancelled or whole.withdrawn != last.withdrawn[: len(whole.withdrawn)]:
        return not asked_again or not rest.is_all_ok
    if rest.is_all_ok and (asked_again or (last.status == "no_match" and not whole.is_all_ok)):
        return False
    added = set(whole.all_doubts).difference(last.doubts)
    is_only_vaguer = bool(added) and _VAGUE.issuperset(added)
    return not (last.is_all_ok and is_only_vaguer and len(whole.tagged) <= len(last.tagged))


def settled(events: Iterable[Event]) -> Iterator[Frame]:
    """The final frames that no later one amends."""
    held: Frame | None = None
    for event in events:
        if isinstance(event, Frame) and event.type == "final":
            if held and event.amends != held.id:
                yield held
            held = event
    if held:
        yield held
