"""A bundle on disk: a manifest, and the files that it vouches for. Loading one runs no code from it."""

import gzip
import os
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import orjson

from slu_stream import languages
from slu_stream.encoder import Encoder
from slu_stream.errors import InputError, SluError
from slu_stream.labels import Labels
from slu_stream.slots import ItemKind, Slot
from slu_stream.wordings import Wordings

FORMAT = 2
MANIFEST = "manifest.json"
NGRAMS, WORDINGS = "ngrams.json.gz", "wordings.json.gz"
HASSIL = "hassil.json.gz"
EXEMPLARS, EXEMPLAR_VECTORS = "exemplars.json.gz", "exemplars.i8"

_PACKAGE = Path(__file__).parent
_IN_CHECKOUT = _PACKAGE.parent / "models"
READY_MADE = _IN_CHECKOUT if (_PACKAGE.parent / "cli.py").exists() else _PACKAGE / "models"


@dataclass(frozen=True)
class Manifest:
    arch: str
    language: str
    labels: Labels
    slots: Mapping[str, Slot]
    domains: Mapping[str, str] = field(default_factory=dict)  # intent -> domain
    required: Mapping[str, Sequence[str]] = field(default_factory=dict)  # intent -> slots it always has
    uses: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # intent -> slot -> count in train
    unlisted: Sequence[str] = ()  # slots whose values are often words that training never saw
    refusals: Mapping[str, Sequence[str]] = field(default_factory=dict)  # intent -> verbs negated in train
    calibration: Mapping[str, Sequence[float]] = field(default_factory=dict)
    graph: bool = True  # recognise with the domain graph, unless told otherwise
    parser: Any = None  # the identity of the parser that the network was trained with
    network: Mapping[str, Any] = field(default_factory=dict)  # the architecture's own settings
    training: Mapping[str, Any] = field(default_factory=dict)  # how it was made; never read back
    hours: Mapping[str, Sequence[int]] = field(default_factory=dict)  # intent -> what its bare hours mean
    acts: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # intent -> act -> share of train
    items: Mapping[str, Sequence[ItemKind]] = field(default_factory=dict)  # for the intents that have any

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "labels": {"concepts": self.labels.concepts, "intents": self.labels.intents},
                "slots": {name: slot.to_dict() for name, slot in self.slots.items()},
                "items": {name: list(map(asdict, kinds)) for name, kinds in self.items.items()}}  # fmt: skip

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Manifest":
        slots = {name: Slot.from_dict(slot) for name, slot in fields["slots"].items()}
        items = {name: [ItemKind(**kind) for kind in own] for name, own in fields.get("items", {}).items()}
        return cls(**{**fields, "labels": Labels(**fields["labels"]), "slots": slots, "items": items})


def write_json(path: Path, data: Any) -> None:
    """Write gzipped JSON whose bytes depend on the data alone."""
    path.write_bytes(gzip.compress(orjson.dumps(data), mtime=0))


def parse_json(data: bytes) -> Any:
    return orjson.loads(gzip.decompress(data))


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Finish a bundle whose other files are in `folder`."""
    files = sorted(path for path in folder.iterdir() if path.name != MANIFEST and path.suffix != ".md")
    fields = {
        "format": FORMAT,
        "tokeniser": languages.VERSION,
        "checksums": {path.name: zlib.crc32(path.read_bytes()) for path in files},
        **manifest.to_dict(),
    }
    (folder / MANIFEST).write_bytes(
        orjson.dumps(fields, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    )


def pack_folder(lang: str) -> Path:
    return READY_MADE / "languages" / lang


@cache
def pack_encoder(lang: str) -> Encoder:
    return Encoder(lambda name: (pack_folder(lang) / name).read_bytes())


def ready_made() -> list[str]:
    return sorted(path.parent.name for path in READY_MADE.glob(f"*/{MANIFEST}"))


def locate(model: str | os.PathLike[str]) -> Path:
    """The folder of a ready-made name or a path. A bare name is a bundle here first, if there is one."""
    for folder in (Path(model), READY_MADE / model):
        if (folder / MANIFEST).is_file():
            return folder
    cause = f"this folder has no {MANIFEST}" if Path(model).is_dir() else "no such bundle"
    raise SluError(f"{model}: {cause}; give a folder made by `train`, or one of {', '.join(ready_made())}")


class Bundle:
    """A bundle, read whole and checked, so that retraining it cannot disturb a running program."""

    def __init__(self, model: str | os.PathLike[str]) -> None:
        self.folder = locate(model)
        path = self.folder / MANIFEST
        try:
            fields = orjson.loads(path.read_bytes())
            self._check_versions(fields.pop("format"), fields.pop("tokeniser", None))
            self.files = {
                name: self._read(name, checksum) for name, checksum in fields.pop("checksums").items()
            }
            self.manifest = Manifest.from_dict(fields)
            if self.manifest.language not in languages.LANGUAGES:
                raise ValueError(f"unknown language {self.manifest.language!r}")
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                path, None, f"the bundle is damaged ({type(error).__name__}: {error})"
            ) from error

    def _check_versions(self, format: int, tokeniser: int | None) -> None:
        if format > FORMAT:
            cause = f"the bundle has format {format}, and this slu-stream reads up to {FORMAT}; upgrade it"
            raise InputError(self.folder, None, cause)
        if tokeniser != languages.VERSION:
            ours = languages.VERSION
            cause = f"the bundle was trained with tokeniser {tokeniser}, and this slu-stream has {ours}"
            raise InputError(self.folder, None, cause)

    def _read(self, name: str, checksum: int) -> bytes:
        path = self.folder / Path(name).name
        if not path.is_file():
            raise InputError(path, None, "the bundle is damaged: this file is missing")
        if zlib.crc32(data := path.read_bytes()) != checksum:
            raise InputError(path, None, "the bundle is damaged: this file has changed since training")
        return data

    def file(self, name: str) -> bytes:
        if name not in self.files:
            raise InputError(self.folder / MANIFEST, None, f"the bundle is damaged: {name} is not listed")
        return self.files[name]

    def json(self, name: str) -> Any:
        return parse_json(self.file(name))

    @cached_property
    def encoder(self) -> Encoder:
        """The bundle's own copy, which its network was trained on."""
        return Encoder(self.file)

    @cached_property
    def wordings(self) -> Wordings | None:
        return Wordings.from_dict(self.json(WORDINGS)) if WORDINGS in self.files else None
