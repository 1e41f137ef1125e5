"""Rasa's training data: an NLU file, or a project's folder of them."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

from slu_stream.domain import markup
from slu_stream.domain.document import MAX_BYTES, PlacedText, YamlNode, load
from slu_stream.domain.source import DomainSource, WrittenExample

_KINDS = ("intent", "synonym", "lookup", "regex")
_NLU_KEY = re.compile(rb"^[^\w\s#]*nlu[\"']? *:", re.MULTILINE)

log = logging.getLogger("slu_stream")


def nlu_files(folder: Path) -> list[Path]:
    """The YAML files with an `nlu:` section. As for Rasa, a project's are those under `data`."""
    return [path for path in _data_files(folder) if is_yaml(path) and _has_nlu(path)]


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def _data_files(folder: Path) -> list[Path]:
    top = folder / "data" if (folder / "data").is_dir() else folder
    paths = sorted(path for path in top.rglob("*") if path.is_file())
    return [path for path in paths if not any(name[0] == "." for name in path.relative_to(top).parts)]


def _has_nlu(path: Path) -> bool:
    """Judged without parsing, so that a mistake in a file of stories stops nothing."""
    with path.open("rb") as file:
        return _NLU_KEY.search(file.read(MAX_BYTES).replace(b"\0", b"")) is not None  # UTF-16 has the zeros


def read_project(folder: Path) -> DomainSource:
    for path in _data_files(folder):
        if path.suffix.lower() in (".md", ".json") and path.stem.lower() != "readme":
            log.warning(f"{path} is left out: of a Rasa project, only the YAML files are read")
    return read_nlu(folder, map(load, nlu_files(folder)))


def read_nlu(place: Path, files: Iterable[YamlNode]) -> DomainSource:
    """Several files' examples and tables are added together."""
    source = DomainSource(default_language=_configured_language(place.resolve()))
    for root in files:
        sections = root.entries()
        if "language" in sections:
            source.language = sections["language"].placed_text()
        for item in sections["nlu"].items() if "nlu" in sections else ():
            _add(item, source)
    return source


def _configured_language(place: Path) -> PlacedText | None:
    """From the `config.yml` in this folder, or else beside the `data` folder that this is or lies in."""
    projects = [place, *(folder.parent for folder in (place, *place.parents) if folder.name == "data")][:2]
    for config in (project / name for project in projects for name in ("config.yml", "config.yaml")):
        if config.is_file():
            stated = load(config).entries().get("language")
            return None if stated is None or stated.is_empty else stated.placed_text()
    return None


def _add(item: YamlNode, source: DomainSource) -> None:
    fields = item.entries((*_KINDS, "examples", "metadata"))
    kinds = [kind for kind in _KINDS if kind in fields]
    if len(kinds) != 1 or "examples" not in fields:
        item.fail(f"expected one of {', '.join(_KINDS)}, with 'examples' beside it")
    name, lines = fields[kinds[0]].text(), _examples(fields["examples"])
    if "intent" in fields:
        source.examples += [WrittenExample(name, markup.parse(line), line) for line in lines]
    elif "regex" not in fields:  # a pattern over spelling says nothing about speech
        table = source.synonyms if "synonym" in fields else source.lookups
        table.setdefault(name, []).extend(line.text for line in lines)


def _examples(examples: YamlNode) -> list[PlacedText]:
    if not examples.is_list:
        return examples.placed_texts()
    return [
        (item.entries(("text", "metadata")).get("text", item) if item.is_mapping else item).placed_text()
        for item in examples.items()
    ]
