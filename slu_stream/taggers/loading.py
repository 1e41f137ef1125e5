"""Which code trains and runs each architecture."""

from pkgutil import resolve_name
from typing import NamedTuple

from slu_stream.bundle import Bundle
from slu_stream.errors import InputError
from slu_stream.taggers.prediction import Tagger


class Architecture(NamedTuple):
    """Classes by name, since their modules are slow to import and some need an extra."""

    tagger: str  # under slu_stream.taggers
    system: str  # under slu_stream.training


ARCHITECTURES = {
    "compact": Architecture("compact:CompactTagger", "compact:CompactSystem"),
    "encoder": Architecture("encoder:EncoderTagger", "encoder:EncoderSystem"),
    **dict.fromkeys(
        ("forward", "backward", "bidirectional", "attention"),
        Architecture("paper:PaperTagger", "papers.tagger:PaperSystem"),
    ),
    "recnn": Architecture("recnn:RecnnTagger", "papers.recnn:RecnnSystem"),
}


def load_tagger(bundle: Bundle) -> Tagger:
    arch = bundle.manifest.arch
    if arch not in ARCHITECTURES:
        raise InputError(
            bundle.folder, None, f"the architecture {arch!r} is not known here; upgrade slu-stream"
        )
    kind = resolve_name(f"slu_stream.taggers.{ARCHITECTURES[arch].tagger}")
    try:
        tagger: Tagger = kind(bundle)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            bundle.folder, None, f"the bundle is damaged: its parts disagree ({error})"
        ) from error
    return tagger
