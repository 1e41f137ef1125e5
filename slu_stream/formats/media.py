"""ELRA's XML for the MEDIA corpus. Only the caller's turns are read."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from slu_stream.corpus import Example
from slu_stream.errors import InputError
from slu_stream.frames import Word
from slu_stream.labels import Span

_SPLIT_FILES = {"train": r"media_lot\d+", "dev": "media_testHC_a_blanc", "test": "media_testHC"}
_WORD = re.compile(r"[^\s'’]*['’](?!hui)|\S+")  # elided words are split after the apostrophe
_UNSAID = str.maketrans("", "", "()*")  # the transcribers' marks for clipped and mispronounced words


def split_of(path: Path) -> str | None:
    """The split that one of ELRA's files belongs to."""
    matches = (
        split for split, name in _SPLIT_FILES.items() if re.fullmatch(rf"{name}\.xml", path.name, re.I)
    )
    return next(matches, None)


def read_media(path: Path, full: bool) -> Iterator[Example]:
    """`full` appends each concept's specifier to its name. Ids are the turns' own."""
    for id, sems in _turns(path):
        words: list[Word] = []
        spans = []
        for sem in sems:
            start = len(words)
            said = " ".join(text for part in sem.iter("transcription") for text in part.itertext())
            words += map(Word, _WORD.findall(said.translate(_UNSAID).replace(",", " ")))
            relaxed_name, full_name = _names(sem, path)
            if relaxed_name != "null" and len(words) > start:
                value = sem.get("value") if sem.get("value") not in ("", "null") else None
                spans.append(Span(full_name if full else relaxed_name, start, len(words), value))
        yield Example(id, tuple(words), tuple(spans))


def relaxed_names(paths: Iterable[Path]) -> dict[str, str]:
    """The concept behind each full name in these files."""
    pairs = (_names(sem, path) for path in paths for _, sems in _turns(path) for sem in sems)
    return {full: relaxed for relaxed, full in pairs}


def _names(sem: ElementTree.Element, path: Path) -> tuple[str, str]:
    concept, specifier = sem.get("concept"), sem.get("specif", "null")
    if not concept:
        raise InputError(path, None, "a <sem> element has no concept attribute")
    return concept, concept if specifier == "null" else concept + specifier


def _turns(path: Path) -> Iterator[tuple[str, list[ElementTree.Element]]]:
    try:
        root = ElementTree.parse(path).getroot()  # expat refuses outside entities and runaway ones
    except ElementTree.ParseError as error:
        raise InputError(path, error.position[0], f"invalid XML: {str(error).partition(':')[0]}") from None
    except (LookupError, ValueError) as error:
        raise InputError(path, 1, f"invalid XML: {error}") from None
    for number, dialogue in enumerate(root.iter("dialogue"), 1):
        name = dialogue.get("id", f"{path.stem}_{number}")
        for place, turn in enumerate(dialogue.iter("turn"), 1):
            annotation = turn.find(".//semAnnotation[@withContext='false']")
            if turn.get("speaker") == "spk" and annotation is not None:
                own = turn.get("id", str(place))
                yield own if own.startswith(f"{name}_") else f"{name}_{own}", list(annotation.iter("sem"))
