"""Tells a domain file, Rasa's files and hassil's apart, and reads each."""

from os import PathLike
from pathlib import Path

from slu_stream.domain import rasa
from slu_stream.domain.document import load
from slu_stream.domain.hassil_files.finding import is_hassil_file, is_hassil_folder
from slu_stream.domain.source import DomainSource, read_own_format
from slu_stream.errors import InputError


def is_domain(path: Path) -> bool:
    """Whether `read_domain` is the reader for this path, rather than `read_corpus`."""
    return bool(rasa.nlu_files(path) or is_hassil_folder(path)) if path.is_dir() else rasa.is_yaml(path)


def read_source(path: str | PathLike[str], language: str | None = None) -> DomainSource:
    if Path(path).is_dir():
        if not rasa.nlu_files(Path(path)) and is_hassil_folder(Path(path)):
            return _read_hassil(Path(path), language)
        source = rasa.read_project(Path(path))
        if not source.examples:
            raise InputError(path, None, "no YAML file here has an 'nlu:' section with an intent's examples")
        return source
    root = load(path)
    sections = root.entries()
    if "nlu" in sections:
        source = rasa.read_nlu(Path(path), [root])
    elif "version" in sections:
        root.fail("this looks like a Rasa file without an 'nlu:' section; give the project's folder")
    elif is_hassil_file(root):
        return _read_hassil(Path(path), language)
    else:
        source = read_own_format(root)
    if not source.examples and not source.templates:
        advice = "give the project's folder" if "nlu" in sections else "add one, with templates or examples"
        root.fail(f"the file has no intents; {advice}")
    return source


def _read_hassil(path: Path, language: str | None) -> DomainSource:
    from slu_stream.domain.hassil_files.reading import read_hassil  # hassil is slow to import

    return read_hassil(path, language)
