from pathlib import Path

import pooch

from recipes.common import WORK, checked
from slu_stream.corpus import Corpus
from slu_stream.formats import read_corpus

LOCALES = {"en": "en-US", "fr": "fr-FR"}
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
