"""Whether a sentence with words that the vocabulary lacks is still a request, as the encoder hears it."""

from collections.abc import Sequence
from math import exp, inf
from string import Template

from slu_stream.bundle import pack_encoder
from slu_stream.encoder import ACTS, Encoded
from slu_stream.frames import Doubt
from slu_stream.home.actions import Action
from slu_stream.home.commands import RefusalError
from slu_stream.home.vocabulary import Vocabulary
from slu_stream.languages import tokenise
from slu_stream.understanding.acts import act_doubt, foreign_act

# Log odds that a sentence and an action's wording make the same request:
_LEAST = (2.5, 2.0, 0.5)  # with no cue; with a cue that asks for the action; with its aim named too
_LEAD = 2.0  # over any other action
_STATED = 0.7  # a chance


class Likeness:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._encoder = vocabulary, pack_encoder(vocabulary.lang)

    def _encoded(self, text: str) -> Encoded:
        return self._encoder.encode(tuple(tokenise(text, self._vocabulary.lang)))

    def check_act(self, text: str, most: float = 0.5) -> None:
        """Refuse a question, a statement and the like, if its chance is above `most`."""
        act, chance = foreign_act(self._encoded(text).acts, {})
        if chance > most:
            raise RefusalError(act_doubt(act, chance))

    def is_statement(self, text: str) -> bool:
        return bool(self._encoded(text).acts[ACTS.index("statement")] > _STATED)

    def likest(
        self, text: str, actions: Sequence[Action], thing: str, value: str, signs: int
    ) -> tuple[Action, float]:
        """The action that a text with `thing` and `value` in it asks for, and the chance of that.

        The more `signs` of a request it has, up to two, the less like the action's wording it need be.
        """
        self.check_act(text)
        said, ranked = self._encoded(text), []
        for action in actions:
            templates = self._vocabulary.wordings[action.name]
            wordings = [Template(each).substitute(thing=thing, value=value) for each in templates]
            log_odds = max(self._encoder.compare(said, self._encoded(each)).log_odds for each in wordings)
            ranked.append((log_odds, action, wordings[0]))
        (best, action, wording), *others = sorted(ranked, key=lambda each: -each[0])
        if best < max(_LEAST[signs], others[0][0] + _LEAD if others else -inf):
            raise RefusalError(Doubt("unexplained_words", None, f'its wording differs from "{wording}"'))
        return action, round(1 / (1 + exp(-best - 1)), 4)
