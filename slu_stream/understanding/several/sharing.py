"""What a request takes from its neighbours: its verb, a thing that it calls "it", a place or a day."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice, pairwise

from slu_stream.languages import language
from slu_stream.languages.schema import Phrase
from slu_stream.understanding.analysis import DAY_TYPES
from slu_stream.understanding.outline import scan
from slu_stream.understanding.several.cuts import Cut, skip_idle
from slu_stream.understanding.several.pieces import Found, Piece, Places, Turn

_MOST_TRIES = 8  # sentences for one stretch of the turn
_LONGEST_PART, _LONGEST_UNCHECKED = 10, 4  # tokens; the second where nothing checks the words
_PER_CONCEPT, _SAME_INTENT = 0.7, 0.5  # what these add to a reading's log confidence


def reading(turn: Turn, own: range, cut: Cut | None, earlier: Sequence[Piece]) -> Piece | None:
    """The best reading of a stretch, after the requests before it."""
    if not cut:
        said = range(min(skip_idle(turn, 0), own.stop - 1), own.stop)
        is_paired = turn.tokens[own.stop] in turn.cues.both
        places = _without(turn, said, turn.links.pairing) if is_paired else ()
        return turn.read(places or said)._replace(own=own)
    places, before = _without(turn, own, turn.links.too), earlier[-1]
    likewise = not turn.opens_with(turn.links.setting, own) and turn.phrase_at(own.start, turn.links.likewise)
    if likewise and cut.kind != "list":
        places = places[likewise:]
    if not places:
        return None
    is_part = bool(likewise) or turn.opens_as_part(places[0])
    if is_part and not language(turn.known.language).orders.those.isdisjoint(turn.said(places[1:])):
        return None  # "and the radio, no, turn them on" is about both
    part = None
    if is_part and (likewise or cut.kind != "bare"):
        part = _elliptical(turn, places, before, is_added=len(places) < len(own))
    is_settled = part and part.is_ok and not _has_new_words(turn, part, before)
    if not likewise and cut.is_clause and not is_settled:
        clause = _clause(turn, places, earlier, cut)
        if (
            before.is_elliptical
            and clause.values & before.values
            and turn.stretches(turn.links.thing, places)
        ):
            return None  # "them" may stand for all the things of a list
        has_object = any(  # and so a verb before it
            second in turn.determiners and first not in turn.small_words
            for first, second in pairwise(turn.said(places[:3]))
        )
        has_verb = has_object or (clause.is_ok and turn.wording(clause))
        if turn.known.checks_words and not (is_part or has_verb or cut.kind == "bare"):
            part = _elliptical(turn, places, before, is_added=False)
            part = part if part and part.is_ok and not _has_new_words(turn, part, before) else clause
        elif not is_part or (_stands_alone(turn, clause, before) and _outdoes(clause, part)):
            part = clause
    return part and part._replace(own=own)


def completed(turn: Turn, piece: Piece, following: Piece) -> Piece:
    """A request with the end of the next, if that is said once for both: "the hall and the porch lights"."""
    if not following.is_ok:
        return piece
    if not following.is_elliptical:
        return _with_last_place(turn, piece, following)
    places = [at for at in following.places if at >= following.own.start]
    offset = following.places.index(places[0]) if places else 0
    own = [each for each in following.found if each.start >= offset and each.end <= offset + len(places)]
    last = piece.found[-1] if piece.found else None
    starts = {each.end - offset for each in own if last and last.name == each.name}
    starts |= {at for at in range(1, len(places)) if _opens_phrase(turn, places, at)}
    starts |= {_phrase_start(turn, following, each) - offset for each in own[1:]}
    if not piece.is_ok:
        starts |= set(range(1, len(places)))
    for start in sorted(starts)[:_MOST_TRIES]:
        names = {each.name for each in own if each.start - offset >= start}
        tail = tuple(places[start:])
        is_said = set(turn.said(tail)) <= set(turn.said(piece.places))
        has_room = all(turn.lacks(piece, name) for name in names)
        if start < 1 or is_said or (piece.is_ok and not has_room and piece.intent == following.intent):
            continue
        longer = turn.read(piece.places + tail)
        if longer.is_ok and _completes(turn, piece, longer, names, following):
            return longer._replace(own=piece.own, is_elliptical=piece.is_elliptical)
    return piece


def _completes(turn: Turn, piece: Piece, longer: Piece, names: set[str], following: Piece) -> bool:
    """Whether an ending adds to a request. It changes the verb's sense only where that is then plainer."""
    seam = len(piece.places)
    if any(each.start < seam < each.end and not turn.is_value(longer, each) for each in longer.found):
        return False
    if not piece.is_ok:
        return True
    is_plainer = longer.log_confidence > piece.log_confidence
    if longer.intent != piece.intent and not (longer.intent == following.intent and is_plainer):
        return False
    is_shared = bool(names) or longer.intent == following.intent
    return is_shared and piece.values <= longer.values and longer.names == piece.names | names


def _with_last_place(turn: Turn, piece: Piece, following: Piece) -> Piece:
    """A request that names nothing takes the place that ends the next."""
    link = turn.tokens[piece.own.stop : following.own.start]
    if not following.found or not link or not turn.cues.both.issuperset(link):
        return piece
    last = following.found[-1]
    is_place = turn.tokens[following.places[_phrase_start(turn, following, last)]] == turn.links.inside
    is_wanted = last.name in _missing(piece) or (piece.is_ok and is_place and not piece.found)
    if is_wanted and last.end == len(following.places) and not turn.slot(last.name).type:
        longer = _given(turn, piece, following, [last])
        return longer._replace(own=piece.own, is_elliptical=piece.is_elliptical)
    return piece


def _missing(piece: Piece) -> set[str | None]:
    return {doubt.slot for doubt in piece.frame.doubts if doubt.kind == "missing"}


def _without(turn: Turn, own: range, phrases: tuple[Phrase, ...]) -> Places:
    idle = {at + step for at in own for step in range(turn.phrase_at(at, phrases))}
    return tuple(at for at in own if at not in idle)


def _has_new_words(turn: Turn, part: Piece, before: Piece) -> bool:
    """Whether it has enough words that the earlier request lacks to hold a verb."""
    return len(set(turn.wording(part)).difference(turn.said(before.places))) > 1


def _outdoes(piece: Piece, other: Piece | None) -> bool:
    return piece.is_ok and not (other and other.is_ok and other.log_confidence > piece.log_confidence)


def _without_setting(turn: Turn, places: Places) -> Places:
    """Without "there" or "that day", unless nothing else is said."""
    gone = {at for start, end in turn.stretches(turn.links.setting, places) for at in range(start, end)}
    return tuple(place for at, place in enumerate(places) if at not in gone) or places


def _stands_alone(turn: Turn, clause: Piece, before: Piece) -> bool:
    """ "The kitchen lights" may be a domain's way to turn them on, but not after "turn off the fan and"."""
    wording = turn.wording(clause)
    has_verb = len(wording) > 1 and wording[0] not in turn.cues.both
    return has_verb or not any(turn.lacks(before, name) or name in before.names for name in clause.names)


def _opens_phrase(turn: Turn, places: Sequence[int], at: int) -> bool:
    before, token = turn.said((places[at - 1], places[at]))
    return token in turn.cues.prepositions and before not in turn.small_words


def _phrase_start(turn: Turn, piece: Piece, found: Found) -> int:
    """Where the words that bring in a concept start: "in the" kitchen, "dans la salle" Curie."""
    tokens, start = turn.said(piece.places), found.start
    floor = max([1, *(each.end for each in piece.found if each.end <= start)])
    if start > floor and tokens[start - 1] not in turn.small_words and tokens[start - 2] in turn.small_words:
        start -= 1
    while start >= floor + (floor == 1 and start > 1) and start > floor - (floor == 1):
        if tokens[start - 1] not in turn.small_words:
            break
        start -= 1
        if tokens[start] in turn.cues.prepositions:
            break
    return start


def _phrase_end(turn: Turn, piece: Piece, start: int) -> int:
    """Where the noun phrase that has this token ends, at the latest."""
    inside = {at for each in piece.found for at in range(each.start, each.end)}
    starts = {each.start for each in piece.found if any(start < o.end <= each.start for o in piece.found)}
    for at in range(start + 1, len(piece.places)):
        if at in starts or (at not in inside and _opens_phrase(turn, piece.places, at)):
            return at
    return len(piece.places)


def _elliptical(turn: Turn, part: Places, before: Piece, is_added: bool) -> Piece | None:
    """The request before, with this part in the place of one of its own."""
    part = _without_setting(turn, part)
    if len(part) > (_LONGEST_PART if turn.known.checks_words else _LONGEST_UNCHECKED):
        return None
    stand_ins = language(turn.known.language).orders.stand_ins
    if any(turn.tokens[part[end - 1]] not in stand_ins for _, end in turn.stretches(turn.links.thing, part)):
        return None  # a pronoun has a verb of its own, which may be about all the things
    tried = [
        (turn.read(before.places[:start] + said + before.places[end:]), said)
        for start, said, end in islice(_substitutions(turn, part, before, is_added), _MOST_TRIES)
    ]
    tried += [(piece, part) for each, _ in tried[:2] if (piece := _value_for_value(turn, each, part, before))]
    scored = [(score, piece) for piece, _ in tried if (score := _fit(turn, piece, part, before)) is not None]
    return max(scored, key=lambda each: each[0])[1]._replace(is_elliptical=True) if scored else None


def _substitutions(
    turn: Turn, part: Places, before: Piece, is_added: bool
) -> Iterator[tuple[int, Places, int]]:
    """The stretches of a request that a part may replace, the likeliest first."""
    tokens, first, size = turn.said(before.places), turn.tokens[part[0]], len(before.places)
    inside = {at for each in before.found for at in range(each.start + 1, each.end)}
    concepts = [each.start for each in before.found]
    determiners = [at for at in range(size) if tokens[at] in turn.determiners and at not in inside]
    things = {*determiners, *(at for at in concepts if at - 1 not in determiners)}
    if turn.stretches(turn.links.thing, part)[-1:] == [(len(part) - 1, len(part))] and len(part) > 2:
        part = part[:-1] + _head(turn, before, part[-2])  # "the blue one"
    ways: list[tuple[int, Places]] = []
    if first in turn.cues.prepositions:
        phrases = [at for at in range(size) if tokens[at] in turn.cues.prepositions and at not in inside]
        ways += [(at, part) for at in reversed(phrases) if tokens[at] == first]
        if is_added and part[1:]:  # "the same for the fan"
            ways += [(size, part), *((at, part[1:]) for at in sorted(things))]
        ways += [(at, part) for at in reversed(phrases) if tokens[at] != first]
    elif first in turn.determiners:
        ways += [(at, part) for at in sorted(things - {each.end for each in before.found}, reverse=True)]
    else:
        ways += [(at, part) for at in reversed(concepts or [at + 1 for at in determiners])]
        ways += [(at, part) for at in determiners if at + 1 not in concepts]
    for start, said in ways:
        ends = [each.end for each in before.found if each.start >= start][:1]
        ends = [end for end in ends if end <= _phrase_end(turn, before, start)]
        for end in dict.fromkeys((size, *ends, _phrase_end(turn, before, start))):
            is_twice = end < size and turn.tokens[said[-1]] in (tokens[end], *turn.cues.prepositions)
            if (start or end < size) and not is_twice:
                yield start, said, end


def _head(turn: Turn, before: Piece, at: int) -> Places:
    """What a word needs to be a value, from the end of an earlier one: "the front door and the back one"."""
    heads = [
        (each.name, before.places[each.end - 1]) for each in before.found if not turn.slot(each.name).type
    ]
    return tuple(head for name, head in heads if turn.known.is_listed(name, turn.said((at, head))))[:1]


def _value_for_value(turn: Turn, rough: Piece, part: Places, before: Piece) -> Piece | None:
    """Each value in the place of the earlier one: "dim the hall lights to ten, and the porch to fifty"."""
    new = {each.name: rough.places[each.start : each.end] for each in rough.found}
    new = {name: places for name, places in new.items() if set(places) <= set(part)}
    others = turn.said(at for at in part if not any(at in places for places in new.values()))
    if turn.tokens[part[-1]] in turn.small_words:
        return None
    if not new or new.keys() - before.names or set(others) - turn.small_words - {*turn.said(before.places)}:
        return None
    places = list(before.places)
    for each in reversed(before.found):
        places[each.start : each.end] = new.get(each.name, places[each.start : each.end])
    return turn.read(places)


def _fit(turn: Turn, piece: Piece, part: Places, before: Piece) -> float | None:
    """How good a reading of a part is. What it keeps of the earlier request must mean what it did there."""
    is_new = [not set(part).isdisjoint(piece.places[each.start : each.end]) for each in piece.found]
    new = {each.name for each in compress(piece.found, is_new)}
    if sum(each.name in new for each in piece.found) > sum(is_new):  # the old value is still there
        return None
    kept = {value for value in piece.values if value[0] not in new}
    is_parallel = bool(new & before.names)
    if not piece.is_definite or (before.is_ok and not kept <= before.values):
        return None
    if _is_forced(turn, piece, list(compress(piece.found, is_new)), part):
        return None
    is_aimless = any(turn.lacks(piece, name) for name in before.names) and not is_parallel
    if is_aimless and piece.intent != before.intent and turn.tokens[part[0]] not in turn.small_words:
        return None  # a bare detail of another sort is about the same thing: "to half, and red"
    if not turn.known.checks_words and not _is_plain(turn, piece, part, before):
        return None
    shared = len(kept) if is_parallel else -len(kept)
    bonus = _PER_CONCEPT * (len(new) + shared) + _SAME_INTENT * (piece.intent == before.intent)
    return piece.log_confidence + bonus - 10 * (not piece.is_ok)


def _is_forced(turn: Turn, piece: Piece, new: Sequence[Found], part: Places) -> bool:
    """Whether the earlier words only seem to fit the part.

    After "stop the egg timer", "the radio" is no radio timer, and after "turn off the fan", "the radio on"
    is not turned off.
    """
    following = piece.places[new[-1].end :] if new else ()
    if not following or not turn.known.checks_words:
        return False
    if following[0] not in part:
        return turn.tokens[following[0]] not in turn.small_words and not turn.is_value(piece, new[-1])
    particles = turn.links.particles.intersection(turn.said((*piece.places[: new[0].start], *following)))
    return len(following) == 1 and turn.tokens[following[0]] in particles and len(particles) > 1


def _is_plain(turn: Turn, piece: Piece, part: Places, before: Piece) -> bool:
    """Where nothing checks the words, a part must be one thing, in a request that is sure."""
    is_parallel = piece.names == before.names and bool(piece.names)
    is_thing = piece.intent != before.intent and turn.tokens[part[0]] in turn.determiners
    return piece.is_ok and (is_parallel or (is_thing and piece.log_confidence > -0.2))


def _clause(turn: Turn, places: Places, earlier: Sequence[Piece], cut: Cut) -> Piece:
    """A request with a verb of its own."""
    piece, before = turn.read(places), earlier[-1]
    if (rest := _without_setting(turn, places)) != places:
        placed = _given(turn, plain := turn.read(rest), before, before.found)
        piece = placed if placed is not plain else piece
    piece, plain = _with_antecedent(turn, piece, before), piece
    days = [each for each in before.found if turn.slot(each.name).type in DAY_TYPES]
    if (piece.values - plain.values) & before.values and any(turn.lacks(piece, each.name) for each in days):
        times = [each for each in before.found if turn.slot(each.name).type == "time"]
        piece = _given(turn, piece, before, days + times)  # "is it free on Friday, and book it"
    missing = _missing(piece) if cut.kind == "link" else ()
    filled = _given(turn, piece, before, [each for each in before.found if each.name in missing])
    return _given(turn, filled if filled.is_ok else piece, earlier[0], _fronted(turn, earlier[0]))


def _fronted(turn: Turn, first: Piece) -> list[Found]:
    """The concepts that open the turn, and so hold for all of it: "in the hall, ..."."""
    found: list[Found] = []
    tokens = turn.said(first.places)
    for each in first.found:
        start = found[-1].end if found else 0
        lead = tokens[start : each.start]
        is_brought = bool(lead) and lead[0] in turn.cues.prepositions and len(lead) <= 3
        if not (is_brought or (not lead and turn.slot(each.name).type in (*DAY_TYPES, "time"))):
            break
        found.append(each)
    return found


def _given(turn: Turn, piece: Piece, giver: Piece, concepts: Iterable[Found]) -> Piece:
    """The piece with those of another's concepts that it has room for. If they do not fit, it is not ok."""
    for found in concepts:
        if not turn.lacks(piece, found.name):
            continue
        phrase = giver.places[_phrase_start(turn, giver, found) : found.end]
        phrases = (
            [phrase] if turn.tokens[phrase[0]] in turn.cues.prepositions else [phrase, turn.inside + phrase]
        )
        value = giver.places[found.start : found.end]
        sentences = [*(piece.places + each for each in phrases), phrases[-1] + piece.places]
        tried = []
        for places in dict.fromkeys((*sentences, piece.places + turn.inside + value)):
            tried.append(longer := turn.read(places))
            if longer.is_ok and longer.intent == piece.intent and longer.names == {*piece.names, found.name}:
                piece = longer
                break
        else:
            piece = next((each for each in tried if not each.is_ok), piece)
    return piece


def _with_antecedent(turn: Turn, piece: Piece, before: Piece) -> Piece:
    """With the earlier request's thing for "it" or "them", unless the word stands for nothing."""
    inside = {
        at for each in piece.found for at in range(each.start, each.end) if not turn.slot(each.name).open
    }
    for cue in scan(turn.said(piece.places), 0, len(piece.places), turn.known.language):
        inside.update(range(cue.start, cue.end) if "cancel" in cue.kinds else ())
    pronouns = [each for each in turn.stretches(turn.links.thing, piece.places) if each[0] not in inside]
    if not pronouns:
        return piece
    (start, end), places = pronouns[0], piece.places
    sentences = [places[:start] + thing + places[end:] for thing in _things(turn, before, piece, start)]
    if end < len(places):
        sentences += [places[:start] + places[end:] + thing for thing in _things(turn, before, piece, start)]

    def worth(each: Piece) -> float:
        return each.log_confidence + _PER_CONCEPT * len(each.values & before.values) + (each is not piece) / 2

    tried = [turn.read(each) for each in islice(dict.fromkeys(sentences), _MOST_TRIES)]
    own = {value for value in piece.values if not turn.slot(value[0]).open} if piece.is_ok else set()
    sound = [each for each in tried if each.is_ok and own <= each.values]
    if piece.is_definite and piece.intent != before.intent:  # or else the earlier verb has come along
        sound = [each for each in sound if each.intent != before.intent]
    if not turn.known.checks_words:
        sound = [each for each in sound if each.intent == piece.intent and each.values - own <= before.values]
    return max([*sound, piece], key=lambda each: (each.is_ok, worth(each)))


def _things(turn: Turn, before: Piece, piece: Piece, at: int) -> Iterator[Places]:
    """The noun phrases of a request, each with and without all that follows it."""
    tokens, size = turn.said(before.places), len(before.places)
    if any(each.end == at for each in piece.found):  # "the blue one"
        yield from (before.places[each.end : each.end + 1] for each in before.found)
    if at and (head := _head(turn, before, piece.places[at - 1])):
        yield head
    inside = {place for each in before.found for place in range(each.start + 1, each.end)}
    starts = [place for place in range(size) if tokens[place] in turn.determiners and place not in inside]
    starts += [each.start for each in before.found if not {each.start - 1, each.start - 2} & set(starts)]
    for start in sorted(starts):
        ends = [each.end for each in before.found if each.start >= start][:1]
        for end in dict.fromkeys((_phrase_end(turn, before, start), *ends, size)):
            yield before.places[start:end]
