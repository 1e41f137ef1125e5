"""Words to values and back: shared rules, with each language's words as data."""

from slu_stream.values.listed import Listing
from slu_stream.values.registry import DATED, Resolution, check_type, parse, register, resolve, say, types
from slu_stream.values.saying import SAID_AT

__all__ = [
    "DATED",
    "SAID_AT",
    "Listing",
    "Resolution",
    "check_type",
    "parse",
    "register",
    "resolve",
    "say",
    "types",
]
