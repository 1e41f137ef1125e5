import json
import unicodedata

import pytest

from slu_stream.errors import InputError
from slu_stream.formats import read_corpus, read_frames
from slu_stream.formats.corpora import read_split
from slu_stream.frames import Word
from slu_stream.labels import Span

MEDIA = """<?xml version="1.0" encoding="ISO-8859-1"?>
<corpus><dialogue id="7">
<turn id="7_1" speaker="compere"><semAnnotation withContext="false">
  <sem concept="null" specif="null"><transcription>bonjour</transcription></sem></semAnnotation></turn>
<turn id="7_2" speaker="spk">
  <semAnnotation withContext="true">
    <sem concept="objet" specif="null"><transcription>ailleurs</transcription></sem></semAnnotation>
  <semAnnotation withContext="false">
    <sem concept="command-tache" specif="null" value="réservation">
      <transcription>j'aimerais <Sync time="1.5"/> réserver</transcription></sem>
    <sem concept="null" specif="null"><transcription>euh</transcription></sem>
    <sem concept="nombre-chambre" specif="-reservation" value="2"><transcription>deux</transcription></sem>
    <sem concept="temps-date" specif="null"><transcription>aujourd'hui</transcription></sem>
  </semAnnotation></turn>
</dialogue></corpus>""".encode("latin-1")


def seq(write, folder, text="to new york\nhello\n", tags="O B-city I-city\nO\n", label="flight\ngreet\n"):
    for name, content in {"seq.in": text, "seq.out": tags, "label": label}.items():
        if content is not None:
            path = write(f"{folder}/{name}", content)
    return path.parent


def jsonl(*records):
    return "\n".join(map(json.dumps, records))


def test_a_folder_of_seq_splits(write, tmp_path):
    for split in ("train", "valid", "test"):
        seq(write, split, text=f"\ufeffto new york \r\n{split}\r\n\r\n")
    corpus = read_corpus(tmp_path)
    assert [split[1].text for split in (corpus.train, corpus.dev, corpus.test)] == ["train", "valid", "test"]
    first = corpus.train[0]
    assert (first.id, first.text, first.spans, first.intent) == (
        "1",
        "to new york",
        (Span("city", 1, 3),),
        "flight",
    )


def test_one_split_is_train_and_needs_no_intents(write):
    folder = seq(write, "test", label=None)
    corpus = read_corpus(folder)
    assert [example.intent for example in corpus.train] == [None, None] and not corpus.test
    assert read_corpus(folder / "seq.in") == corpus
    assert read_split(folder).test == read_split(folder, "test").test == corpus.train


def test_a_corpus_without_a_test_split_is_not_scored_on_train(write, tmp_path):
    seq(write, "train")
    with pytest.raises(InputError, match="has no test split; choose from train with --split"):
        read_split(tmp_path)
    assert len(read_split(tmp_path, "train").test) == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tags": "O B-city\nO\n"}, "seq.out:1: 2 tags for 3 words"),
        ({"tags": "O B-city I-city\ncity\n"}, "seq.out:2: 'city' is not a tag"),
        ({"label": "flight\n"}, "label: has 1 lines, but seq.in has 2"),
        ({"label": "\ngreet\n"}, "label:1: the intent is missing"),
        ({"tags": None}, "seq.out: No such file"),
        ({"text": b"to new york\nh\xe9llo"}, "seq.in:2: not UTF-8"),
    ],
)
def test_a_faulty_seq_split_is_refused(write, change, message):
    with pytest.raises(InputError, match=message):
        read_corpus(seq(write, "data", **change))


@pytest.mark.parametrize(
    "content",
    [
        "à O\nLa B-ville\nRochelle I-ville\n\n\noui B-reponse\n",
        "à\tnull\nLa\tville-B\nRochelle\tville-I\n \t\noui\treponse-B",
        "à\tO\nLa Rochelle\tB-ville\n\noui\tB-reponse\t\n",
        "-DOCSTART- O\n\nà ADP O\nLa DET B-ville\nRochelle PROPN E-ville\n\n# a remark\noui INTJ S-reponse\n",
    ],
)
def test_columns_in_each_spelling(write, content):
    examples = read_corpus(write("data.txt", content)).train
    assert [(e.id, e.text, e.spans) for e in examples] == [
        ("1", "à La Rochelle", (Span("ville", 1, 3),)),
        ("2", "oui", (Span("reponse", 0, 1),)),
    ]


def test_a_third_column_gives_values(write):
    content = (
        "# id = a\n# intent = book\n"
        "je commande-B réservation\nréserve commande-I _\n# null null\nune nombre-B 1\n"
    )
    [example] = read_corpus(write("data.txt", content)).train
    assert (example.id, example.intent, example.text) == ("a", "book", "je réserve # une")
    assert example.spans == (Span("commande", 0, 2, "réservation"), Span("nombre", 3, 4, "1"))


def test_splits_may_be_files(write, tmp_path):
    for name in ("media.train.txt", "dev.conll", "test"):
        write(name, f"{name} O\n")
    write("README.md", "Not a split")
    corpus = read_corpus(tmp_path)
    assert [s[0].text for s in (corpus.train, corpus.dev, corpus.test)] == [
        "media.train.txt",
        "dev.conll",
        "test",
    ]
    write("train.txt", "again O\n")
    with pytest.raises(InputError, match="more than one train split"):
        read_corpus(tmp_path)


def test_massive_gives_partitions_domain_and_language(write):
    common = {"locale": "fr-FR", "scenario": "alarm", "intent": "alarm_set"}
    records = [
        common | {"id": "0", "partition": "test", "annot_utt": "réveille-moi à [time : 5:30 du matin]"},
        common | {"id": "1", "partition": "train", "annot_utt": "stop"},
    ]
    corpus = read_corpus(write("fr-FR.jsonl", jsonl(*records)))
    [example] = corpus.test
    assert (corpus.language, len(corpus.train), example.domain) == ("fr", 1, "alarm")
    assert (example.text, example.spans) == ("réveille-moi à 5:30 du matin", (Span("time", 2, 5),))


def test_labels_without_words(write):
    record = {"id": "a", "intent": "order", "slots": {"size": "tall", "extra": ["milk", "sugar"]}}
    [example] = read_corpus(write("labels.jsonl", jsonl(record))).train
    assert not example.words
    assert example.spans == (
        Span("size", 0, 0, "tall"),
        Span("extra", 0, 0, "milk"),
        Span("extra", 0, 0, "sugar"),
    )


def test_rasa_json(write):
    entity = {"start": 3.0, "end": "6", "entity": "city", "role": "to", "value": "new york"}
    examples = [
        {"text": "to NYC now", "intent": "fly", "entities": [entity]},
        {"text": "hi", "intent": "greet"},
    ]
    first, second = read_corpus(
        write("nlu.json", jsonl({"rasa_nlu_data": {"common_examples": examples}}))
    ).train
    assert (first.spans, second.intent) == ((Span("city.to", 1, 2, "new york"),), "greet")


def test_frames_are_a_corpus_with_their_confidences_and_withdrawn_concepts(write):
    frame = {
        "id": "1",
        "intent": {"name": "fly", "domain": "travel"},
        "words": [{"word": word, "confidence": 0.5} for word in ("boston", "no", "denver")],
        "concepts": [{"name": "city", "span": [2, 3], "value": "denver"}],
        "withdrawn": [{"name": "city", "span": [0, 1], "value": "boston"}],
    }
    first, second = read_corpus(
        write("frames.jsonl", jsonl(frame | {"source": "a"}, frame | {"source": "b"}))
    ).train
    assert (first.id, second.id, first.domain) == ("a/1", "b/1", "travel")
    assert (first.tags, first.words[0]) == (["B-city", "O", "B-city"], Word("boston", confidence=0.5))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": "to boston"}, 'no "concepts"'),
        ({"text": "to boston", "concepts": [{"name": "city", "span": [1, 3]}]}, "two positions"),
        ({"concepts": [{"span": [0, 0]}]}, 'needs a "name"'),
    ],
)
def test_faulty_frames_are_refused(write, record, message):
    with pytest.raises(InputError, match=f"frames.jsonl:1: .*{message}"):
        list(read_frames(write("frames.jsonl", jsonl(record))))


def test_elra_xml_relaxed_and_full(write, tmp_path):
    for name in ("lot1", "lot2", "testHC_a_blanc", "testHC"):
        write(f"MEDIA1FR_00/MEDIA1FR/DATA/media_{name}.xml", MEDIA)
    corpus = read_corpus(tmp_path)
    assert (len(corpus.train), len(corpus.dev), len(corpus.test), corpus.language) == (2, 1, 1, "fr")
    [example] = corpus.test
    assert (example.id, example.text, example.intent) == (
        "7_2",
        "j' aimerais réserver euh deux aujourd'hui",
        None,
    )
    assert example.spans == (
        Span("command-tache", 0, 3, "réservation"),
        Span("nombre-chambre", 4, 5, "2"),
        Span("temps-date", 5, 6),
    )
    names = [span.name for span in read_corpus(tmp_path, "media-full").test[0].spans]
    assert names == ["command-tache", "nombre-chambre-reservation", "temps-date"]


def test_broken_xml_is_refused_with_its_line(write):
    with pytest.raises(InputError, match=r"media_lot1.xml:4: invalid XML"):
        read_corpus(write("media_lot1.xml", MEDIA.replace(b"bonjour", b"<bonjour")))


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("atis", (4478, 500, 893)), ("massive/fr-FR.jsonl", (11514, 2033, 2974)), ("barista", (207, 0, 0))],
)
def test_public_corpora_keep_their_official_splits(shared, name, sizes):
    corpus = read_corpus(shared / name)
    assert (len(corpus.train), len(corpus.dev), len(corpus.test)) == sizes


@pytest.mark.parametrize("escaped", [False, True])
@pytest.mark.parametrize("counted", ["NFC", "NFD"])
@pytest.mark.parametrize("saved", ["NFC", "NFD"])
def test_rasa_offsets_survive_decomposed_accents(write, saved, counted, escaped):
    text = unicodedata.normalize(counted, "Hélène Dubé va à Orléans en été")
    start = text.index("Orl")
    entity = {"start": start, "end": text.index(" en "), "entity": "city", "value": "Orléans"}
    fields = {"text": unicodedata.normalize(saved, text), "intent": "aller", "entities": [entity]}
    [example] = read_corpus(write("nlu.json", json.dumps(fields, ensure_ascii=escaped))).train
    assert (example.spans, example.words[4].word) == ((Span("city", 4, 5, "Orléans"),), "Orléans")
