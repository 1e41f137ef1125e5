"""The graph that we compose must say what Vosk's own composition says, at the same cost."""

import heapq
import math
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slu_stream import SluError
from slu_stream.asr import engine
from slu_stream.asr.acceptor import Acceptor
from slu_stream.asr.composing import composed
from slu_stream.asr.fst import Arcs, Fst
from slu_stream.asr.general import GeneralModel
from slu_stream.asr.sound_graph import SoundGraph

MARKER, PAUSE = 90, 9
# Sounds 1 to 3 loop as 11 to 13. Words 3 and 4 are homophones, and word 5 has two sounds.
LEXICON = [
    (1, (1,)),
    (2, (1, 2)),
    (3, (1, 2, 3)),
    (4, (1, 2, 3)),
    (5, (2, 3)),
    (5, (2, 1, 1)),
    (6, (3, 3, 2)),
]


def fst_of(arcs, finals, size):
    columns = list(zip(*sorted(arcs), strict=True))
    kinds = (np.int64, np.int32, np.int32, np.float32, np.int64)
    costs = np.array([finals.get(state, math.inf) for state in range(size)], np.float32)
    return Fst(0, costs, Arcs(*map(np.array, columns, kinds)))


def toy_sounds():
    """A tree of the words' sounds, whose leaves lead back through a marker that names the word."""
    states, arcs = {(): 0}, {(0, PAUSE, 0, 0.25, 0)}
    for word, sounds in LEXICON:
        for end, sound in enumerate(sounds, 1):
            state = states.setdefault(sounds[:end], len(states))
            arcs |= {(states[sounds[: end - 1]], sound, 0, 0.5, state), (state, 10 + sound, 0, 0.125, state)}
        arcs.add((state, MARKER, word, 0.0625 * word, 0))
    return fst_of(arcs, {0: 0.0}, len(states))


def best_costs(start, moves, final, sounds):
    """The least cost of each sentence that can be written for these sounds."""
    found, seen, queue = {}, set(), [(0.0, 0, (), start)]
    while queue:
        cost, *place = heapq.heappop(queue)
        at, said, state = place = tuple(place)
        if place not in seen or cost < found.get(place, math.inf) - 1e-4:
            seen.add(place)
            found[place] = cost
            for heard, written, extra, target in moves(state):
                if not heard or sounds[at : at + 1] == [heard]:
                    heapq.heappush(
                        queue, (cost + extra, at + bool(heard), said + (written,) * bool(written), target)
                    )
    ends = defaultdict(lambda: math.inf)
    for (at, said, state), cost in found.items():
        if at == len(sounds) and final(state) < math.inf:
            ends[said] = min(ends[said], cost + final(state))
    return dict(ends)


def leaving(fst):
    arcs = defaultdict(list)
    for source, *rest in zip(*(column.tolist() for column in fst.arcs), strict=True):
        arcs[source].append(rest)
    return arcs


states, costs = st.integers(0, 3), st.sampled_from([0.0, 0.5, 2.0])


@given(
    words=st.lists(st.tuples(states, st.integers(1, 6), costs, states), min_size=1, max_size=16),
    said=st.lists(st.sampled_from(LEXICON), max_size=3),
    holds=st.lists(st.booleans(), min_size=9, max_size=9),
)
def test_every_sentence_costs_what_it_does_in_a_plain_composition(words, said, holds):
    backing = [(state, 0, 0, 1.0, state - 1) for state in (1, 2, 3)]
    sentences = fst_of([(a, w, 100 + w, cost, b) for a, w, cost, b in words] + backing, {0: 0.5, 2: 0.0}, 4)
    sounds, spoken = toy_sounds(), [sound for _, own in said for sound in own]
    spoken = [
        PAUSE,
        *(each for s, held in zip(spoken, holds, strict=False) for each in (s, 10 + s)[: 1 + held]),
    ]
    of_sounds, of_sentences = leaving(sounds), leaving(sentences)

    def plainly(pair):
        at, place = pair
        yield from ((0, 0, cost, (at, to)) for word, _, cost, to in of_sentences[place] if not word)
        for heard, word, cost, target in of_sounds[at]:
            onward = [arc for arc in of_sentences[place] if arc[0] == word] if word else [(0, 0, 0, place)]
            yield from ((heard % MARKER, w, cost + more, (target, to)) for _, w, more, to in onward)

    whole = composed(SoundGraph.of(sounds, np.array([MARKER]), sentences.arcs.heard), sentences)
    ours = best_costs(whole.start, leaving(whole).__getitem__, whole.finals.item, spoken)
    plain = best_costs((0, 0), plainly, lambda at: sounds.finals[at[0]] + sentences.finals[at[1]], spoken)
    assert ours == pytest.approx(plain, abs=1e-3)


def test_vosk_scores_a_real_model_s_graph_as_it_does_its_own_composition(asr_model, speech):
    graph, ids = Acceptor("any"), GeneralModel.read(asr_model).ids
    for number, word in enumerate("to two too four for tea tee please police bring ring".split()):
        graph.add("any", word, 1 / (5 + number), word)
        graph.add(word, "tea", 0.3, "tea")
        graph.add(word, "", 0.6, "any")
    graph.finals["any"] = 0.5
    sentences, table = graph.numbered(ids)
    ordered = sentences._replace(arcs=sentences.arcs.at(np.lexsort(sentences.arcs[1::-1])))
    ours = engine._composed_files(asr_model, sentences, table)
    theirs = {"graph/Gr.fst": ordered.to_bytes(), "graph/words.txt": ours["graph/words.txt"]}
    samples = speech(0.3, "bring tea for two please", 0.3)
    first, second = (
        engine.Engine(asr_model, b"".join(files.values()), files.copy).decoder().hear(0, samples, 5)
        for files in (ours, theirs)
    )
    assert len(first) == 5 and [each.words for each in first] == [each.words for each in second]
    assert np.ptp([a.score - b.score for a, b in zip(first, second, strict=True)]) < 0.01


def test_a_truncated_sound_graph_is_named(asr_model, tmp_path):
    (tmp_path / "HCLr.fst").write_bytes((asr_model / "graph" / "HCLr.fst").read_bytes()[:100_000])
    with pytest.raises(SluError, match=r"HCLr\.fst: .* damaged"):
        Fst.read(tmp_path / "HCLr.fst")


def test_the_open_graph_says_words_that_no_domain_graph_has(asr_model, speech):
    rare = {"marzipan", "timbuktu", "xylophone", "rutabaga"} - set(
        GeneralModel.read(asr_model).commonest(30_000)
    )
    heard = (
        engine.Engine.for_any_word(asr_model, "en")
        .decoder()
        .transcribe(speech(0.3, *sorted(rare), voice="rms"))
    )
    assert len(rare & {word.word for word in heard}) >= 3
