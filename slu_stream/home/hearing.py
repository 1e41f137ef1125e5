"""Speech in a home: a listener whose graph has the home's names, and whose frames are an agent's."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from slu_stream.bundle import Manifest
from slu_stream.frames import Doubt, Frame, Hypothesis, Intent, Word
from slu_stream.home.agent import Agent
from slu_stream.home.commands import Question
from slu_stream.home.sentences import Sentences
from slu_stream.labels import Labels
from slu_stream.languages import language, speak
from slu_stream.slots import Context, Slot
from slu_stream.streaming.endpoint import Pauses
from slu_stream.streaming.listener import Listener
from slu_stream.streaming.recognisers import Recognisers
from slu_stream.streaming.rescoring import Rescorer
from slu_stream.understanding.choosing import best_supported
from slu_stream.values import Listing

CLEAR = 0.7
"""The share of the recogniser's hypotheses that a meaning needs."""

_ONE_TURN = Pauses(short=Pauses().max_turn, long=Pauses().max_turn)  # the client ends the utterance
_HOME_WORDS = {"name", "conversation_command"}  # wildcards that the home's own graph hears best
_SURE = 0.9  # a word's confidence
_MAY_HIDE_A_NAME = Doubt("unknown_value", "name", "words that were not made out may name another device")
_NONSENSE = Doubt("low_confidence", None, "these words ask for nothing, and may have been misheard")
_NO_CONTEXT = Context(None)


class Hearing:
    """Making one compiles a graph, unless the cache has it. Any number of threads may share it."""

    def __init__(self, agent: Agent, asr_model: Path | None = None) -> None:
        self.agent = agent
        sentences = Sentences(agent)
        manifest = Manifest("home", agent.language, Labels((), ()), sentences.slots)
        self._recognisers = Recognisers(manifest, sentences.ngrams, sentences.slots, asr_model, None)
        slots = defaultdict(Slot, dict.fromkeys(sentences.open - _HOME_WORDS, Slot(open=True)))
        self._understander = HomeUnderstander(agent, agent.language, manifest, slots)
        if notice := self._recognisers.spelling().notice((), sentences.slots):
            logging.getLogger("slu_stream").warning(notice.replace("a `say` alias", "an alias"))

    def listen(self, sample_rate: float) -> Listener:
        """Its frames are `ok` where a request was clearly heard, even if its device is yet to be settled."""
        return Listener(
            self._understander,
            self._recognisers,
            sample_rate,
            source=None,
            context=_NO_CONTEXT,
            pauses=_ONE_TURN,
            partials=False,
            alternatives=0,
            phrases=(),
        )

    def as_answer(self, frame: Frame, area: str | None, question: Question) -> Frame:
        """The recogniser's hypotheses weighed again, now that it is known what was asked and where."""
        return Rescorer(replace(self._understander, area=area, question=question), _NO_CONTEXT).choose(
            frame.n_best
        )


def empty_frame(heard: Hypothesis) -> Frame:
    return Frame(
        "final", heard.id, heard.source, "no_match", 0, heard.text, None, None, None, (), heard.words
    )


@dataclass
class HomeUnderstander:
    """Speech-to-text is not told which satellite it hears, so a doubt about the device is left for later."""

    agent: Agent
    language: str
    manifest: Manifest
    slots: Mapping[str, Slot]
    area: str | None = None
    question: Question | None = None
    threshold: float = CLEAR

    def frames(self, hypotheses: Sequence[Hypothesis], context: Context, brief: bool = False) -> list[Frame]:
        """Brief frames only tell a listener when a turn is over, which the client decides."""
        return [empty_frame(each) if brief else self._frame(each) for each in hypotheses]

    def _frame(self, heard: Hypothesis) -> Frame:
        """Several requests, and any question about them, become one meaning, to be weighed as a whole."""
        outcome = self.agent.understand(heard, self.area, self.question)
        frame, requests = outcome.frame, outcome.frame.requests or [outcome.frame]
        is_spelled_out = outcome.commands and all(command.response for command in outcome.commands)
        if not is_spelled_out and self._may_hide_a_name(heard.words):
            return frame.doubted(_MAY_HIDE_A_NAME)
        if all(
            each.status == "ok" or {doubt.kind for doubt in each.doubts} == {"ambiguous"} for each in requests
        ):
            intent = Intent(
                " ".join([*(each.intent.name for each in requests if each.intent), outcome.speech])
            )
            concepts = tuple(concept for each in requests for concept in each.concepts)
            return replace(
                frame, status="ok", confidence=1, intent=intent, concepts=concepts, doubts=(), requests=()
            )
        is_nonsense = {doubt.kind for doubt in frame.doubts} == {"out_of_domain"}
        return replace(frame, doubts=(_NONSENSE,)) if is_nonsense else frame

    def _may_hide_a_name(self, words: Sequence[Word]) -> bool:
        """Whether an unclear word lies between an article and a device, as in "the go v strip"."""
        own, (tokens, owners) = language(self.language), speak([word.word for word in words], self.language)
        named = {
            at for mention in self.agent.names.mentions(tokens) for at in range(mention.start, mention.end)
        }
        between: list[Word] | None = None  # since an article
        for at, token in enumerate(tokens):
            if at in named and any((word.confidence or 1) < _SURE for word in between or ()):
                return True
            if at in named or token in own.cues.prepositions | own.cues.both:
                between = None
            elif between is None:
                between = [] if token in own.phrases.articles else None
            elif self.agent.vocabulary.meanings.get((token,), ("",))[0] != "cue":
                between.append(words[owners[at]])
        return False

    def choose(self, frames: Sequence[Frame], weights: Sequence[float]) -> Frame:
        """A device that the home lacks is no sign of mishearing, so any refusal counts against a request."""
        refused = [weight * (frame.status != "ok") for frame, weight in zip(frames, weights, strict=True)]
        if sum(refused) > self.threshold * sum(weights):
            weights = refused
        return best_supported(frames, weights, self.threshold)

    def check(self, context: Context) -> None:
        """A home's listeners are given no context."""

    def listings(self, name: str, context: Context) -> list[Listing]:
        """No slot is prompted for."""
        return []
