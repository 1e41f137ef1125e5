"""Runs the recursive network, in torch, which its parser needs anyway."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from slu_stream.bundle import Bundle
from slu_stream.errors import needs_extra
from slu_stream.labels import Labels
from slu_stream.taggers.decoding import Floats, viterbi
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Prediction
from slu_stream.taggers.recnn_trigram import TagTrigram, Weights
from slu_stream.taggers.syntax.sources import ParseSource, recorded_source
from slu_stream.taggers.workings import Node

with needs_extra("syntax"):
    import torch

    from slu_stream.taggers.recnn_network import RecNN, Shape

WEIGHTS, SHAPE, TRIGRAM = "weights.npz", "shape.json.gz", "tags.arpa"
_BATCH = 100  # sentences


@dataclass
class Reader:
    """From sentences to predictions, in training and afterwards."""

    network: RecNN
    source: ParseSource
    labels: Labels
    task: str  # "joint", "intent" or "slots"
    rejects: bool  # it was trained on sentences from outside the domain too
    trigram: TagTrigram | None = None
    weights: Weights = Weights(1.0)  # noqa: RUF009

    def scores(self, sentences: Sequence[Sentence]) -> list[tuple[Floats, Floats]]:
        """Each sentence's (token, tag) log probabilities, and the scores at its root."""
        tokens = [sentence.tokens for sentence in sentences]
        trees = self.source.trees(tokens)
        found: list[tuple[Floats, Floats]] = []
        for start in range(0, len(tokens), _BATCH):
            batch = slice(start, start + _BATCH)
            with torch.no_grad():
                tags, roots = self.network(self.network.forest(tokens[batch], trees[batch]))
            ends = np.cumsum([len(sentence) for sentence in tokens[batch]])
            found += zip(np.split(tags.log_softmax(1).numpy(), ends[:-1]), roots.numpy(), strict=True)
        return found

    def tags(self, posteriors: Floats) -> list[int]:
        if self.trigram:
            return self.trigram.viterbi(posteriors, self.weights)
        return list(viterbi(posteriors[:, None], self.labels.legal[:, None])[:, 0].tolist())

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return [self.prediction(*scores) for scores in self.scores(sentences)]

    def prediction(self, posteriors: Floats, root: Floats) -> Prediction:
        belongs = float(np.exp(-np.logaddexp(0, -root[-1]))) if self.rejects else 1.0
        prediction = Prediction((), None, 1.0, 1.0, belongs)
        if self.task != "intent":
            tags = self.tags(posteriors)
            chances = np.exp(posteriors[np.arange(len(tags)), tags]).tolist()
            prediction = prediction._replace(
                mentions=self.labels.mentions(tags, chances), tags_probability=prod(chances)
            )
        if self.task != "slots":
            best, shares = int(root[:-1].argmax()), _softmax(root[:-1])
            prediction = prediction._replace(
                intent=self.labels.intents[best], intent_probability=shares[best], intent_chances=shares
            )
        return prediction


def _softmax(scores: Floats) -> list[float]:
    weights = np.exp(scores - scores.max())
    return (weights / weights.sum()).tolist()  # type: ignore[no-any-return]


class RecnnTagger(Reader):
    reads_capitals = False

    def __init__(self, bundle: Bundle) -> None:
        manifest, settings = bundle.manifest, bundle.manifest.network
        source = recorded_source(manifest.parser, manifest.language)
        network = RecNN(Shape(**bundle.json(SHAPE))).eval()
        with np.load(io.BytesIO(bundle.file(WEIGHTS)), allow_pickle=False) as arrays:
            network.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})
        super().__init__(network, source, manifest.labels, settings["task"], settings["rejects"])
        if settings["viterbi"]:
            self.trigram = TagTrigram(bundle.file(TRIGRAM), manifest.labels)
            self.weights = Weights(**settings["viterbi"])

    def add_phrases(self, phrases: Sequence[tuple[str, str]]) -> None:
        """This network looks at no lists."""

    def workings(self, sentence: Sentence) -> Node:
        """The sentence's tree, with a tag on each word and an intent on each phrase."""
        tokens = sentence.tokens
        [tree], [(posteriors, _)] = self.source.trees([tokens]), self.scores([sentence])
        tags = self.tags(posteriors)
        with torch.no_grad():
            phrases = self.network.phrase_scores(tokens, tree).numpy()
        below: list[list[tuple[list[int], Node]]] = [[] for _ in range(len(tree.labels) + 1)]  # the last: top
        for index, (label, parent) in enumerate(zip(tree.labels, tree.parents, strict=True)):
            children = sorted(below[index], key=lambda child: child[0])
            words = sorted(word for own, _ in children for word in own) or [index]
            node = Node(label, " ".join(tokens[word] for word in words), None, 1.0, [n for _, n in children])
            if not children and self.task != "intent":
                chance = float(np.exp(posteriors[index, tags[index]]))
                node = node._replace(predicts=self.labels.tags[tags[index]], probability=chance)
            elif children and self.task != "slots":
                chance, intent = max(zip(_softmax(phrases[index, :-1]), self.labels.intents, strict=True))
                node = node._replace(predicts=intent, probability=chance)
            below[parent].append((words, node))
        return below[-1][0][1]
