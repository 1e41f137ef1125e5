"""An annotated corpus, from a folder of splits or from one split."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from slu_stream.corpus import Corpus, Example
from slu_stream.errors import InputError, SluError
from slu_stream.formats import media, tagged
from slu_stream.formats.detection import is_json
from slu_stream.formats.labelled_json import Labelled, read_json
from slu_stream.formats.lines import StrPath, plain_name, read_lines
from slu_stream.formats.records import brief
from slu_stream.frames import MAX_WORDS

SPLITS = ("train", "dev", "test")
_JSON_FORMATS = ("json", "massive", "slots", "rasa", "frames")
CORPUS_FORMATS = ("seq", "columns", *_JSON_FORMATS, "media-relaxed", "media-full")

_SPLIT_NAMES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "devel", "development", "val", "valid", "validation"), "dev"),
    **dict.fromkeys(("test", "testing"), "test"),
}
_SEQ_FILES = ("seq.in", "seq.out", "label")
_SUFFIXES = (
    "",
    ".txt",
    ".tsv",
    ".conll",
    ".iob",
    ".bio",
    ".crf",
    ".json",
    ".jsonl",
    ".xml",
    *map(".{}".format, _SPLIT_NAMES),
)


def read_corpus(path: StrPath, format: str | None = None) -> Corpus:
    """A folder with train, dev and test splits, or a single split or file.

    A single split becomes `train`, unless its records name their own partitions.
    """
    if format is not None and format not in CORPUS_FORMATS:
        raise SluError(f"unknown corpus format {format!r}; choose from {', '.join(CORPUS_FORMATS)}")
    found: dict[str, list[Labelled]] = {split: [] for split in SPLITS}
    for part, split in corpus_parts(Path(path)):
        for labelled in _read_part(part, format):
            if len(labelled.example.words) > MAX_WORDS:
                raise InputError(
                    part, None, f"sentence {labelled.example.id} is over {MAX_WORDS:,} words long"
                )
            found[split or _own_split(labelled, part)].append(labelled)
    if not any(found.values()):
        raise InputError(path, None, "holds no annotated sentence")
    languages = {labelled.language for split in found.values() for labelled in split} - {None}
    if len(languages) > 1:
        raise InputError(path, None, f"mixes languages ({', '.join(sorted(map(str, languages)))}); give one")
    train, dev, test = map(_examples, found.values())
    return Corpus(train, dev, test, language=next(iter(languages), None))


def read_split(path: StrPath, split: str | None = None, format: str | None = None) -> Corpus:
    """The corpus with only `split` left in it, as `test`. None is the test split, or a lone one."""
    corpus = read_corpus(path, format)
    held = {name: examples for name in SPLITS if (examples := getattr(corpus, name))}
    is_unnamed = all(named is None for _, named in corpus_parts(Path(path))) and list(held) == ["train"]
    if is_unnamed and split in (None, "train", _named_split(Path(path))):
        [split] = held
    elif is_unnamed:
        raise InputError(path, None, "is a single split, so leave out --split")
    if (examples := held.get(_SPLIT_NAMES.get(split or "test", ""))) is None:
        raise InputError(
            path, None, f"has no {split or 'test'} split; choose from {', '.join(held)} with --split"
        )
    return Corpus(train=(), test=examples, language=corpus.language)


def corpus_parts(path: Path) -> list[tuple[Path, str | None]]:
    """The files and seq.in folders that make up a corpus, each with the split that its name gives."""
    if not path.is_dir():
        is_seq = plain_name(path).name in _SEQ_FILES and tagged.seq_file(path.parent, "seq.out")
        return [(path.parent if is_seq else path, None)]
    if tagged.seq_file(path, "seq.in"):
        return [(path, None)]
    if elra := [(file, split) for file in sorted(path.rglob("*.xml")) if (split := media.split_of(file))]:
        return list(elra)
    children = [child for child in sorted(path.iterdir()) if _may_be_data(child)]
    named = [(child, split) for child in children if (split := _named_split(child))]
    for split in SPLITS:
        if len(rivals := [child.name for child, its in named if its == split]) > 1:
            raise InputError(path, None, f"has more than one {split} split ({', '.join(rivals)}); keep one")
    if named:
        return [(part, split) for child, split in named for part, _ in corpus_parts(child)]
    files = [child for child in children if child.is_file() and plain_name(child).suffix]
    if len(files) != 1:
        choice = f"; name one of {', '.join(file.name for file in files[:5])}" if files else ""
        raise InputError(path, None, f"has no seq.in, and nothing named train, dev or test{choice}")
    return [(files[0], None)]


def _may_be_data(path: Path) -> bool:
    return not path.name.startswith(".") and (path.is_dir() or plain_name(path).suffix.lower() in _SUFFIXES)


def _named_split(path: Path) -> str | None:
    words = re.split(r"[^a-z]+", plain_name(path).name.lower())
    return next((_SPLIT_NAMES[word] for word in words if word in _SPLIT_NAMES), None)


def _own_split(labelled: Labelled, path: Path) -> str:
    if (split := _SPLIT_NAMES.get((labelled.split or "train").strip().lower())) is None:
        cause = (
            f"sentence {labelled.example.id} is in partition {brief(labelled.split)}, not train, dev or test"
        )
        raise InputError(path, None, cause)
    return split


def _read_part(path: Path, format: str | None) -> Iterable[Labelled]:
    if format == "seq" and not path.is_dir():
        raise InputError(path, None, "is not a folder with seq.in and seq.out")
    if path.is_dir():
        return map(Labelled, tagged.read_seq(path))
    format = format or _detect(path)
    if format in _JSON_FORMATS:
        return read_json(path)
    if format == "columns" or (format.startswith("media") and _detect(path) == "columns"):
        return map(Labelled, tagged.read_columns(path))
    return (Labelled(example, language="fr") for example in media.read_media(path, format == "media-full"))


def _detect(path: Path) -> str:
    if path.suffix.lower() == ".xml":  # XML names its own encoding
        return "media-relaxed"
    if path.exists() and not path.is_file():
        raise InputError(path, None, "is a pipe, which can be read only once; name its format")
    first = next((line for _, line in read_lines(path) if line.strip()), "")
    return "json" if is_json(first) else "columns"


def _examples(split: list[Labelled]) -> list[Example]:
    """Frames from several recordings repeat their ids, so there the recording's name comes first."""
    if len({labelled.source for labelled in split}) < 2:
        return [labelled.example for labelled in split]
    return [replace(item.example, id=f"{item.source}/{item.example.id}") for item in split]
