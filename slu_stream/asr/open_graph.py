"""A graph of the recogniser's whole vocabulary, for the words that no domain lists."""

from slu_stream.asr.acceptor import Acceptor
from slu_stream.asr.everyday import Everyday
from slu_stream.asr.general import GeneralModel
from slu_stream.asr.ngrams import END

_PAIRS = 300_000
_LEAST_BACKOFF = 0.15


def open_graph(general: GeneralModel, lang: str) -> Acceptor:
    """Its state is the last word, or the empty string. It may begin and end anywhere in a sentence."""
    chances = general.background(Everyday.read(lang).after_word, len(general.ids), _PAIRS)
    graph, anywhere = Acceptor(""), chances[""]
    for said, followers in chances.items():
        followers.pop(END, None)
        for word, chance in followers.items():
            graph.add(said, word, chance, word if word in chances else "")
        if said:
            left, spare = 1 - sum(followers.values()), 1 - sum(anywhere.get(word, 0) for word in followers)
            graph.add(said, "", min(max(left, _LEAST_BACKOFF) / spare, 1), "")
        graph.finals[said] = 1.0
    return graph
