"""All that is known of each language, and the one spoken form that every text is brought to."""

from slu_stream.languages.discovery import LANGUAGES, language, language_and_region
from slu_stream.languages.schema import Language
from slu_stream.languages.tokeniser import VERSION, Spoken, has_unheard, is_noise, readings, speak, tokenise

__all__ = [
    "LANGUAGES",
    "VERSION",
    "Language",
    "Spoken",
    "has_unheard",
    "is_noise",
    "language",
    "language_and_region",
    "readings",
    "speak",
    "tokenise",
]
