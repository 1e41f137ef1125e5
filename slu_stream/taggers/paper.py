"""Runs the forward, backward, bidirectional and attention taggers in ONNX Runtime."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from slu_stream.bundle import Bundle
from slu_stream.inference import open_session
from slu_stream.taggers.compact import LEXICON, NETWORK
from slu_stream.taggers.decoding import Decoder
from slu_stream.taggers.features.lexical import Lexicon, Sentence
from slu_stream.taggers.prediction import Prediction, by_length
from slu_stream.taggers.syntax.rows import ROOT
from slu_stream.taggers.syntax.sources import ParseSource, recorded_source
from slu_stream.taggers.workings import Attention

_Result = TypeVar("_Result")

EXTRAS = "extras.json.gz"
OUTPUTS = ("tags", "intents", "in_domain", "errors")
ATTENTION = "attention"  # one more output, of that architecture alone


def extra_features(sentences: Sequence[Sentence], source: ParseSource | None) -> list[list[tuple[str, ...]]]:
    """For each token, the names of the features that the lexicon lacks: its capital, and its syntax."""
    capitals = [
        [("capital" if capital else "",) for capital in sentence.capitals or [False] * len(sentence.tokens)]
        for sentence in sentences
    ]
    if source is None:
        return list(map(list, capitals))
    return [
        [
            (
                *capital,
                f"lemma {row.lemma}",
                f"pos {row.pos}",
                f"governor {'' if row.head == ROOT else rows[row.head].lemma}",
                f"relation {row.relation}",
            )
            for capital, row in zip(own, rows, strict=True)
        ]
        for own, rows in zip(capitals, source.rows([sentence.tokens for sentence in sentences]), strict=True)
    ]


class Features:
    """The lexicon's columns, then the extra ones, numbered on from its last feature."""

    def __init__(self, lexicon: Lexicon, extras: Sequence[str], source: ParseSource | None) -> None:
        self.lexicon, self.extras, self.source = lexicon, extras, source
        self._numbers = {name: number for number, name in enumerate(extras, len(lexicon.features) + 1)}

    def __len__(self) -> int:
        return 1 + len(self.lexicon.features) + len(self.extras)

    def prepare(self, sentences: Sequence[Sentence]) -> None:
        """Parse sentences of all lengths together, which is quicker. The parser remembers them."""
        if self.source:
            self.source.rows([sentence.tokens for sentence in sentences])

    def encode(self, sentences: Sequence[Sentence]) -> NDArray[np.int32]:
        """A (sentence, token, feature) array, for sentences of one length."""
        named = extra_features(sentences, self.source)
        extras = [[[self._numbers.get(name, 0) for name in token] for token in tokens] for tokens in named]
        return np.concatenate((self.lexicon.encode(sentences), np.array(extras, np.int32)), axis=2)

    def through(
        self, network: Callable[[NDArray[np.int32]], list[_Result]], sentences: Sequence[Sentence]
    ) -> list[_Result]:
        """What `network` gives for each sentence."""
        self.prepare(sentences)
        return by_length(sentences, lambda batch: network(self.encode(batch)))


class PaperTagger:
    def __init__(self, bundle: Bundle) -> None:
        manifest, extras = bundle.manifest, bundle.json(EXTRAS)
        source = recorded_source(manifest.parser, manifest.language) if manifest.parser else None
        self.reads_capitals = "capital" in extras
        self.lexicon = Lexicon.from_dict(manifest.language, bundle.json(LEXICON))
        self._features = Features(self.lexicon, extras, source)
        self._labels, self._detects = manifest.labels, manifest.network["detector"]
        self._session = open_session(bundle.file(NETWORK))

    def add_phrases(self, phrases: Sequence[tuple[str, str]]) -> None:
        self.lexicon.gazetteer = self.lexicon.gazetteer.adding(phrases)

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return self._features.through(self._read_batch, sentences)

    def _read_batch(self, features: NDArray[np.int32]) -> list[Prediction]:
        return Decoder(self._labels).decode(*self._session.run(OUTPUTS[:3], {"features": features}))

    def word_errors(self, sentences: Sequence[Sentence]) -> list[list[float]] | None:
        """The chance that the recogniser got each token wrong, or None from a bundle with no detector."""
        if not self._detects:
            return None
        return self._features.through(
            lambda features: self._session.run(OUTPUTS[3:], {"features": features})[0].tolist(), sentences
        )

    def workings(self, sentence: Sentence) -> Attention | None:
        """None from a network that does not give its attention."""
        if ATTENTION not in [output.name for output in self._session.get_outputs()]:
            return None
        tags, weights = self._session.run(
            ("tags", ATTENTION), {"features": self._features.encode([sentence])}
        )
        names = [self._labels.tags[tag] for tag in tags[0].argmax(1)]
        return Attention(sentence.tokens, names, weights[0].tolist())
