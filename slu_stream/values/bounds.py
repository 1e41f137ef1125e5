"""Words that make a date or a time one end of a range: "after", "no later than", "or later"."""

from functools import cache

from slu_stream.languages import Language
from slu_stream.values.written import plain


@cache
def _phrases(language: Language, trailing: bool) -> dict[str, list[tuple[list[str], str]]]:
    """Each phrase and its gloss by the outermost token, longest first."""
    table = language.values.trailing_bounds if trailing else language.values.leading_bounds
    entries = [(phrase.split(), bound) for bound, said in table.items() for phrase in plain(said).split("|")]
    found: dict[str, list[tuple[list[str], str]]] = {}
    for entry in sorted(entries, key=lambda entry: -len(entry[0])):
        found.setdefault(entry[0][-trailing], []).append(entry)
    return found


def leading_bound(tokens: list[str], language: Language) -> tuple[str, list[str]]:
    """The gloss of the bound that opens the tokens, which is empty if none does, and the other tokens."""
    for phrase, bound in _phrases(language, False).get(tokens[0], ()) if tokens else ():
        if tokens[: len(phrase)] == phrase:
            return bound, tokens[len(phrase) :] if bound else tokens
    return "", tokens


def trailing_bound(tokens: list[str], language: Language) -> tuple[str, list[str]]:
    for phrase, bound in _phrases(language, True).get(tokens[-1], ()) if tokens else ():
        if tokens[-len(phrase) :] == phrase:
            return bound, tokens[: -len(phrase)]
    return "", tokens
