"""Domain files, and Rasa's and hassil's files, read as annotated sentences."""

from os import PathLike
from pathlib import Path
from typing import Any

from slu_stream.corpus import Corpus, Example
from slu_stream.domain.declarations import read_slots
from slu_stream.domain.markup import to_example
from slu_stream.domain.reading import is_domain, read_source

__all__ = ["is_domain", "read_domain", "read_examples", "read_sentences", "read_slots"]


def read_domain(
    path: str | PathLike[str], seed: int = 0, size: int = 6000, language: str | None = None
) -> Corpus:
    """About `size` training sentences: the file's examples as written, then sampled ones.

    Every template is seen, and up to 6,000 values of a list, so a large domain gives more.
    `language` is for
    files that do not state one, which otherwise have their Rasa project's, or English.
    """
    from slu_stream.domain.generation import generate  # hassil is slow to import

    return generate(read_source(path, language), seed, size, language)


def read_examples(path: str | PathLike[str]) -> list[Example]:
    """The file's written examples, with ids from 1 in the file's order."""
    examples = enumerate(read_source(path).examples, 1)
    return [to_example(str(id), each.intent, each.pieces, each.line.origin) for id, each in examples]


def read_sentences(path: str | PathLike[str], language: str) -> dict[str, Any]:
    """One language's hassil files, checked and merged, as `hassil.Intents.from_dict` takes them.

    The path is a file or a folder such as `custom_sentences`. With none in that language, it is empty.
    """
    from slu_stream.domain.hassil_files.reading import checked_document

    return checked_document(Path(path), language)
