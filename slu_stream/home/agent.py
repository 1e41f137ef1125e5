"""The steps from words to commands, in their order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from slu_stream.frames import Doubt, Hypothesis
from slu_stream.home.answers import answered, wording
from slu_stream.home.commands import Command, Outcome, Question, RefusalError, Step
from slu_stream.home.framing import frame_of, refused
from slu_stream.home.knowledge import Knowledge
from slu_stream.home.literal import READ_ONLY, Literal
from slu_stream.home.pieces import Cutter, Piece
from slu_stream.home.records import Home
from slu_stream.home.replies import Replies, inert
from slu_stream.home.templates import Match, Templates
from slu_stream.home.turns import Turn
from slu_stream.languages import has_unheard, tokenise
from slu_stream.pacing import give_way
from slu_stream.understanding.doubts import UNHEARD

MOST_TOKENS = 80
_TOO_LONG = Doubt("out_of_domain", None, f"a request may have {MOST_TOKENS} spoken words at most")


class Agent:
    """`custom` holds the documents of hassil sentence files, as YAML gives them."""

    def __init__(self, home: Home, language: str = "en", custom: Sequence[Mapping[str, Any]] = ()) -> None:
        self._known = known = Knowledge(home, language)
        self.home, self.language, self.vocabulary, self.names = home, language, known.vocabulary, known.names
        self._literal = Literal(Templates(custom, home, known.names, language), known)
        self.document = self._literal.templates.document  # the package's, with the custom ones merged into it
        self._replies = Replies(self.document)

    def understand(
        self, utterance: str | Hypothesis, area: str | None = None, question: Question | None = None
    ) -> Outcome:
        """Of a hypothesis, only the best words are read: an n-best list is a `Rescorer`'s to weigh."""
        heard = Hypothesis.from_text(utterance) if isinstance(utterance, str) else utterance
        words = [word.word for word in heard.words]
        try:
            steps = self._steps(words, area, question)
        except RefusalError as refusal:
            return Outcome(refused(heard, refusal), speech=self._replies.not_understood)
        steps = [
            step for at, step in enumerate(steps) if not any(_repeats(step, each) for each in steps[:at])
        ]
        frame, commands = frame_of(heard, steps), [step for step in steps if isinstance(step, Command)]
        if len(commands) < len(steps):
            question = Question(tuple(steps))
            return Outcome(frame, speech=inert(wording(question, self.vocabulary)), question=question)
        replies = [self._replies.to(command, words) for command in commands]
        fresh = [
            "" if reply in replies[:at] and "{" not in reply else reply for at, reply in enumerate(replies)
        ]
        return Outcome(
            frame, tuple([replace(c, reply=reply) for c, reply in zip(commands, fresh, strict=True)])
        )

    def _steps(self, words: Sequence[str], area: str | None, question: Question | None) -> list[Step]:
        text = " ".join(words)
        if len(text) > 12 * MOST_TOKENS or len(tokens := tokenise(text, self.language)) > MOST_TOKENS:
            raise RefusalError(_TOO_LONG)
        if has_unheard(text) or not tokens:
            raise RefusalError(UNHEARD if has_unheard(text) else Doubt("no_words", None, "nothing was said"))
        give_way()
        cuttings = list(Cutter(words, self.names, self.vocabulary).cuttings())
        if question and (steps := answered(question, cuttings[0], area, self._known)):
            return steps
        match = self._literal.templates.match(words, area)
        if match and self._literal.stands(match, words):
            return [match.command]
        refusals = []
        for pieces in cuttings:
            give_way()
            try:
                steps = Turn(words, pieces, self._known, partial(self._literal.part, area=area)).steps(area)
            except RefusalError as refusal:
                refusals.append(refusal)
            else:
                return self._literal.better(match, steps, pieces) if match else steps
        if match := self._renamed(words, cuttings[0], area) or match:
            return self._literal.steps(match, words, cuttings[0], area)
        raise refusals[0]

    def _renamed(self, words: Sequence[str], pieces: Sequence[Piece], area: str | None) -> Match | None:
        """A device may be described in the templates of intents that have no action of ours, too."""
        others = {*READ_ONLY, "HassMediaSearchAndPlay", "HassClimateSetFanMode"}
        return next(
            (m for m in self._literal.renamed(words, pieces, area) if m.command.intent in others), None
        )


def _repeats(step: Step, earlier: Step) -> bool:
    if isinstance(step, Command) and isinstance(earlier, Command):
        return (step.intent, step.slots) == (earlier.intent, earlier.slots)
    return False
