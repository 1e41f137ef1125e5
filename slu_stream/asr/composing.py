"""Sounds and sentences composed into one graph beforehand, which Vosk would do anew for every decoder.

A state is a pair, of the sentences' graph and the sounds'. As in Vosk's own composition, a word that has
begun costs what all that it may become cost together, and it is written once it is the only one.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from slu_stream.asr.fst import Arcs, Costs, Fst, Groups, Numbers, spread
from slu_stream.asr.sound_graph import PAIR, SoundGraph, closure, distinct

_BATCH = 4096  # states, whose arcs then fit the processor's cache
_COPIED = 3  # arcs: a state with more is shared by its loops, through an empty arc


class _Steps(NamedTuple):
    """What a state of the sentences does when the sounds reach a label, or a state that is before one."""

    keys: Numbers  # in order: that state paired with the label, or with `labels` plus the sounds' state
    labels: int
    counts: Numbers  # of the rows with each row's key
    arcs: Arcs
    advances: Costs  # the part of the cost that is paid ahead of a word


def composed(sounds: SoundGraph, sentences: Fst) -> Fst:
    words, empty = sentences.arcs.at(sentences.arcs.heard > 0), sentences.arcs.at(sentences.arcs.heard == 0)
    steps, own = _steps(sounds, words, len(sentences.finals)), sounds.fst.arcs
    leaving, backing = Groups(own.source, len(sounds.fst.finals)), Groups(empty.source, len(sentences.finals))
    wanted = np.where(own.written > 0, own.written, steps.labels + own.target)
    is_free = (own.written == 0) & sounds.is_named[own.target]
    parts: list[Arcs] = []
    loops: list[Numbers] = []

    def onward(states: Numbers) -> Numbers:
        return np.concatenate([expanded(states[at : at + _BATCH]) for at in range(0, len(states), _BATCH)])

    def expanded(states: Numbers) -> Numbers:
        places, at = np.divmod(states, PAIR)
        owners, rows = leaving.of(at)
        free = np.flatnonzero(is_free[rows])
        tails, sources = own.at(rows[free]), owners[free]
        moves = [tails._replace(source=states[sources], target=places[sources] * PAIR + tails.target)]
        loops.append(sounds.loops[rows[free]])

        keys = (places * PAIR)[owners] + wanted[rows]
        firsts = steps.keys.searchsorted(keys)
        hits = np.flatnonzero(steps.keys.take(firsts, mode="clip") == keys)
        hit, taken = spread(firsts[hits], steps.counts[firsts[hits]])
        sources, rows = owners[hits[hit]], rows[hits[hit]]
        sound, word = own.at(rows), steps.arcs.at(taken)
        inside = steps.keys.searchsorted(places * PAIR + steps.labels + at)
        paid = np.where(sounds.is_named[at], 0, steps.advances.take(inside, mode="clip"))
        cost, target = sound.cost + word.cost - paid[sources], word.target * PAIR + sound.target
        moves.append(Arcs(states[sources], sound.heard, word.written, cost, target))
        loops.append(sounds.loops[rows])

        between = np.flatnonzero(np.isfinite(sounds.fst.finals[at]))
        owners, rows = backing.of(places[between])
        skips, sources = empty.at(rows), between[owners]
        moves.append(skips._replace(source=states[sources], target=skips.target * PAIR + at[sources]))
        loops.append(skips.heard)
        parts.extend(moves)
        return distinct(np.concatenate([move.target for move in moves]))

    start = sentences.start * PAIR + sounds.fst.start
    states = closure(np.array([start]), onward)
    number = _numbering(states)
    for index, part in enumerate(parts):
        parts[index] = part._replace(source=number(part.source), target=number(part.target))
    arcs = Arcs.joined(*parts)
    parts.clear()
    places, at = np.divmod(states, PAIR)
    finals = np.append(sentences.finals, np.inf).take(places, mode="clip") + sounds.fst.finals[at]
    entry = int(states.searchsorted(start)) * PAIR + sounds.first_loop
    return _with_loops(entry, finals, arcs, np.concatenate(loops), sounds.loop_costs)


def _numbering(keys: Numbers) -> Callable[[Numbers], Numbers]:
    return lambda wanted: keys.searchsorted(wanted).astype(np.int32)


def _steps(sounds: SoundGraph, words: Arcs, size: int) -> _Steps:
    """New states, from `size` on, wait for a word that is written and paid for. Many arcs share each."""
    pairs, waiting = np.unique(words.heard.astype(np.int64) * PAIR + words.target, return_inverse=True)
    heard, target = np.divmod(pairs, PAIR)
    new, nothing = size + np.arange(len(pairs)), np.zeros(len(pairs), np.int32)
    words = Arcs.joined(words, Arcs(new, heard.astype(np.int32), nothing, nothing.astype(np.float32), target))
    waiting = np.concatenate([size + waiting, new])
    labels = int(words.heard.max(initial=0)) + 1
    rows, routes = Groups(sounds.routes[0], labels).of(words.heard)
    ahead = words.source[rows] * PAIR + labels + sounds.routes[1][routes]
    ahead, rows = ahead[order := np.argsort(ahead)], rows[order]
    firsts = np.flatnonzero(np.diff(ahead, prepend=-1))
    together = -np.log(np.add.reduceat(np.exp(-words.cost.astype(float))[rows], firsts)).astype(np.float32)
    is_only, first = np.diff(firsts, append=len(rows)) == 1, words.at(rows[firsts])
    early = first._replace(
        written=first.written * is_only,
        cost=together,
        target=np.where(is_only, waiting[rows[firsts]], first.source),
    )
    keys = np.concatenate([words.source * PAIR + words.heard, ahead[firsts]])
    order = np.argsort(keys, kind="stable")
    keys, advances = keys[order], np.concatenate([np.zeros_like(words.cost), together * ~is_only])[order]
    counts = keys.searchsorted(keys, "right") - np.arange(len(keys))
    return _Steps(keys, labels, counts, Arcs.joined(words, early).at(order), advances)


def _with_loops(entry: int, finals: Costs, arcs: Arcs, loops: Numbers, loop_costs: Costs) -> Fst:
    """Each state once for each loop that it is entered with. `entry` pairs the start with its own."""
    order, leaving = np.argsort(arcs.source, kind="stable"), Groups(arcs.source, len(finals))
    entered = arcs.target.astype(np.int64) * PAIR + loops
    pairs = distinct(np.append(entered, entry))
    is_shared = (np.bincount(pairs // PAIR, minlength=len(finals)) > 1) & (leaving.counts > _COPIED)
    pairs = distinct(np.concatenate([pairs, np.flatnonzero(is_shared) * PAIR]))
    number, (states, loop) = _numbering(pairs), np.divmod(pairs, PAIR)
    arcs, defers = arcs._replace(target=number(entered)), is_shared[states] & (loop > 0)
    full, deferring, looping = (np.flatnonzero(each).astype(np.int32) for each in (~defers, defers, loop))
    owners, rows = leaving.of(states[full])
    nothing, sound = 0 * deferring, loop[looping].astype(np.int32)
    arcs = Arcs.joined(
        Arcs(looping, sound, 0 * sound, loop_costs[sound], looping),
        Arcs(deferring, nothing, nothing, nothing.astype(np.float32), number(states[deferring] * PAIR)),
        arcs.at(order[rows])._replace(source=full[owners]),
    )
    return Fst(int(pairs.searchsorted(entry)), np.where(defers, np.inf, finals[states]), arcs.by_source())
