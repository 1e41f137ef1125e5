"""The steps from words to commands, in their order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from slu_stream.frames import Concept, Doubt, Frame, Hypothesis, Intent
from slu_stream.home.commands import Outcome, Question
from slu_stream.home.records import Home
from slu_stream.home.replies import Replies
from slu_stream.home.templates import Templates, written_templates
from slu_stream.slots import Context
from slu_stream.understanding.choosing import best_supported
from slu_stream.understanding.pipeline import THRESHOLD


class Agent:
    """`custom` holds the documents of hassil sentence files, as YAML gives them.

    `said_as` gives other spellings in which a recogniser may write a name, or a word of one.
    """

    def __init__(
        self,
        home: Home,
        language: str = "en",
        custom: Sequence[Mapping[str, Any]] = (),
        said_as: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.home, self.language = home, language
        self.document = written_templates(language, custom)
        self._templates = Templates(self.document, home, language)
        self._replies = Replies(self.document["responses"])

    def understand(
        self, utterance: str | Hypothesis, area: str | None = None, question: Question | None = None
    ) -> Outcome:
        heard = Hypothesis.from_text(utterance) if isinstance(utterance, str) else utterance
        words = [word.word for word in heard.words]
        frame = Frame(
            "final", heard.id, heard.source, "no_match", 0.0, heard.text, None, None, None, (), heard.words
        )
        if not (command := self._templates.match(words, area)):
            return Outcome(frame.doubted(Doubt("out_of_domain")), speech=self._replies.not_understood)
        spans = {name: command.spans.get(name, (0, 0)) for name in command.slots}
        concepts = [Concept(n, " ".join(words[slice(*s)]), command.slots[n], s) for n, s in spans.items()]
        frame = replace(
            frame, status="ok", confidence=1.0, intent=Intent(command.intent), concepts=tuple(concepts)
        )
        return Outcome(frame, (replace(command, reply=self._replies.to(command, words)),))

    def spelled(self, text: str) -> str:
        return text

    def at(self, area: str | None = None, question: Question | None = None) -> "Satellite":
        return Satellite(self, area, question)


@dataclass(frozen=True)
class Satellite:
    """An agent as it listens in one area, with what rescoring needs of an `Understanding`."""

    agent: Agent
    area: str | None
    question: Question | None
    threshold: float = THRESHOLD

    @property
    def language(self) -> str:
        return self.agent.language

    def frames(self, hypotheses: Sequence[Hypothesis], context: Context, brief: bool = False) -> list[Frame]:
        return [self.agent.understand(each, self.area, self.question).frame for each in hypotheses]

    def choose(self, frames: Sequence[Frame], weights: Sequence[float]) -> Frame:
        return best_supported(frames, weights, self.threshold)
