"""A string of symbols that the speaker mends in the middle: "one five two one, sorry, three one seven"."""

from functools import cache

from slu_stream.languages import Language
from slu_stream.values.shapes import Shape
from slu_stream.values.written import plain


class TossUp(list[str]):
    """Readings of which nothing favours one."""


@cache
def _cues(language: Language) -> list[list[str]]:
    return sorted(([plain(word) for word in cue] for cue in language.cues.repair), key=len, reverse=True)


def last_repair(tokens: list[str], language: Language) -> tuple[int, int] | None:
    """The start and end of the last run of repair cues, unless the tokens begin or end with it."""
    start = end = at = 0
    while at < len(tokens):
        cue = next((cue for cue in _cues(language) if tokens[at : at + len(cue)] == cue), None)
        if cue:
            goes_on = end > 0 and all((token,) in language.cues.fillers for token in tokens[end:at])
            start, end = start if goes_on else at, at + len(cue)
        at += len(cue) if cue else 1
    return (start, end) if start and end < len(tokens) else None


def mended(before: str, after: str, shape: Shape | None, is_word: bool) -> list[str]:
    """What comes after the cue takes the place of an end of what came before, but nobody says how much.

    >>> mended("1521", "317", None, False), mended("SMI", "YTH", None, True)
    (['15317'], ['SMYTH', 'YTH'])
    """
    echoes = {before[:kept] + after: _echo(before[kept:], after) for kept in range(len(before))}
    loudest = max(echoes.values())
    likeliest = [value for value, echo in echoes.items() if echo == loudest]
    if shape:
        fitting = [value for value in (likeliest if loudest > 1 else echoes) if shape.fits(value)]
        return [after] if after in fitting else TossUp(fitting or likeliest[:1])
    if loudest > 1 or (loudest and (likeliest[0] == after or len(after) < len(before))):
        return likeliest[:1] if likeliest[0] == after else TossUp(likeliest)
    if len(after) >= len(before) and not is_word:
        return [after]
    kept = len(before) - (1 if is_word else len(after))
    return TossUp(dict.fromkeys([before[:kept] + after, after]))


def _echo(replaced: str, after: str) -> int:
    """How many symbols are said again, if the two differ by one slip at most."""
    from rapidfuzz.distance import OSA

    size = min(len(replaced), len(after))
    slips = OSA.distance(replaced[:size], after[:size])
    return size - slips if slips <= 1 else 0
