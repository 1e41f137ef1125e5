"""MASSIVE: Amazon's requests to a voice assistant (CC BY 4.0), in English and French.

    python -m recipes.massive en --data DIR
    python -m recipes.massive fr --data DIR

The `assistant-en` and `assistant-fr` bundles are work/massive-LANG/manual-0.
"""

from dataclasses import replace
from pathlib import Path

import pooch
import typer

from recipes.common import WORK, Data, Work, checked, run
from recipes.study import Recordings, Seeds, Spoken, Study, Taught, Transcripts
from slu_stream.corpus import Corpus
from slu_stream.formats import read_corpus

LOCALES = {"en": "en-US", "fr": "fr-FR"}
SETTINGS: dict[str, object] = {
    "epochs": 60,
    "patience": 60,
    "batch_size": 128,
    "width": 128,
    "hidden": 192,
    "dropout": 0.2,
    "taught": 3.5,
    "swap": 0.3,
    "talk": 0.1,
    "asr_errors": 0.2,
    "negatives": 0.03,
}
TEACHERS = {"en": {}, "fr": {"encoder": "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"}}
_ARCHIVE = "https://amazon-massive-nlu-dataset.s3.amazonaws.com/amazon-massive-dataset-1.1.tar.gz"
_SHA256 = "4cba5faa11c71437928e17cb1b9b3d8b8e727e7ea363a3a9a8045e19c0491577"


def corpus(lang: str, data: Path | None) -> Corpus:
    name = f"{LOCALES[lang]}.jsonl"
    if data is None:
        unpack = pooch.Untar([f"1.1/data/{name}"])
        [path] = pooch.retrieve(_ARCHIVE, _SHA256, path=WORK / "downloads", processor=unpack)
    else:
        path = data / "massive" / name
    return checked(read_corpus(Path(path)), (11514, 2033, 2974), "massive")


def study(lang: str, data: Path | None, work: Path = WORK) -> Study:
    folder, teacher = work / f"massive-{lang}", TEACHERS[lang]
    return Study(corpus(lang, data), lang, folder, data, SETTINGS, teacher=teacher, tuned=lang == "en")


def main(
    lang: str,
    data: Data = None,
    work: Work = WORK,
    spoken: Spoken = 600,
    taught: Taught = 100_000,
    seeds: Seeds = 1,
    transcripts: Transcripts = None,
    recordings: Recordings = None,
) -> None:
    if lang not in LOCALES:
        raise typer.BadParameter(f"choose from {', '.join(LOCALES)}")
    sources = {"transcripts": transcripts, "recordings": recordings}
    replace(study(lang, data, work), spoken=spoken, taught=taught, **sources).report(seeds)


if __name__ == "__main__":
    run(main)
