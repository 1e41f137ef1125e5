"""Which files are hassil's, and of which language."""

import re
from itertools import pairwise
from pathlib import Path

from slu_stream.domain.document import MAX_BYTES, YamlNode
from slu_stream.domain.rasa import is_yaml

CUSTOM = "custom_sentences"

_SECTIONS = {"lists", "expansion_rules", "skip_words", "responses"}
_BLOCK = re.compile(rb"\bdata[\"']?\s*:[^:]*(?:.*\n){0,200}?.*\bsentences[\"']?\s*:")


def is_hassil_file(root: YamlNode) -> bool:
    sections = root.entries()
    if "intents" not in sections:
        return not _SECTIONS.isdisjoint(sections)
    intents = sections["intents"].entries().values() if sections["intents"].is_mapping else ()
    return any(intent.is_mapping and "data" in intent.entries() for intent in intents)


def is_hassil_folder(folder: Path) -> bool:
    """Judged without parsing, so that a broken file is reported by the reader that it was meant for."""
    files = sentence_files(folder)
    return any(folder_language(path) or _has_block(path) for path in files)


def sentence_files(folder: Path) -> list[Path]:
    """Those of Home Assistant's configuration folder are under `custom_sentences`."""
    top = folder / CUSTOM if (folder / CUSTOM).is_dir() else folder
    paths = sorted(path for path in top.rglob("*") if is_yaml(path) and path.is_file())
    return [path for path in paths if not any(name[0] == "." for name in path.relative_to(top).parts)]


def folder_language(path: Path) -> str | None:
    """Home Assistant goes by the folder: `custom_sentences/en/`."""
    folders = path.absolute().parent.parts
    return next((inner for outer, inner in pairwise(folders) if outer == CUSTOM), None)


def _has_block(path: Path) -> bool:
    with path.open("rb") as file:
        return _BLOCK.search(file.read(MAX_BYTES).replace(b"\0", b"")) is not None  # UTF-16 has the zeros
