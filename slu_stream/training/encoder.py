"""Training the network that reads the language encoder's states. The encoder itself stays as it is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import torch
from torch import Tensor
from torch.nn import functional

from slu_stream import encoder
from slu_stream.bundle import pack_encoder, pack_folder, write_json
from slu_stream.taggers.compact import LEXICON, NETWORK
from slu_stream.taggers.decoding import Decoder
from slu_stream.taggers.encoder import ranked
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Prediction
from slu_stream.training.compact import cross_entropy, targets
from slu_stream.training.compact_network import ByteBag, SummedEmbedding
from slu_stream.training.encoder_network import EncoderNetwork
from slu_stream.training.export import to_onnx
from slu_stream.training.fitting import minimise
from slu_stream.training.inventory import naming_intents, slot_uses
from slu_stream.training.language import load_pack
from slu_stream.training.samples import Sample
from slu_stream.training.system import Options, Setup, System, mixed_precision
from slu_stream.training.vocabulary import NoisyLexicon

_REMEMBERED = 30_000  # sentences, of some 20 kB each
_WORD_WIDTH = 96  # of the word vectors that a bundle with titles or names keeps
_PULL = 3e-5  # of the intents' weights towards 0
_PULL_ON_REQUEST = 3  # that part of the vector tells apart wordings that one intent may well share


@dataclass(frozen=True)
class EncoderOptions(Options):
    epochs: int = 8
    epoch_size: int = 2000
    batch_size: int = 48
    learning_rate: float = 3e-3
    swap: float = 0.7
    talk: float = 0.3
    asr_errors: float = 0.1
    transcripts: float = 0.1
    width: int = 96
    hidden: int = 80
    dropout: float = 0.2
    replays: int = 2  # earlier sentences seen again for each new one, which spares encoding them


class EncoderSystem(System):
    defaults = EncoderOptions()
    by_profile: ClassVar = {"corpus": {"epochs": 16}, "domain file": {"talk": 0.7}}
    options: EncoderOptions

    def __init__(self, options: EncoderOptions, setup: Setup) -> None:
        super().__init__(options, setup)
        pack, has_names = load_pack(setup.language), bool(naming_intents(setup))
        self._lexicon = NoisyLexicon(setup, pack.words if has_names else ())
        self._encoder, self._replays = pack_encoder(setup.language), options.replays + has_names
        table = functional.pad(torch.from_numpy(pack.vectors[:, :_WORD_WIDTH]), (0, 0, 1, 0))  # 0 is no word
        self._encoded: dict[tuple[str, ...], tuple[Tensor, Tensor]] = {}
        self._seen: list[Sample] = []
        states, vector = self._encode(["a"])
        sizes = (len(self._lexicon.whole.features), states.shape[1], len(vector))
        self.network = EncoderNetwork(
            setup.labels,
            slot_uses(setup.train),
            sizes,
            options.width,
            options.hidden,
            options.dropout,
            table if has_names else None,
        )

    def _encode(self, tokens: Sequence[str]) -> tuple[Tensor, Tensor]:
        if (found := self._encoded.get(key := tuple(tokens))) is None:
            encoded = self._encoder.encode(key)
            found = torch.from_numpy(encoded.word_states).half(), torch.from_numpy(encoded.vector)
            if len(self._encoded) < _REMEMBERED:
                self._encoded[key] = found
        return found

    def stages(self) -> Iterator[str]:
        self._fit_by_vector()
        yield "training"

    def _fit_by_vector(self) -> None:
        """A logistic regression from the sentence's vector to its intent, all intents weighing the same."""
        intents = self.setup.labels.intents
        if len(intents) < 2:
            return
        plain = list({tuple(sample.tokens): sample for sample in self.setup.train}.values())
        self._seen += Random(0).sample(plain, min(len(plain), self.options.epoch_size + 20 * len(intents)))
        self._seen += self.setup.drawn
        samples = {tuple(sample.tokens): sample for sample in self._seen if sample.intent is not None}
        counts = Counter(sample.intent for sample in samples.values())
        vectors = torch.stack([self._encode(tokens)[1] for tokens in samples])
        wanted = torch.tensor([intents.index(sample.intent or "") for sample in samples.values()])
        weights = torch.tensor([1 / (counts[name] or 1) for name in intents])
        pull = torch.full(vectors.shape[1:], _PULL * 15 / len(intents))
        pull[encoder.TOPIC_WIDTH :] *= _PULL_ON_REQUEST
        matrix = minimise(
            lambda m: functional.cross_entropy(vectors @ m.T, wanted, weights) + (pull * m.square()).sum(),
            torch.zeros_like(self.network.by_vector.weight),
        )
        self.network.by_vector.weight.copy_(matrix)
        self.network.by_vector.bias.zero_()

    def batches(self, samples: Sequence[Sample], rng: Random) -> list[list[Sample]]:
        self._lexicon.new_epoch(rng)
        self._seen += samples[: _REMEMBERED - len(self._seen)]
        again = rng.sample(self._seen, min(self._replays * len(samples), len(self._seen)))
        return super().batches([*samples, *again], rng)

    def loss(self, batch: Sequence[Sample]) -> Tensor:
        _, tags, intents = targets(self.setup.labels, batch)
        states = torch.stack([self._encode(sample.tokens)[0] for sample in batch]).float()
        with mixed_precision():
            words = self.network.words(self._lexicon.noisy(batch), states)
            loss = cross_entropy(
                self.network.intent_scores(words), 0.95 * intents + 0.05 * intents.mean(1, True)
            )
            if self.setup.labels.concepts:
                given = intents.argmax(dim=1)
                tags *= self.network.foreign[given][:, None] == 0  # a teacher's may be foreign to the intent
                loss += cross_entropy(self.network.tag_scores(words, given), tags)
        return loss / self.options.batch_size

    def _inputs(self, sentence: Sentence) -> dict[str, Tensor]:
        states, vector = self._encode(sentence.tokens)
        features = torch.from_numpy(self._lexicon.whole.encode([sentence]))
        return {"features": features, "states": states[None].float(), "vector": vector[None]}

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        outputs = (self.network(**self._inputs(sentence)) for sentence in sentences)
        decoder = Decoder(self.setup.labels)
        return [ranked(decoder, tags.numpy(), intents.numpy()) for tags, intents in outputs]

    def save(self, folder: Path) -> dict[str, Any]:
        network = deepcopy(self.network)
        assert isinstance(network.embed, SummedEmbedding)
        network.embed = ByteBag(network.embed.weight.data)
        inputs = self._inputs(Sentence(["a", "b", "c"]))
        (folder / NETWORK).write_bytes(to_onnx(network, inputs, ("tags", "intents")))
        write_json(folder / LEXICON, self._lexicon.whole.to_dict())
        for name in encoder.FILES:
            (folder / name).write_bytes((pack_folder(self.setup.language) / name).read_bytes())
        return {"network": {"naming": sorted(naming_intents(self.setup))}}
