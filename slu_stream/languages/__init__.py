"""The one spoken form that training text, typed text and every recogniser's output are brought to."""

from slu_stream.languages.tokeniser import LANGUAGES, VERSION, Spoken, is_marker, readings, speak, tokenise

__all__ = ["LANGUAGES", "VERSION", "Spoken", "is_marker", "readings", "speak", "tokenise"]
