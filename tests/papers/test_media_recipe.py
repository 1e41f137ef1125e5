"""The MEDIA recipe, on sentences of our own and on MASSIVE French, both in MEDIA's layouts."""

import json
from xml.sax.saxutils import escape, quoteattr

import pytest

import slu_stream
from recipes import media
from slu_stream.errors import SluError
from slu_stream.formats import read_corpus

QUICK = (
    "epochs=4 epoch_size=200 batch_size=10 embedding=16 hidden=16 learning_rate=0.02 "
    "dropout=0 talk=0 negatives=0"
)
ELRA = {"train": "media_lot1.xml", "dev": "media_testHC_a_blanc.xml", "test": "media_testHC.xml"}


def booking(opening, count, number, town):
    """(words, concept, specifier, value) for each stretch of a turn."""
    return [
        (opening, "command-tache", "null", "réservation"),
        (count, "nombre-chambre", "-reservation", number),
        ("chambres", "null", "null", ""),
        (f"à {town}", "localisation-ville", "-hotel", town.lower()),
    ]


TURNS = [
    booking(opening, count, number, town)
    for opening in ("je veux réserver", "j' aimerais retenir")
    for count, number in (("deux", "2"), ("trois", "3"), ("six", "6"))
    for town in ("Paris", "Lyon", "Nice", "Lille")
]
SPLITS = {"train": TURNS[2:] * 2, "dev": TURNS[::5], "test": TURNS[:2]}


def xml(turns):
    def sem(words, concept, specifier, value):
        names = f"concept={quoteattr(concept)} specif={quoteattr(specifier)} value={quoteattr(value)}"
        return f"<sem {names}><transcription>{escape(words)}</transcription></sem>"

    body = "".join(
        f'<turn id="{number}" speaker="spk"><semAnnotation withContext="false">'
        f"{''.join(sem(*part) for part in turn)}</semAnnotation></turn>"
        for number, turn in enumerate(turns, 1)
    )
    return f'<?xml version="1.0" encoding="UTF-8"?><corpus><dialogue id="d">{body}</dialogue></corpus>'


def columns(turns):
    def lines(words, concept, *_):
        tags = ["null"] * 99 if concept == "null" else [f"{concept}-B", *[f"{concept}-I"] * 99]
        return "".join(f"{word} {tag}\n" for word, tag in zip(words.split(), tags, strict=False))

    return "\n".join("".join(lines(*part) for part in turn) for turn in turns)


def write(folder, splits, layout):
    folder.mkdir()
    for split, turns in splits.items():
        (folder / (ELRA[split] if layout is xml else f"{split}.txt")).write_text(layout(turns), "utf-8")
    return folder


@pytest.fixture
def table(tmp_path, capsys):
    def table(folder, settings=QUICK, **options):
        media.main(folder, arch=["attention"], setting=settings.split(), work=tmp_path / "work", **options)
        header, _, *rows = [line[2:-2].split(" | ") for line in capsys.readouterr().out.splitlines()]
        return [dict(zip(header, row, strict=True)) for row in rows]

    return table


def test_xml_is_scored_relaxed_and_full_by_learned_values(table, tmp_path):
    relaxed, full = table(write(tmp_path / "elra", SPLITS, xml))
    assert [(row["Scoring"], row["CER"], row["CVER"], row["CVER compares"]) for row in (relaxed, full)] == [
        ("relaxed", "0.0", "0.0", "the corpus's values"),
        ("full", "0.0", "0.0", "the corpus's values"),
    ]
    frame = slu_stream.load(full["Bundle"]).understand("j'aimerais retenir trois chambres à Nice")
    assert frame.intent is None
    assert [(concept.name, str(concept.value)) for concept in frame.concepts] == [
        ("command-tache", "réservation"),
        ("nombre-chambre-reservation", "3"),
        ("localisation-ville-hotel", "nice"),
    ]


def test_columns_with_the_users_transcripts_and_a_resumed_run(table, tmp_path):
    folder, heard = write(tmp_path / "columns", SPLITS, columns), tmp_path / "heard"
    heard.mkdir()
    for split, turns in SPLITS.items():
        texts = [" ".join(part[0] for part in turn).lower() for turn in turns]
        if split == "test":
            texts[0] = texts[0].replace("deux", "six")
        lines = [json.dumps({"id": str(number), "text": text}) for number, text in enumerate(texts, 1)]
        (heard / f"{split}.jsonl").write_text("\n".join(lines))
    manual, asr = rows = table(folder, transcripts=heard)
    assert (manual["CVER"], manual["CVER compares"]) == ("0.0", "spoken-form text")
    assert (asr["Transcripts"], asr["CER"], asr["CVER"]) == ("ASR", "0.0", "16.7")
    written = {path: path.stat().st_mtime_ns for path in (tmp_path / "work").rglob("*")}
    assert table(folder, transcripts=heard) == rows
    assert {path: path.stat().st_mtime_ns for path in (tmp_path / "work").rglob("*")} == written


def test_a_missing_split_is_named(table, tmp_path):
    with pytest.raises(SluError, match="has no dev split"):
        table(write(tmp_path / "elra", {"train": TURNS, "test": TURNS}, xml))


def test_synthetic_speech_is_decoded_for_every_split(tmp_path, asr_model):
    """The English model stands in for a French one, so only the plumbing is checked."""
    [(_, corpus)] = media.corpora(write(tmp_path / "c", dict.fromkeys(SPLITS, TURNS[:1]), columns), None)
    heard = media.decoded(corpus, None, asr_model, tmp_path)
    assert {split: [each.id for each in found] for split, found in heard.items()} == {
        s: ["1"] for s in SPLITS
    }


def stretches(example):
    words, position = [word.word for word in example.words], 0
    for span in example.spans:
        yield " ".join(words[position : span.start]), "null", "null", ""
        yield " ".join(words[span.start : span.end]), span.name, f"-{example.domain}", ""
        position = span.end
    yield " ".join(words[position:]), "null", "null", ""


def test_massive_french_in_medias_layout(table, shared, tmp_path):
    corpus = read_corpus(shared / "massive" / "fr-FR.jsonl")
    splits = {s: [list(stretches(e)) for e in getattr(corpus, s) if e.domain == "alarm"] for s in SPLITS}
    [row] = table(write(tmp_path / "columns", splits, columns), f"{QUICK} epoch_size=400")
    assert float(row["CER"]) <= float(row["CVER"]) < 70
