from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import slu_stream
from slu_stream.bundle import Bundle, Manifest, write_manifest
from slu_stream.corpus import Corpus, Example
from slu_stream.domain import read_domain
from slu_stream.errors import SluError
from slu_stream.frames import Hypothesis
from slu_stream.labels import Span
from slu_stream.taggers.compact import CompactTagger
from slu_stream.training.asr_errors import SimulatedRecogniser
from slu_stream.training.compact import CompactSystem
from slu_stream.training.compact_network import crf_loss
from slu_stream.training.fitting import fit_logistic
from slu_stream.training.pairing import paired
from slu_stream.training.preparation import TrainingJob, hold_out, prepare
from slu_stream.training.samples import Sample
from slu_stream.training.trainer import train, train_system

QUICK = {"epochs": 3, "epoch_size": 700, "width": 32, "hidden": 32, "learning_rate": 0.01}
CITIES = ["boston", "denver", "new york", "dallas", "salt lake city"]


def example(id, text, city, intent):
    before = len(text.split())
    words = Hypothesis.from_text(f"{text} {city} at 230").words
    return Example(
        str(id),
        words,
        (Span("city", before, len(words) - 2), Span("time", len(words) - 1, len(words))),
        intent,
    )


STARTS = [
    ("fly me to", "flight"),
    ("a flight to", "flight"),
    ("the weather in", "weather"),
    ("is it hot in", "weather"),
]
CORPUS = Corpus(
    [example(id, text, city, intent) for id, ((text, intent), city) in enumerate(product(STARTS, CITIES))]
)


def test_the_export_agrees_with_torch(tmp_path):
    system, (_, augmenter, _), _ = train_system(TrainingJob(CORPUS, settings=QUICK), CompactSystem)
    write_manifest(tmp_path, Manifest("compact", "en", system.setup.labels, {}, **system.save(tmp_path)))
    sentences = [sample.sentence for sample in augmenter.draw(Random(1))[:200]]
    with torch.no_grad():
        wanted = system.read(sentences)
    exported = CompactTagger(Bundle(tmp_path)).read(sentences)
    same = [
        [m[:3] for m in a.mentions] == [m[:3] for m in b.mentions]
        for a, b in zip(wanted, exported, strict=True)
    ]
    assert sum(same) >= 198  # the embeddings are rounded to bytes
    for field in ("intent_probability", "in_domain"):
        assert [getattr(r, field) for r in exported] == pytest.approx(
            [getattr(r, field) for r in wanted], abs=0.03
        )


def test_a_seed_fixes_the_bundle(tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train(
            TrainingJob(CORPUS, seed=seed, settings={**QUICK, "epochs": 1, "negatives": 0}), tmp_path / name
        )
    a, b, c = ((tmp_path / name / "network.onnx").read_bytes() for name in "abc")
    assert a == b != c


def test_a_corpus_with_values_and_no_intents(tmp_path, run):
    turns = [
        "je\tcommande-B\tréservation\nveux\tcommande-I\tréservation\nréserver\tcommande-I\tréservation\n"
        f"à\tville-B\t{city}\n{city}\tville-I\t{city}\n"
        for city in ("Paris", "Lyon", "Nice")
    ]
    (tmp_path / "train.txt").write_text("\n".join(turns * 4), "utf-8")
    settings = [part for name, value in QUICK.items() for part in ("--set", f"{name}={value}")]
    done = run("train", tmp_path / "train.txt", "-o", tmp_path / "out", "--language", "fr", *settings)
    assert done.returncode == 0, done.stderr
    frame = slu_stream.load(tmp_path / "out").understand("Je veux réserver à Lyon")
    assert frame.intent is None
    assert [(c.name, c.value) for c in frame.concepts] == [("commande", "réservation"), ("ville", "Lyon")]


def test_training_never_overwrites_a_folder_that_is_no_bundle(tmp_path):
    (tmp_path / "manifest.json").write_text("{}")
    with pytest.raises(SluError, match="not a bundle"):
        train(TrainingJob(CORPUS), tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["manifest.json"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"arch": "bert"}, "choose from compact"),
        ({"language": "de"}, "choose from en, fr"),
        ({"settings": {"epoch": 1}}, "try epochs"),
        ({"settings": {"epochs": "many"}}, "must be int"),
        ({"settings": {"epochs": 0}}, "at least 1"),
        ({"settings": {"dropout": 2}}, "below 1"),
        ({"corpus": Corpus([])}, "nothing to learn"),
        ({"asr_train": [Hypothesis((), "99")]}, "id '99'"),
    ],
)
def test_a_bad_job_gets_one_line(tmp_path, changes, message):
    with pytest.raises(SluError, match=message):
        train(replace(TrainingJob(CORPUS), **changes), tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_the_held_out_set_leaves_every_label_in_train():
    rare = [example(100 + n, "go to", "boston", f"rare-{n}") for n in range(30)]
    kept, dev = hold_out([*CORPUS.train, *rare])
    assert len(dev) == 5 and {e.intent for e in dev} <= {"flight", "weather"} and len(kept) == 45


def test_augmented_sentences_keep_sound_spans():
    options = replace(
        CompactSystem.defaults, epoch_size=1500, swap=0.7, talk=1, asr_errors=0.5, prefixes=0.2, negatives=0.4
    )
    corpus = read_domain(Path(__file__).parents[2] / "examples" / "hotel-en.yaml", size=500)
    for sample in prepare(TrainingJob(corpus), options).setup.drawn:
        edges = [0, *(edge for span in sample.spans for edge in (span.start, span.end)), len(sample.tokens)]
        assert (
            sample.tokens and edges == sorted(edges) and all(span.start < span.end for span in sample.spans)
        )
        assert sample.confidences is None or len(sample.confidences) == len(sample.tokens)


def test_simulated_errors_repeat_real_confusions():
    said = Sample(["to", "dallas"], [Span("city", 1, 2)], None)
    heard = Sample(["to", "call", "us"], [], None, [1.0, 0.4, 0.5])
    recogniser, rng = SimulatedRecogniser("en", [said], [(said, heard)] * 20), Random(0)
    copies = [s for _ in range(50) if (s := recogniser.hear(said, rng)).tokens == heard.tokens]
    assert len(copies) > 5
    assert all(copy.spans == [Span("city", 1, 3)] and copy.errors == [False, True, True] for copy in copies)


@given(st.integers(0, 1000))
def test_the_crf_gives_a_distribution_over_paths(seed):
    generator = torch.Generator().manual_seed(seed)
    paths = torch.tensor(list(product(range(3), repeat=3)))
    scores = torch.randn(1, 3, 3, generator=generator).expand(len(paths), -1, -1)
    assert crf_loss(scores, paths, torch.randn(3, 3, generator=generator)).neg().exp().sum() == pytest.approx(
        1, abs=1e-4
    )


def test_calibration_recovers_the_true_odds():
    rng = np.random.default_rng(0)
    evidence = np.c_[np.ones(5000), rng.normal(0, 3, 5000)]
    right = rng.random(5000) < 1 / (1 + np.exp(-evidence @ [-1, 0.5]))
    rows = [([*row, 0], outcome, 1) for row, outcome in zip(evidence.tolist(), right.tolist(), strict=True)]
    assert fit_logistic(rows, [0, 1, 0.3], 2) == pytest.approx([-1, 0.5, 0.3], abs=0.1)


def test_a_pair_of_requests_keeps_both_ones_concepts_and_marks_the_seam():
    first = Sample("fly to oslo".split(), [Span("city", 2, 3)], "flight", [1.0, 0.5, 0.25])
    others = [replace(first, in_domain=False), replace(first, teacher=())]
    pairs = paired([first, *others], 30, "en", Random(0))
    assert len(pairs) == 30 and {len(pair.tokens) > 6 for pair in pairs} == {True, False}
    for pair in pairs:
        assert list(map(pair.phrase, pair.spans)) == ["oslo", "oslo"] and pair.spans[1].end == len(
            pair.tokens
        )
        assert (pair.seam, pair.intent, len(pair.confidences)) == (3, None, len(pair.tokens))
