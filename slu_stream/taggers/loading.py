"""Which code runs which architecture."""

from importlib import import_module

from slu_stream.bundle import Bundle
from slu_stream.errors import InputError
from slu_stream.taggers.prediction import Tagger

_PAPER_TAGGERS = ("forward", "backward", "bidirectional", "attention")
TAGGERS = {
    "compact": ("compact", "CompactTagger"),
    **dict.fromkeys(_PAPER_TAGGERS, ("paper", "PaperTagger")),
    "recnn": ("recnn", "RecnnTagger"),
}


def load_tagger(bundle: Bundle) -> Tagger:
    arch = bundle.manifest.arch
    if arch not in TAGGERS:
        raise InputError(
            bundle.folder, None, f"the architecture {arch!r} is not known here; upgrade slu-stream"
        )
    module, name = TAGGERS[arch]
    kind = getattr(import_module(f"slu_stream.taggers.{module}"), name)
    try:
        tagger: Tagger = kind(bundle)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            bundle.folder, None, f"the bundle is damaged: its parts disagree ({error})"
        ) from error
    return tagger
