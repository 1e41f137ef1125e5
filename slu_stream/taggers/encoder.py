"""Runs the network that reads the language encoder's states, the default for domain files."""

from collections.abc import Sequence

import numpy as np

from slu_stream.bundle import Bundle
from slu_stream.inference import open_session
from slu_stream.taggers.compact import LEXICON, NETWORK
from slu_stream.taggers.decoding import Decoder, Floats
from slu_stream.taggers.features.lexical import Lexicon, Sentence
from slu_stream.taggers.prediction import Prediction


def ranked(decoder: Decoder, tags: Floats, intents: Floats) -> Prediction:
    """From (candidate, token, tag) and (candidate, intent) probabilities, with one intent in each row."""
    first, *others = decoder.decode(tags, intents, np.ones(len(tags), np.float32))
    return first._replace(runners_up=tuple(others))


class EncoderTagger:
    reads_capitals = False

    def __init__(self, bundle: Bundle) -> None:
        self._decoder, self._encoder = Decoder(bundle.manifest.labels), bundle.encoder
        self._lexicon = Lexicon.from_dict(bundle.manifest.language, bundle.json(LEXICON))
        self._session = open_session(bundle.file(NETWORK))

    def add_phrases(self, phrases: Sequence[tuple[str, str]]) -> None:
        self._lexicon.gazetteer = self._lexicon.gazetteer.adding(phrases)

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return list(map(self._read, sentences))

    def _read(self, sentence: Sentence) -> Prediction:
        encoded = self._encoder.encode(tuple(sentence.tokens))
        inputs = {
            "features": self._lexicon.encode([sentence]),
            "states": encoded.word_states[None],
            "vector": encoded.vector[None],
        }
        return ranked(self._decoder, *self._session.run(None, inputs))
