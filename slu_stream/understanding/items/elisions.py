"""Items that lean on a neighbour: "a large coke and a small one", "two pizzas, one ham and one cheese"."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from slu_stream.understanding.items.item import Entry, Item
from slu_stream.understanding.items.scope import Doubter


def share_out(items: Sequence[Item], doubt: Doubter) -> None:
    """Where several of a thing are then told apart, each takes what they share, and the total goes."""
    for index, total in enumerate(items):
        shares = list(takewhile(lambda item: _is_share(item, total), items[index + 1 :]))  # noqa: B023
        first = shares[0].phrase if shares else None
        if total.is_dropped or total.count < 2 or not first or first.gap.is_linked or first.gap.starts_clause:
            continue
        while len(shares) > 1 and sum(share.count for share in shares) > total.count:
            shares.pop()
        if sum(share.count for share in shares) != total.count:
            doubt("ambiguous_item", first.parts[0], "may be among the items before it, or come on top")
            continue
        for share in shares:
            share.entries += [Entry(entry.part, entry.reason) for entry in total.details]
            share.kinds, share.nouns = share.kinds & total.kinds, share.nouns or total.nouns
        total.entries = [entry for entry in total.entries if entry not in total.details]
        total.withdraw("repeated")
        total.is_dropped = True


def _is_share(item: Item, total: Item) -> bool:
    is_counted = item.phrase is not None and item.phrase.is_counted
    overlaps = any(one.part.shares_slot(other.part) for one in item.details for other in total.details)
    return is_counted and bool(item.kinds & total.kinds) and bool(item.details) and not overlaps


def complete(items: Sequence[Item], doubt: Doubter) -> None:
    """An item that names no thing is the same thing as the one before it, or else after it."""
    for item, following in reversed(list(pairwise(items))):
        _share_required(item, following)
    for index, item in enumerate(items):
        if item.is_named or _speaks_for_itself(item):
            continue
        parts = item.phrase.parts if item.phrase else [entry.part for entry in item.entries]
        near = (*items[max(index - 1, 0) : index], *items[index + 1 : index + 2])
        others = [other for other in near if other.kinds & item.kinds]
        donor = next((other for other in others if other.is_named or _speaks_for_itself(other)), None)
        if not item.phrase or not donor:
            if not item.phrase or len(item.kinds) > 1 or any(kind.head for kind in item.kinds):
                doubt("incomplete_item", parts[0], "describes nothing that was asked for")
            continue
        own = [entry.part for entry in item.details]
        lacking = [entry for entry in donor.details if not any(map(entry.part.shares_slot, own))]
        item.entries += [Entry(entry.part) for entry in lacking if entry.part.role == "head"]
        item.kinds, item.nouns = item.kinds & donor.kinds, donor.nouns
        is_lone = donor.count > 1 and not item.phrase.gap.is_linked and donor in items[:index]
        if not own or is_lone or any(entry.part.role != "head" for entry in lacking):
            doubt("ambiguous_item", parts[0], "may or may not have the details of the item beside it")


def _share_required(item: Item, following: Item) -> None:
    """What both need may be said once, at the end: "an adult ticket and a child ticket to York"."""
    kinds, leading = item.kinds & following.kinds, following.phrase.parts if following.phrase else ()
    for part in (entry.part for entry in following.standing):
        is_required = any(name in kind.required for kind in kinds for name in part.names)
        if is_required and part.role == "detail" and part not in leading and not item.rivals(part):
            item.entries.append(Entry(part))


def _speaks_for_itself(item: Item) -> bool:
    """ "A large pepperoni" needs no noun, since only one kind of thing has such a value."""
    parts = item.phrase.values if item.phrase else [entry.part for entry in item.standing]
    is_asked_for = item.phrase is not None or (len(parts) > 1 and not parts[0].is_list)
    is_telling = any(part.is_list and len(part.kinds) == 1 for part in parts)
    return is_asked_for and is_telling and not any(kind.head for kind in item.kinds)
