"""Our tokens, as the words of a recogniser's table: `j'` and `ai` are its `j'ai`, and hyphens join too."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from slu_stream.asr.acceptor import PIECE, Acceptor, Arc, State, written_as
from slu_stream.asr.aliases import Alias, Aliases
from slu_stream.languages import language, tokenise
from slu_stream.slots import Slot
from slu_stream.values.sounds import likeness

MOST_ALIASES = 5000
"""For one graph. A longer list than this gets none."""

_WRITTEN_ITS_OWN_WAY = re.compile(r"\w['-]\w|œ")
_LONGEST_CODE = 3  # letters
_NAMED_WORDS = 40
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_MOST_RIVALLED = 2000  # values of a slot
_RESPELLING = 0.6  # a `say` that sounds this much like its value is meant as its pronunciation
_RIVAL = 0.04  # the weight of each word that sounds nearly like a name, beside that name

Tokens = tuple[str, ...]


def _scaled(chance: float, arcs: Iterable[Arc]) -> list[Arc]:
    return [(word, chance * probability, target) for word, probability, target in arcs]


class Spelling:
    def __init__(self, table: Collection[str], lang: str, aliases: Aliases | None = None) -> None:
        self._table, self._lang, self._aliases = table, lang, aliases
        self.aliased: dict[str, Alias] = {}  # the tokens that a graph says by an alias
        said = ((tuple(tokenise(word, lang)), word) for word in filter(_WRITTEN_ITS_OWN_WAY.search, table))
        self._compounds = {tokens: word for tokens, word in said if tokens != (word,)}
        # The first tokens of each compound, and the letter that comes next.
        self._joints = {(*t[:end], t[end][0]) for t in self._compounds for end in range(1, len(t))}
        self._beginnings = {joint[:-1] for joint in self._joints}
        self._parts = {token for tokens in self._compounds for token in tokens}

    def aliases(self, tokens: Iterable[str], slots: Mapping[str, Slot]) -> dict[str, Alias]:
        """For those of the tokens and listed words that the table lacks, and for odd names that it has."""
        names: dict[str, str] = {}  # a token, to the word as it is written
        passed: set[str] = set()
        for slot in sorted(slots.values(), key=lambda slot: len(slot.values)):
            for listed in slot.values:
                texts, own = [listed.value, *listed.say], tokenise(listed.value, self._lang)
                if len(slot.values) > MOST_ALIASES or self._is_respelled(own, listed.say):
                    passed.update(own)
                    texts.pop(0)
                for text in texts:
                    written = {word.lower(): word for word in _WORD.findall(text)}
                    for token in tokenise(text, self._lang):
                        word = written.get(token, token)
                        if self._lacks(token) or self._is_odd(word, slot):
                            names.setdefault(token, word)
        names |= {t: t for t in tokens if self._lacks(t) and t not in passed and t not in names}
        return self._aliases.of(list(names.values())[:MOST_ALIASES]) if self._aliases else {}

    def _is_odd(self, word: str, slot: Slot) -> bool:
        """An acronym may be said as letters. A rare name has no decoys by meaning, so it needs rivals."""
        is_name = word[0].isupper() and not slot.open and len(slot.values) <= _MOST_RIVALLED
        return len(word) > 1 and (
            word.isupper() or (is_name and bool(self._aliases and self._aliases.is_rare(word.lower())))
        )

    def _lacks(self, token: str) -> bool:
        return token not in self._table and token not in self._parts

    def _is_respelled(self, own: list[str], say: Iterable[str]) -> bool:
        """Whether `say` tells how a value's own tokens sound, and does not only give other names for it."""
        for said in (tokenise(text, self._lang) for text in say if any(map(self._lacks, own))):
            changed = (
                [token for token in own if token not in said],
                [token for token in said if token not in own],
            )
            if (
                not any(map(self._lacks, said))
                and likeness(*changed, language(self._lang), True) >= _RESPELLING
            ):
                return True
        return False

    def sayable(self, token: str) -> list[str] | None:
        """The tokens to say for one. A short word that the table lacks is taken for a code, and spelled."""
        if token in self.aliased or not self._lacks(token):
            return [token]
        is_code = len(token) <= _LONGEST_CODE and all(letter in self._table for letter in token)
        return list(token) if is_code else None

    def respell(self, graph: Acceptor) -> None:
        """Turn a graph of tokens into one of the table's words. It must have no back-off arcs yet."""

        @cache
        def next_tokens(state: State) -> list[Arc]:
            arcs = [arc for arc in graph.arcs.get(state, ()) if arc[0]]
            for _, chance, target in (arc for arc in graph.arcs.get(state, ()) if not arc[0]):
                arcs += _scaled(chance, next_tokens(target))
            return arcs

        @cache
        def words(tokens: Tokens, target: State) -> list[Arc]:
            """The words that these tokens make, or begin, with the chance of the rest."""
            found: list[Arc] = [] if (word := self._word(tokens)) is None else [(word, 1.0, target)]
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
        if self.aliased:
            for state, arcs in list(graph.arcs.items()):
                graph.arcs[state] = [arc for arc in arcs if arc[0] not in self.aliased]
                self._add_aliases(graph, state, arcs)

    def _add_aliases(self, graph: Acceptor, source: State, arcs: list[Arc]) -> None:
        """Only these paths write a name, so an alias's words stay themselves everywhere else."""
        taken = {word for word, _, _ in arcs}
        for name, chance, target in (arc for arc in arcs if arc[0] in self.aliased):
            for words, weight in self.aliased[name].ways.items():
                said = [*(written_as(word, PIECE) for word in words[:-1]), written_as(words[-1], name)]
                states = [*((name, target, words[at:]) for at in range(1, len(words))), target]
                graph.add(source, said[0], chance * weight, states[0])
                for state, word, following in zip(states, said[1:], states[1:], strict=False):
                    graph.arcs[state] = [(word, 1.0, following)]
            for rival in self.aliased[name].rivals if source != () else ():
                if rival not in taken:
                    graph.add(source, rival, chance * _RIVAL, target)
                    taken.add(rival)

    def _word(self, tokens: Tokens) -> str | None:
        if len(tokens) == 1 and (not tokens[0] or tokens[0] in self._table or tokens[0] in self.aliased):
            return tokens[0]
        if tokens not in self._compounds and len(tokens) == 2 and self._word(tokens[:1]) is None:
            return self._word(tokens[1:])  # with no `l'ortie` in the table, `ortie` is the nearest
        return self._compounds.get(tokens)

    def notice(self, words: Iterable[str], slots: Mapping[str, Slot]) -> str | None:
        """A line that names the words which cannot be said, even with an alias."""
        aliased = self.aliases(words := list(words), slots)

        def lacking(tokens: Iterable[str]) -> set[str]:
            return {token for token in tokens if not (token in aliased or self.sayable(token))}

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
