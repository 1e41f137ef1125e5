"""Trains a language's encoder, in models/languages, from a pretrained MiniLM and recipes/sentences.

    python -m recipes.encoder en --data DIR

Sentences that a benchmark in DIR or in benchmarks/ holds are left out. MASSIVE's train split keeps the
encoder near to what it knew, and its slots teach where values start and end. Its intents are not used.
"""

import math
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean

import torch
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import quantize_dynamic
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from recipes import massive
from recipes.common import WORK, Data, Work, run
from recipes.encoder_network import WIDTH, Comparer, EncoderNetwork, Encodings
from recipes.held_out import benchmark_sentences
from recipes.requests import KINDS, Group, Lesson, Lessons, Said, read_groups
from slu_stream.bundle import pack_folder, write_json
from slu_stream.commands.messages import say
from slu_stream.encoder import ACTS, COMPARER, ENCODER, PIECES, WINDOW, Pieces
from slu_stream.training.export import to_onnx
from slu_stream.training.fitting import minimise
from slu_stream.training.inventory import labels_of
from slu_stream.training.language import ASIDES, load_pack
from slu_stream.training.samples import spoken_samples
from slu_stream.understanding.acts import SCREEN, grams


@dataclass(frozen=True)
class Base:
    name: str
    revision: str
    layers: int  # that are kept
    steps: int
    everyday: int  # MASSIVE sentences and other anchors in a step
    slots: float  # the weight of tagging MASSIVE's slots
    specials: tuple[str, str, str]  # the start, the end and an unknown piece
    helped_by: str | None = None  # a language whose sentences it learns from as well


BASES = {
    "en": Base(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        layers=6,
        steps=3600,
        everyday=20,
        slots=0.4,
        specials=("[CLS]", "[SEP]", "[UNK]"),
    ),
    "fr": Base(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        layers=9,
        steps=3000,
        everyday=16,
        slots=0,
        specials=("<s>", "</s>", "<unk>"),
        helped_by="en",
    ),
}
_GROUPS = 4  # in a step
_RATE, _HEAD_RATE, _LAYER_DECAY = 2e-4, 1.5e-3, 0.75
_SCREEN_GRAMS = 6000
_DEV_SHARE = 0.03
_MOST_PIECES, _SHORT_PIECES = 17_000, 3000  # of a multilingual vocabulary


def vocabulary(base: Base) -> dict[str, int]:
    """The pieces in Latin letters, commonest first, with ▁ before those that start a word."""
    numbers = Tokenizer.from_file(hf_hub_download(base.name, "tokenizer.json", revision=base.revision))
    pieces = dict(sorted(numbers.get_vocab().items(), key=lambda item: item[1]))
    found = {special: pieces[special] for special in base.specials}
    if "##s" in pieces:
        pieces = {(p[2:] if p[:2] == "##" else "▁" + p): number for p, number in pieces.items()}
    else:
        pieces["▁'"] = pieces["'"]
    return found | {p: n for p, n in pieces.items() if re.fullmatch("▁'|▁?[a-zàâçéèêëîïôùû]+|▁", p)}


def needed(pieces: dict[str, int], texts: Sequence[str], lang: str) -> tuple[list[str], int]:
    """The pieces that training needs, and how many of them, from the first, the language itself does."""
    names = list(pieces)
    if len(names) < 2 * _MOST_PIECES:
        return names, len(names)
    splitter = Pieces(names)
    kept = dict.fromkeys(names[:3] + [name for name in names if len(name) <= 3][:_SHORT_PIECES])
    kept |= dict.fromkeys(name for name in names if len(name.lstrip("▁")) == 1)
    own = [
        word
        for group in read_groups(lang)
        for line in group.lines.values()
        for word in " ".join(line).split()
    ]
    for word in dict.fromkeys([*own, *load_pack(lang).words]):
        if len(kept) < _MOST_PIECES:
            kept |= dict.fromkeys(names[number] for number in splitter.of([word])[0])
    size = len(kept)
    for word in sorted({word for text in texts for word in text.split()}):
        kept |= dict.fromkeys(names[number] for number in splitter.of([word])[0])
    return list(kept), size


class Student(torch.nn.Module):
    def __init__(self, network: EncoderNetwork, pieces: Pieces, tags: int, slots: float = 0) -> None:
        super().__init__()
        self.network, self.comparer, self._pieces = network, Comparer(), pieces
        self._slots = slots
        self.tagger = torch.nn.Linear(2 * WIDTH, tags)  # only so that the states come to show values

    def encode(self, texts: Sequence[str]) -> Encodings:
        return self.network.packed([self._pieces.of(text.split()[:WINDOW])[0] for text in texts])

    def compare(self, found: Encodings, pairs: Tensor) -> Tensor:
        """The log odds of each pair. Short pairs go apart from long ones, to spare padding."""
        projected, lengths = self.comparer.project(found.states), (found.pieces >= 0).sum(dim=1)
        order = lengths[pairs].amax(dim=1).argsort()
        odds = []
        for part in pairs[order].chunk(3):
            sides = [(side, int(lengths[side].max())) for side in part.unbind(1)]
            inputs = [x[:, :n].index_select(0, side) for side, n in sides for x in (found.pieces, projected)]
            odds.append(self.comparer.projected(*inputs)[0])
        return torch.cat(odds)[order.argsort()]

    def _tag_loss(self, found: Encodings, sentences: Sequence[Said]) -> Tensor:
        wanted = torch.full(found.pieces.shape, -100)
        for row, said in enumerate(sentences):
            edges = self._pieces.of(said.text.split()[:WINDOW])[1]
            for tag, start, end in zip(said.tags, edges, edges[1:], strict=False):
                wanted[row, start:end] = tag
        tagged = wanted >= 0
        return functional.cross_entropy(self.tagger(found.states[tagged].float()), wanted[tagged])

    def loss(
        self, lessons: Sequence[Lesson], everyday: Sequence[Said], topics: Tensor, rng: Random
    ) -> Tensor:
        """`topics` are the pretrained encoder's vectors of the first `everyday` sentences."""
        sentences, pairs, starts = list(everyday), [], []
        for lesson in lessons:
            starts.append(start := len(sentences))
            sentences += lesson.sentences
            pairs += [(start + one, start + other, same) for one, other, same in lesson.pairs]
        wordings = [said.text for said in sentences]
        for index, (lesson, start) in enumerate(zip(lessons, starts, strict=True)):
            for other, neighbour in zip(lessons, starts, strict=True):
                if other.group in lesson.group.siblings:
                    pairs += [(start + at, neighbour, False) for at in rng.choices(lesson.right, k=4)]
                    pairs.append(
                        (start + rng.choice(lesson.right), neighbour + rng.choice(other.right), False)
                    )
            if wordings[start] != wordings[neighbour := starts[index - 1]]:
                pairs += [(start + rng.choice(lesson.right), neighbour, False)]
            pairs.append((rng.randrange(len(everyday)), start, False))
        table = torch.tensor(pairs)
        with torch.autocast("cpu"):
            found = self.encode(wordings)
            odds = self.compare(found, table[:, :2])
        same = table[:, 2].float()
        loss = functional.binary_cross_entropy_with_logits(odds, 0.01 + 0.98 * same)
        allowed = torch.tensor([[act in said.acts for act in ACTS] for said in sentences])
        acts = found.acts.log_softmax(dim=1)
        loss += -0.5 * (acts.masked_fill(~allowed, -1e4).logsumexp(dim=1).mean() + 0.02 * acts.mean())
        loss += 4 * (1 - (found.topic[: len(topics)] * topics).sum(dim=1)).mean()
        return (
            loss
            + self._slots * self._tag_loss(found, everyday)
            + 0.3 * _contrast(found.request, lessons, starts)
        )


def _contrast(vectors: Tensor, lessons: Sequence[Lesson], starts: Sequence[int]) -> Tensor:
    """Sentences of one request are to be nearer to each other than to other requests and to questions."""
    owners = torch.full((len(vectors),), -1)
    counts = torch.ones(len(vectors), dtype=torch.bool)
    for number, (lesson, start) in enumerate(zip(lessons, starts, strict=True)):
        for at, said in enumerate(lesson.sentences):
            counts[start + at] = at in lesson.right or said.kind in ("other", "away", "question")
            owners[start + at] = number if at in lesson.right else -1
    vectors, owners = vectors[counts], owners[counts]
    scores, together = 12 * vectors[owners >= 0] @ vectors.T, owners[owners >= 0, None] == owners
    apart = scores.masked_fill(together, -1e4).logsumexp(dim=1, keepdim=True)
    return functional.softplus(apart - scores)[together].mean()


def dev_report(student: Student, groups: Sequence[Group]) -> str:
    """For each kind, the share of unseen groups' sentences that pass for their group's request."""
    passed = defaultdict(list)
    for group in groups:
        said = [(kind, text) for kind, texts in group.lines.items() for text in texts]
        said += [("sibling", other.lines["same"][0]) for other in group.siblings]
        plain = range(len(group.lines["plain"]))
        pairs = torch.tensor([(at, to) for at in range(len(said)) for to in plain])
        with torch.no_grad(), torch.autocast("cpu"):
            odds = student.compare(student.encode([text for _, text in said]), pairs)
        for (kind, _), best in zip(said, odds.view(len(said), -1).amax(dim=1).tolist(), strict=True):
            passed[kind].append(best > 0)
    return ", ".join(f"{kind} {fmean(passed[kind]):.0%}" for kind in (*KINDS, "sibling") if passed[kind])


def _first_wording(group: Group) -> str:
    """The same for all the groups of a set."""
    return min(member.lines["plain"][0] for member in (group, *group.siblings))


def export(student: Student, names: Sequence[str], folder: Path) -> None:
    network = student.network.eval()
    network.table, network.steps = network.table[: len(names)], network.steps[: len(names)]
    pieces, states = torch.zeros(1, 5, dtype=torch.long), torch.zeros(1, 5, 2 * WIDTH)
    sides = {"sentence": 5, "reference": 4}
    pair = {
        f"{side}_{name}": example[:, :length]
        for side, length in sides.items()
        for name, example in (("pieces", pieces), ("states", states))
    }
    graphs = {
        ENCODER: to_onnx(network, {"pieces": pieces}, ("states", "vector", "acts")),
        COMPARER: to_onnx(student.comparer, pair, ("log_odds", "costs")),
    }
    with tempfile.TemporaryDirectory() as scratch:
        for name, graph in graphs.items():
            (whole := Path(scratch, name)).write_bytes(graph)
            # Seven bits, because processors without VNNI saturate on eight.
            options = {"per_channel": True, "reduce_range": True, "op_types_to_quantize": ["MatMul"]}
            quantize_dynamic(whole, folder / name, **options)
    (folder / PIECES).write_text("\n".join(names) + "\n", "utf-8")


def screen(student: Student, texts: Sequence[str]) -> dict[str, object]:
    """A linear model over words and pairs of them, which mimics the encoder's acts."""
    with torch.no_grad(), torch.autocast("cpu"):
        acts = torch.cat([student.eval().encode(texts[at : at + 96]).acts for at in range(0, len(texts), 96)])
    found = [grams(text.split()) for text in texts]
    common = [
        gram for gram, _ in Counter(gram for own in found for gram in set(own)).most_common(_SCREEN_GRAMS)
    ]
    rows = {gram: row for row, gram in enumerate(common, 1)}
    bags = [[0, *filter(None, map(rows.get, own))] for own in found]
    places = torch.tensor([(line, row) for line, bag in enumerate(bags) for row in bag]).T
    counts = torch.sparse_coo_tensor(places, torch.ones(places.shape[1])).coalesce()

    def loss(weights: Tensor) -> Tensor:
        scores = torch.sparse.mm(counts, weights)
        return (
            functional.cross_entropy(scores, acts.softmax(dim=1), reduction="sum")
            + weights.square().sum() / 4
        )

    weights = minimise(loss, torch.zeros(len(common) + 1, len(ACTS)))
    return {"grams": common, "weights": weights.double().round(decimals=2).tolist()}


def main(lang: str, data: Data = None, work: Work = WORK) -> None:
    steps = BASES[lang].steps
    base, rng, held_out = BASES[lang], Random(0), benchmark_sentences(data)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    courses, texts, dev = {}, {}, []
    for code in filter(None, (lang, base.helped_by)):
        groups = read_groups(code, held_out)
        unseen = [group for group in groups if Random(_first_wording(group)).random() < _DEV_SHARE]
        dev = dev or unseen
        courses[code] = Lessons([group for group in groups if group not in unseen], code)
        texts[code] = [text for group in groups for line in group.lines.values() for text in line]
    train = massive.corpus(lang, data).train
    labels, samples = labels_of(train), {" ".join(s.tokens): s for s in spoken_samples(train, lang)}
    everyday = sorted(samples.keys() - held_out)
    anchors = [
        Said(text, "same", ACTS[:3], labels.numbers(samples[text].spans, len(samples[text].tokens)))
        for text in everyday
    ]
    anchors += [Said(text, "same", ACTS) for text in rng.sample(texts[lang], min(6000, len(texts[lang])))]
    anchors += [Said(" ".join(rng.sample(load_pack(lang).words, 2)), "same", ACTS) for _ in range(3000)]
    pieces = vocabulary(base)
    names, size = needed(pieces, [text for listed in texts.values() for text in listed], lang)
    weights = load_file(hf_hub_download(base.name, "model.safetensors", revision=base.revision))
    rows, splitter = [pieces[name] for name in names], Pieces(names)
    depth = sum(name.endswith("intermediate.dense.bias") for name in weights)
    teacher = Student(EncoderNetwork(weights, rows, depth), splitter, 1).eval()
    with torch.no_grad(), torch.autocast("cpu"):
        batches = (anchors[at : at + 96] for at in range(0, len(anchors), 96))
        topics = torch.cat([teacher.encode([said.text for said in batch]).topic for batch in batches])
    student = Student(EncoderNetwork(weights, rows, base.layers), splitter, len(labels.tags), base.slots)
    network = student.network
    rates = [(layer, _RATE * _LAYER_DECAY**down) for down, layer in enumerate(reversed(network.layers))]
    rates += [(student.comparer, _HEAD_RATE), (student.tagger, _HEAD_RATE)]
    rates += [(head, _RATE if name == "topic" else _HEAD_RATE) for name, head in network.heads.items()]
    for frozen in (network.norm, *network.layers[: base.layers - 5]):
        frozen.requires_grad_(False)
    optimiser = torch.optim.AdamW([{"params": m.parameters(), "lr": r} for m, r in rates], fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda at: min((at + 1) / 100, 1 - at / steps))
    parts, checkpoint = (student, optimiser, schedule), work / f"encoder-{lang}.pt"
    work.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
    for step in range(schedule.last_epoch, steps):
        rng = Random(step)
        helped = base.helped_by and rng.random() < 0.6 * (1 - step / steps)
        course = courses[base.helped_by if helped else lang]
        groups = list(dict.fromkeys(course.neighbours(rng, _GROUPS - 1) + course.neighbours(rng, 2)))
        drawn = rng.sample(range(len(anchors)), base.everyday)
        extra = [anchors[at]._replace(tags=()) for at in rng.sample(range(len(everyday)), 3)]
        extra = [
            courses[lang].wrapped(said, rng.choice(("same", "later", "back", "two")), rng) for said in extra
        ]
        lessons = [course.lesson(group, rng) for group in groups]
        optimiser.zero_grad()
        student.train().loss(lessons, [anchors[at] for at in drawn] + extra, topics[drawn], rng).backward()
        torch.nn.utils.clip_grad_norm_(student.parameters(), 2.0, foreach=True)
        optimiser.step()
        schedule.step()
        if (step + 1) % math.ceil(steps / 10) == 0 or step + 1 == steps:
            say(f"step {step + 1}: {dev_report(student.eval(), dev)}")
            torch.save([part.state_dict() for part in parts], checkpoint)
    export(student, names[:size], pack_folder(lang))
    write_json(pack_folder(lang) / ASIDES, courses[lang].asides)
    taught = [
        said
        for _ in range(700)
        for g in courses[lang].neighbours(rng, 2)
        for said in courses[lang].lesson(g, rng).sentences
    ]
    kinds = ("same", "later", "back", "two")
    taught += [
        courses[lang].wrapped(said, rng.choice(kinds), rng)
        for said in rng.sample(anchors[: len(everyday)], 4000)
    ]
    write_json(pack_folder(lang) / SCREEN, screen(student, [said.text for said in taught] + everyday))


if __name__ == "__main__":
    run(main)
