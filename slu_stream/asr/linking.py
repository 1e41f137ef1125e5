"""The paths by which one sentence of the graph leads on to another, as in a turn with several requests."""

from collections.abc import Container

from slu_stream.asr.acceptor import Acceptor
from slu_stream.asr.ngrams import END, START, Ngrams
from slu_stream.languages import language

_GOING_ON = 0.1  # the chance of a link and another request, beside that of the turn's end
_SHARES = (0.6, 0.3, 0.1)  # of a language's commonest links
_BETWEEN, _AGAIN = "between requests", "another request"


def add_links(graph: Acceptor, ngrams: Ngrams, words: Container[str], lang: str) -> None:
    """No training sentence has two requests, so "then" would be heard as "than", and "and" as "end"."""
    for history, after in ngrams.followers.items():
        if history and END in after:
            graph.add(history, "", _GOING_ON * ngrams.probability(history, END), _BETWEEN)
    links = [phrase[0] for phrase in language(lang).links.joining if len(phrase) == 1 and phrase[0] in words]
    for link, share in zip(links, _SHARES, strict=False):
        graph.add(_BETWEEN, link, share, _AGAIN)
    graph.arcs[_AGAIN] = [*graph.arcs[(START,)]]  # unlike the start, it cannot end the turn
