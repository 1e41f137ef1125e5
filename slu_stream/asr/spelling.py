"""Our tokens, as the words of a recogniser's table: `j'` and `ai` are its `j'ai`, and hyphens join too."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from slu_stream.asr.acceptor import Acceptor, Arc, State
from slu_stream.languages import tokenise
from slu_stream.slots import Slot

_WRITTEN_ITS_OWN_WAY = re.compile(r"\w['-]\w|œ")
_LONGEST_CODE = 3  # letters
_NAMED_WORDS = 40

Tokens = tuple[str, ...]


def _scaled(chance: float, arcs: Iterable[Arc]) -> list[Arc]:
    return [Arc(word, chance * probability, target) for word, probability, target in arcs]


class Spelling:
    def __init__(self, table: Collection[str], lang: str) -> None:
        self._table, self._lang = table, lang
        said = ((tuple(tokenise(word, lang)), word) for word in filter(_WRITTEN_ITS_OWN_WAY.search, table))
        self._compounds = {tokens: word for tokens, word in said if tokens != (word,)}
        # The first tokens of each compound, and the letter that comes next.
        self._joints = {(*t[:end], t[end][0]) for t in self._compounds for end in range(1, len(t))}
        self._beginnings = {joint[:-1] for joint in self._joints}
        self._parts = {token for tokens in self._compounds for token in tokens}

    def sayable(self, token: str) -> list[str] | None:
        """The tokens to say for one. A short word that the table lacks is taken for a code, and spelled."""
        if token in self._table or token in self._parts:
            return [token]
        is_code = len(token) <= _LONGEST_CODE and all(letter in self._table for letter in token)
        return list(token) if is_code else None

    def respell(self, graph: Acceptor) -> None:
        """Turn a graph of tokens into one of the table's words. It must have no back-off arcs yet."""

        @cache
        def next_tokens(state: State) -> list[Arc]:
            arcs = [arc for arc in graph.arcs.get(state, ()) if arc.word]
            for _, chance, target in (arc for arc in graph.arcs.get(state, ()) if not arc.word):
                arcs += _scaled(chance, next_tokens(target))
            return arcs

        @cache
        def words(tokens: Tokens, target: State) -> list[Arc]:
            """The words that these tokens make, or begin, with the chance of the rest."""
            found = [] if (word := self._word(tokens)) is None else [Arc(word, 1.0, target)]
            if tokens in self._beginnings and target != ():
                for token, chance, to in next_tokens(target):
                    if (*tokens, token[0]) in self._joints:
                        found += _scaled(chance, words((*tokens, token), to))
            return found

        graph.arcs.update(
            {
                state: [arc for token, p, to in arcs for arc in _scaled(p, words((token,), to))]
                for state, arcs in graph.arcs.items()
            }
        )

    def _word(self, tokens: Tokens) -> str | None:
        if len(tokens) == 1 and (not tokens[0] or tokens[0] in self._table):
            return tokens[0]
        if tokens not in self._compounds and len(tokens) == 2 and self._word(tokens[:1]) is None:
            return self._word(tokens[1:])  # with no `l'ortie` in the table, `ortie` is the nearest
        return self._compounds.get(tokens)

    def notice(self, words: Iterable[str], slots: Mapping[str, Slot]) -> str | None:
        """A line that names the words which the table lacks, apart from those that an alias makes up for."""

        def lacking(tokens: Iterable[str]) -> set[str]:
            return {token for token in tokens if not self.sayable(token)}

        missing, mended = lacking(words), set()
        for listed in (listed for slot in slots.values() for listed in slot.values):
            written, *aliases = (lacking(tokenise(text, self._lang)) for text in (listed.value, *listed.say))
            missing.update(written, *aliases)
            if not all(aliases):
                mended |= written
        if not (named := sorted(missing - mended)):
            return None
        more = f" and {len(named) - _NAMED_WORDS} more" if len(named) > _NAMED_WORDS else ""
        return (
            f"the recogniser cannot say: {', '.join(named[:_NAMED_WORDS])}{more}. "
            "Give such a value a `say` alias in words that sound like it"
        )
