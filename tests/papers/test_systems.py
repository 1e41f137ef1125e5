"""Each published architecture, through the one trainer, into a bundle and back out."""

import json
import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import soundfile
import torch

import slu_stream
from slu_stream.bundle import Bundle, Manifest, write_manifest
from slu_stream.errors import SluError
from slu_stream.frames import Hypothesis, Word
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.loading import load_tagger
from slu_stream.taggers.syntax.conllu import write_conllu
from slu_stream.training.papers.common import AS_WRITTEN
from slu_stream.training.preparation import TrainingJob
from slu_stream.training.trainer import system_class, train, train_system

QUICK = {**AS_WRITTEN, "epochs": 4, "epoch_size": 200, "batch_size": 10}
TAGGER = {
    **QUICK,
    "embedding": 16,
    "hidden": 16,
    "dropout": 0,
    "feature_dropout": 0.05,
    "learning_rate": 0.02,
}
RECNN = {**QUICK, "word_size": 8, "learning_rate": 0.02}
VARIED = {"negatives": 0.1, "asr_errors": 0.1, "epochs": 6}  # which adds rejection and the detector
REQUEST = "check fares to miami from boston"


def job(corpus, arch, parser=None, **settings):
    settings = {**(RECNN if arch == "recnn" else TAGGER), **settings}
    return TrainingJob(corpus, "en", arch, settings=settings, parser=parser and str(parser))


def meaning(frame):
    return frame.intent and frame.intent.name, [(concept.name, concept.value) for concept in frame.concepts]


MEANING = ("airfare", [("goal", "miami"), ("origin", "boston")])


def fitted(job, folder):
    """The system in torch, and the tagger that is loaded from what it saves."""
    system = train_system(job, system_class(job.arch))[0].eval()
    setup = system.setup
    write_manifest(folder, Manifest(job.arch, "en", setup.labels, setup.slots, **system.save(folder)))
    return system, load_tagger(Bundle(folder))


def misheard(examples):
    """Transcripts in which "to" is sometimes heard as "two", and a low confidence is right half the time."""
    rng = Random(1)
    for example in examples:
        words = [Word("two" if w.word == "to" and rng.random() < 0.5 else w.word) for w in example.words]
        doubted = [word.word == "two" or rng.random() < 0.09 for word in words]
        yield Hypothesis(
            tuple(
                replace(word, confidence=0.4 if low else 1.0)
                for word, low in zip(words, doubted, strict=True)
            ),
            example.id,
        )


@pytest.mark.parametrize("arch", ["forward", "backward", "bidirectional", "attention", "recnn"])
def test_the_saved_tagger_agrees_with_torch_at_any_length(arch, corpus, parser, tmp_path):
    system, tagger = fitted(
        job(corpus, arch, parser, **(VARIED if arch in ("attention", "recnn") else {})), tmp_path
    )
    rng, words = Random(0), [*REQUEST.split(), "zebra"]
    sentences = [Sentence(rng.choices(words, k=n), [rng.random()] * n) for n in (1, 1, 2, 6, 6, 6, 40)]
    with torch.no_grad():
        wanted = system.read(sentences)
    for found, reading in zip(tagger.read(sentences), wanted, strict=True):
        assert [mention[:3] for mention in found.mentions] == [mention[:3] for mention in reading.mentions]
        assert found.intent == reading.intent
        assert found[2:5] == pytest.approx(reading[2:5], abs=1e-4)
    [reading] = tagger.read([Sentence(REQUEST.split())])
    assert reading.intent == "airfare"
    assert [mention[1:3] for mention in reading.mentions] == [(3, 4), (5, 6)]


@pytest.mark.parametrize(("arch", "blind_to"), [("forward", -1), ("backward", 0)])
def test_a_one_way_network_sees_one_side(arch, blind_to, corpus, tmp_path):
    system, _ = fitted(job(corpus, arch, epochs=1), tmp_path)
    changed = REQUEST.split()
    changed[blind_to] = "dallas"
    tags = system.whole(
        torch.from_numpy(system.features.encode([Sentence(REQUEST.split()), Sentence(changed)]))
    )[0]
    same = [torch.equal(first, second) for first, second in zip(*tags, strict=True)]
    assert same == [index != blind_to % 6 for index in range(6)]


def test_the_bidirectional_network_joins_two_trained_ones(corpus):
    stages = []
    system = train_system(
        job(corpus, "bidirectional", epochs=1),
        system_class("bidirectional"),
        lambda label, _: stages.append(label),
    )[0]
    assert [label for label in dict.fromkeys(stages) if "," not in label][1:] == [
        "forward",
        "backward",
        "joined",
    ]
    assert [encoder.backward for encoder in system.whole.tagger.encoders] == [False, True]


GROUPS = {
    "categories": {"listed", "general"},
    "syntax": {"lemma", "pos", "governor", "relation"},
    "morphology": {"first", "last", "capital"},
    "confidence": {"confidence"},
}


@pytest.mark.parametrize("group", GROUPS)
def test_each_feature_group_is_switched_alone(group, corpus, parser):
    def capitalised(example):
        return replace(example, words=(Word(example.words[0].word.title()), *example.words[1:]))

    corpus = replace(corpus, train=list(map(capitalised, corpus.train)))
    switches = {name: name == group for name in GROUPS}
    system = train_system(
        job(corpus, "forward", parser, epochs=1, epoch_size=9, asr_errors=1, **switches),
        system_class("forward"),
    )[0]
    features = system.features
    names = ["", *features.lexicon.features, *features.extras]
    numbers = features.encode([Sentence(REQUEST.split(), [0.5] * 6, [True] + [False] * 5)])
    assert {names[number].split()[0] for number in np.unique(numbers) if number} == {"word", *GROUPS[group]}


def test_the_detector_learns_which_doubted_words_are_wrong(corpus, tmp_path):
    heard = {"asr_train": list(misheard([*corpus.train] * 4)), "asr_dev": list(misheard([*corpus.dev] * 4))}
    _, tagger = fitted(replace(job(corpus, "attention", epochs=1), **heard), tmp_path)
    tokens, confidences = REQUEST.replace(" to ", " two ").split(), [1, 1, 0.4, 1, 1, 0.4]
    [chances] = tagger.word_errors([Sentence(tokens, confidences)])
    assert [chance > 0.5 for chance in chances] == [False, False, True, False, False, False]


def test_without_transcripts_there_is_no_detector_and_confidences_change_nothing(corpus, tmp_path):
    _, tagger = fitted(job(corpus, "forward", epochs=1), tmp_path)
    assert tagger.word_errors([Sentence(["fares"])]) is None
    assert tagger.read([Sentence(["fares"], [0.3])]) == tagger.read([Sentence(["fares"])])


@pytest.fixture(scope="module")
def attention(corpus, tmp_path_factory):
    train(job(corpus, "attention"), folder := tmp_path_factory.mktemp("attention"))
    return folder


@pytest.fixture(scope="module")
def recnn(corpus, parser, tmp_path_factory):
    train(job(corpus, "recnn", parser), folder := tmp_path_factory.mktemp("recnn"))
    return folder


def test_the_attention_tagger_needs_neither_torch_nor_stanza(attention):
    script = (
        "import sys; sys.modules.update(torch=None, stanza=None, kenlm=None); import slu_stream; "
        f"print(slu_stream.load(sys.argv[1]).understand({REQUEST!r}).concepts[0].name)"
    )
    done = subprocess.run([sys.executable, "-c", script, attention], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("goal\n", "")


def test_a_recnn_frame_has_the_intents_domain_and_its_bundle_no_pickle(recnn):
    frame = slu_stream.load(recnn).understand("Check fares to Miami, from Boston.")
    assert (meaning(frame), frame.intent.domain) == (MEANING, "airfares")
    assert {path.suffix for path in recnn.iterdir()} == {".json", ".gz", ".npz", ".arpa"}


def test_the_recnn_follows_speech_as_it_comes(recnn, speech, asr_model):
    listener = slu_stream.load(recnn, asr_model=asr_model).listen()
    events = listener.feed(speech(0.3, REQUEST, 1.0).tobytes()) + listener.flush()
    assert any(event.type == "partial" for event in events)
    assert meaning([event for event in events if event.type == "final"][-1]) == MEANING


def test_listen(attention, run, speech, asr_model, tmp_path):
    soundfile.write(tmp_path / "call.wav", speech(0.3, REQUEST, 1.0), 16000)
    done = run("listen", tmp_path / "call.wav", "-m", attention, "--asr-model", asr_model)
    [frame] = map(json.loads, done.stdout.splitlines())
    assert (frame["intent"]["name"], [(c["name"], c["value"]) for c in frame["concepts"]]) == MEANING


def test_attention_is_shared_out_over_the_words_for_each_tag(attention):
    model = slu_stream.load(attention)
    tokens, tags, weights = model.explain(Hypothesis.from_text(REQUEST)).workings
    assert (list(tokens), tags) == (REQUEST.split(), ["O", "O", "O", "B-goal", "O", "B-origin"])
    assert np.shape(weights) == (6, 6) and np.sum(weights, 1) == pytest.approx(np.ones(6), abs=1e-5)
    assert model.explain(Hypothesis.from_text(f"{REQUEST} " * 11)).workings is None


def test_the_tree_holds_the_frames_intent_and_tags(recnn):
    explanation = slu_stream.load(recnn).explain(Hypothesis.from_text(REQUEST))

    def nodes(node):
        return [node, *(below for child in node.children for below in nodes(child))]

    root, *rest = nodes(explanation.workings)
    assert root[:3] == ("ROOT", REQUEST, "airfare")
    assert [root.probability, rest[0].probability] == pytest.approx([explanation.intents[0].probability] * 2)
    assert [intent.name for intent in explanation.intents] == ["airfare", "flight"]
    assert ("PP", "to miami") in [node[:2] for node in rest]
    leaves = [(node.text, node.predicts) for node in rest if not node.children]
    assert leaves == list(zip(REQUEST.split(), ["O", "O", "O", "B-goal", "O", "B-origin"], strict=True))


def test_a_bundle_refuses_another_source_of_trees(recnn, treebank, tmp_path, monkeypatch):
    write_conllu(tmp_path / "bank.conllu", treebank)
    monkeypatch.setenv("SLU_STREAM_PARSER", str(tmp_path / "bank.conllu"))
    with pytest.raises(SluError, match=r"trained with Stanza dependency models .* gives files of CoNLL-U"):
        slu_stream.load(recnn)


@pytest.mark.parametrize(("arch", "settings"), [("recnn", {}), ("attention", {"syntax": True})])
def test_parses_from_a_file_turn_augmentation_off(arch, settings, corpus, treebank, tmp_path):
    write_conllu(tmp_path / "bank.conllu", treebank)
    train(
        job(corpus, arch, tmp_path / "bank.conllu", asr_errors=0.5, talk=0.5, epochs=8, **settings),
        tmp_path / "bundle",
    )
    assert meaning(slu_stream.load(tmp_path / "bundle").understand(REQUEST)) == MEANING


@pytest.mark.parametrize(("task", "wanted"), [("intent", ("airfare", [])), ("slots", (None, MEANING[1]))])
def test_a_single_task_leaves_the_other_empty(task, wanted, corpus, parser, tmp_path):
    train(job(corpus, "recnn", parser, task=task, tying="pair", rank=2, viterbi=False), tmp_path)
    assert meaning(slu_stream.load(tmp_path).understand(REQUEST)) == wanted


@pytest.mark.parametrize("arch", ["attention", "recnn"])
def test_a_corpus_without_intents(arch, corpus, parser, tmp_path):
    bare = replace(corpus, train=[replace(e, intent=None) for e in corpus.train], dev=())
    train(job(bare, arch, parser), tmp_path)
    assert meaning(slu_stream.load(tmp_path).understand(REQUEST)) == (None, MEANING[1])


@pytest.mark.parametrize("setting", [{"tying": "none"}, {"task": "both"}, {"trees": "oak"}, {"dropout": 1}])
def test_a_bad_setting_is_named(setting, corpus, parser, tmp_path):
    with pytest.raises(SluError, match=next(iter(setting))):
        train(job(corpus, "recnn", parser, **setting), tmp_path)
