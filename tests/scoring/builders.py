"""References and frames from marked-up text: "to [new york](city)" or "[une](nombre=1)"."""

import re

from slu_stream.corpus import Example
from slu_stream.frames import Concept, Frame, Intent, Word
from slu_stream.labels import Span


def example(markup, intent=None, id="1"):
    words, spans = [], []
    for text, name, value, plain in re.findall(r"\[(.*?)\]\(([^=)]*)=?(.*?)\)|(\S+)", markup):
        start = len(words)
        words += (text or plain).split()
        if name:
            spans.append(Span(name, start, len(words), value or None))
    return Example(id, tuple(map(Word, words)), tuple(spans), intent)


def as_frame(source, confidence=None):
    words = source.text.split()
    concepts = tuple(Concept(name, " ".join(words[a:b]), value, (a, b)) for name, a, b, value in source.spans)
    intent = Intent(source.intent) if source.intent else None
    return Frame(
        "final", source.id, None, "ok", confidence, source.text, None, None, intent, concepts, source.words
    )


def frame(markup, intent=None, id="1", confidence=None):
    return as_frame(example(markup, intent, id), confidence)
