"""Whether a sentence with words that the vocabulary lacks is still a request, as the encoder hears it."""

from collections.abc import Sequence
from math import exp
from string import Template

from slu_stream.bundle import pack_encoder
from slu_stream.frames import Doubt
from slu_stream.home.actions import Action
from slu_stream.home.commands import RefusalError
from slu_stream.home.vocabulary import Vocabulary
from slu_stream.languages import tokenise
from slu_stream.understanding.acts import act_doubt, foreign_act

# Log odds that a sentence and an action's wording make the same request:
_CUED, _UNCUED = 0.0, 2.5  # the least, with and without a cue that asks for the action
_LEAD = 2.0  # over any other action, without a cue


class Likeness:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._encoder = vocabulary, pack_encoder(vocabulary.lang)

    def check_act(self, tokens: Sequence[str], most: float = 0.5) -> None:
        """Refuse a question, a statement and the like, if its chance is above `most`."""
        act, chance = foreign_act(self._encoder.encode(tuple(tokens)).acts, {})
        if chance > most:
            raise RefusalError(act_doubt(act, chance))

    def likest(
        self, tokens: Sequence[str], actions: Sequence[Action], thing: str, value: str, is_cued: bool
    ) -> tuple[Action, float]:
        """The action that the tokens ask for, and its chance. They hold `thing` and `value`."""
        self.check_act(tokens)
        said, lang = self._encoder.encode(tuple(tokens)), self._vocabulary.lang
        ranked = []
        for action in actions:
            wordings = [
                Template(w).substitute(thing=thing, value=value)
                for w in self._vocabulary.wordings[action.name]
            ]
            references = [self._encoder.encode(tuple(tokenise(wording, lang))) for wording in wordings]
            ranked.append(
                (max(self._encoder.compare(said, each).log_odds for each in references), action, wordings[0])
            )
        (best, action, wording), *others = sorted(ranked, key=lambda each: -each[0])
        if best < (_CUED if is_cued else max(_UNCUED, others[0][0] + _LEAD if others else _UNCUED)):
            raise RefusalError(Doubt("unexplained_words", None, f'its wording differs from "{wording}"'))
        return action, round(1 / (1 + exp(-best - 1)), 4)
