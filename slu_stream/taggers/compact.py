"""Runs the compact network, the default for corpora, in ONNX Runtime."""

from collections.abc import Sequence

import numpy as np

from slu_stream.bundle import Bundle
from slu_stream.inference import open_session
from slu_stream.taggers.decoding import Decoder, Floats
from slu_stream.taggers.features.lexical import Lexicon, Sentence
from slu_stream.taggers.prediction import Prediction, by_length

NETWORK, LEXICON, TRANSITIONS = "network.onnx", "lexicon.json.gz", "transitions.f32"


class CompactTagger:
    reads_capitals = False

    def __init__(self, bundle: Bundle) -> None:
        labels = bundle.manifest.labels
        self.lexicon = Lexicon.from_dict(bundle.manifest.language, bundle.json(LEXICON))
        self._session = open_session(bundle.file(NETWORK))
        learned = np.frombuffer(bundle.file(TRANSITIONS), "<f4").reshape(labels.legal.shape)
        self._decoder = Decoder(labels, learned + labels.legal)

    def add_phrases(self, phrases: Sequence[tuple[str, str]]) -> None:
        self.lexicon.gazetteer = self.lexicon.gazetteer.adding(phrases)

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return by_length(sentences, self._read_batch)

    def _read_batch(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return self._decoder.decode(*self.probabilities(sentences))

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Floats]:
        """The inputs of `Decoder.decode`, for sentences of one length."""
        features = {"features": self.lexicon.encode(sentences)}
        return list(self._session.run(None, features))
