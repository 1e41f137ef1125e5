"""Each folder beside this file is a language, loaded when it is first asked for."""

from functools import cache
from importlib import import_module
from pathlib import Path

from slu_stream.errors import SluError
from slu_stream.languages.schema import Language

LANGUAGES = tuple(sorted(file.parent.name for file in Path(__file__).parent.glob("*/__init__.py")))


def language_and_region(tag: str) -> tuple[str, str | None]:
    """
    >>> language_and_region("en_gb"), language_and_region("fr")
    (('en', 'GB'), ('fr', None))
    """
    code, *rest = tag.replace("_", "-").split("-")
    return code.lower(), next((part.upper() for part in rest if len(part) == 2), None)


@cache
def language(code: str) -> Language:
    if code not in LANGUAGES:
        raise SluError(f"unknown language {code!r}; choose from {', '.join(LANGUAGES)}")
    found: Language = import_module(f"slu_stream.languages.{code}").LANGUAGE
    return found
