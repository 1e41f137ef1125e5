"""What the published systems are shown while they train."""

import zlib
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch

from recipes.ablations import Ladder, tagger_table
from recipes.study import Study
from slu_stream.taggers.features.categories import Gazetteer
from slu_stream.taggers.features.lexical import MARKS, WORD, Lexicon, Sentence
from slu_stream.taggers.paper import Features
from slu_stream.training.papers.common import AS_WRITTEN
from slu_stream.training.papers.detector import CrossFitted
from slu_stream.training.papers.layers import Dropout, coarsen
from slu_stream.training.preparation import TrainingJob, prepare
from slu_stream.training.samples import Sample
from slu_stream.training.trainer import apply_settings, system_class, train_system

SMALL = {**AS_WRITTEN, "embedding": 16, "hidden": 16}


def untrained(corpus, parser=None, **settings):
    kind = system_class("attention")
    options = apply_settings(kind.defaults, {**SMALL, **settings})
    torch.manual_seed(0)
    return kind(options, prepare(TrainingJob(corpus, "en", "attention", parser=parser), options).setup)


def test_no_sentence_is_scored_by_a_detector_that_learned_from_it():
    """Every other made-up word is wrong, which only a detector that has seen the word can know."""
    torch.manual_seed(0)
    marked = [Sample([f"w{n}"] * 3, (), None, errors=[n % 2 == 0] * 3) for n in range(100)]
    known = Features(Lexicon("en", [f"word w{n}" for n in range(100)], (), Gazetteer({})), (), None)
    detectors = CrossFitted(marked * 8, marked, known)
    features = torch.from_numpy(known.encode([sample.sentence for sample in marked]))
    wrong = torch.tensor([sample.errors for sample in marked])
    assert ((detectors.kept(features) > 0) == wrong).float().mean() > 0.95
    assert ((detectors.errors(marked, features) > 0.5) == wrong).float().mean() < 0.7


def test_the_detector_has_no_dropout_while_the_tagger_trains(corpus):
    system = untrained(corpus, asr_errors=1).train()
    batch = system.setup.train[:8]
    first, second = (system.inputs(batch)[1] for _ in range(2))
    assert first.any() and torch.equal(first, second)


def test_a_word_and_its_lemma_are_hidden_together(corpus, parser):
    system = untrained(corpus, str(parser), syntax=True)
    features = system.inputs(system.setup.train)[0]
    hidden = features[..., WORD] == 0
    assert hidden.any() and not features[..., -4][hidden].any() and features[..., -4][~hidden].any()


def test_a_value_that_train_alone_lists_is_often_unlisted_in_training(corpus):
    first, *rest = corpus.train
    rare = replace(first, words=(*first.words[:-1], replace(first.words[-1], word="tulsa")))
    system, rng, listed = untrained(replace(corpus, train=[rare, *rest])), Random(0), []
    for _ in range(40):
        system.batches([], rng)
        listed.append(system.inputs(system.setup.train[:1])[0][0, [3, 5], -1 - MARKS] != 0)
    common, once = torch.stack(listed).float().mean(0)
    assert 0 < once < 0.4 < 0.8 < common


@pytest.mark.parametrize(("arch", "sizes"), [("attention", SMALL), ("recnn", {**AS_WRITTEN, "word_size": 8})])
def test_a_teachers_labels_are_learned(arch, sizes, corpus, parser):
    tags, intents = np.full((2, 5), 0.02), np.array([0.9, 0.1])
    tags[0, 0] = tags[1, 1] = 0.92  # O, then B-goal
    taught = [Sample(["visit", "oslo"], (), None, teacher=(tags, intents))] * 40
    settings = {**sizes, "epochs": 3, "batch_size": 10, "learning_rate": 0.02}
    job = TrainingJob(corpus, "en", arch, settings=settings, taught=taught, parser=str(parser))
    system = train_system(job, system_class(arch))[0]
    with torch.no_grad():
        [reading] = system.read([Sentence(["visit", "oslo"])])
        assert system.loss(taught[:1]) < 1  # nothing is owed for the tags that cannot follow O
    assert (reading.intent, [mention[:3] for mention in reading.mentions]) == ("airfare", [("goal", 1, 2)])


def test_dropout_hides_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    units = Dropout(0.3)(ones := torch.ones(99, 333))
    assert ((units == 0).float().mean(), units.mean()) == pytest.approx((0.3, 1), abs=0.015)
    assert Dropout(0.3).eval()(ones) is ones


def test_coarse_weights_are_close_and_pack_small():
    torch.manual_seed(0)
    weights = torch.randn(100, 100) * torch.arange(100)[:, None]
    coarsen([coarse := weights.clone()])
    assert ((coarse - weights).abs().amax(1) <= weights.abs().amax(1) / 127).all()
    assert len(zlib.compress(coarse.numpy().tobytes())) < 0.45 * weights.nbytes


def test_the_ladder_resumes_but_not_from_other_settings(corpus, tmp_path, monkeypatch, capsys):
    ladder = Ladder(Study(replace(corpus, test=corpus.dev), "en", tmp_path), None, 1, ["forward", "asr"])
    written = []
    for epochs in (1, 1, 2):
        monkeypatch.setattr("recipes.ablations._EPOCHS", epochs)
        tagger_table(ladder)
        written.append({path: path.stat().st_mtime_ns for path in tmp_path.rglob("manifest.json")})
    assert written[0] == written[1] and list(map(len, written)) == [1, 1, 2]
    assert capsys.readouterr().out.count("| Forward | manual |") == 3
