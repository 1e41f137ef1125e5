"""A home on a Wyoming port: speech-to-text, and a conversation agent.

Home Assistant sends speech and text on separate connections, with nothing that ties the two, and may give the
text to another agent. So speech that is not to be acted on never leaves as words: its transcript is a ticket.
"""

import gc
import logging
import re
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from itertools import count
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

from msgspec import Struct
from wyoming.asr import Transcript
from wyoming.event import Eventable
from wyoming.handle import Handled
from wyoming.intent import Entity, Intent, NotRecognized

from slu_stream.errors import SluError
from slu_stream.frames import Frame, Hypothesis
from slu_stream.home.agent import Agent
from slu_stream.home.commands import Command, Outcome, Question
from slu_stream.home.hearing import Hearing, empty_frame
from slu_stream.home.installation import Installation
from slu_stream.home.transcripts import transcript
from slu_stream.languages import LANGUAGES
from slu_stream.server.messages import RecognizeRequest, TranscribeRequest, read
from slu_stream.server.service import Recent, base_language, series
from slu_stream.server.transcription import Transcription
from slu_stream.streaming.listener import CUT_OFF

Documents = Sequence[Mapping[str, Any]]  # of hassil sentence files

_MEMORY = 60  # seconds, of a ticket and of a question
_TICKET = re.compile(r"\(\?[0-9a-f]{8}\)")

log = logging.getLogger("slu_stream")


class _Speaker(Struct):
    """The context of Home Assistant's `transcript`. Other clients may name an area."""

    conversation_id: str | None = None
    satellite_id: str | None = None
    device_id: str | None = None
    area: str | None = None


class _Known(NamedTuple):
    installation: Installation
    agent: Callable[[str], Agent]  # for a language


class HomeService:
    name = "slu-stream"

    def __init__(
        self,
        installation: Installation,
        language: str,
        *,
        custom: Mapping[str, Documents] | None = None,
        area: str | None = None,
        asr_model: Path | None = None,
    ) -> None:
        """`custom` is by language. `area` is where a request comes from if its satellite has none."""
        self.language, self._custom, self._area, self._asr_model = language, custom or {}, area, asr_model
        self.languages: Sequence[str] = LANGUAGES
        self._unclear, self._questions = Recent[Frame](_MEMORY), Recent[Question | None](_MEMORY)
        self._known = self._know(installation)
        self._heard_as: object = None
        self._fit_hearing()

    def follow(self, changes: Iterator[Installation]) -> None:
        """Text is understood in the changed home at once, and speech when its graph is ready."""
        builder = ThreadPoolExecutor(1, "graph")

        def refit() -> None:
            try:
                self._fit_hearing()
            except Exception as error:  # nothing else would report it
                log.warning(f"the home's new names cannot be heard: {str(error) or type(error).__name__}")

        def take_changes() -> None:
            for installation in changes:
                self._known = self._know(installation)
                with suppress(RuntimeError):  # the process is ending
                    builder.submit(refit)

        Thread(target=take_changes, name="home", daemon=True).start()

    def _know(self, installation: Installation) -> _Known:
        return _Known(
            installation, cache(lambda lang: Agent(installation.home, lang, self._custom.get(lang, ())))
        )

    def _fit_hearing(self) -> None:
        """Calls that are under way keep the graph that they began with."""
        installation, agent_for = self._known
        home, triggers = installation.home, installation.triggers
        if self._heard_as != (home, triggers):
            agent = agent_for(self.language)
            if triggers:
                agent = Agent(
                    home, self.language, [*self._custom.get(self.language, ()), _document(triggers)]
                )
            gc.disable()  # collections would take a third of the time, and stall the calls under way
            try:
                self._hearing, self._heard_as = Hearing(agent, self._asr_model), (home, triggers)
            finally:
                gc.enable()
            log.info(
                f"listening for {len(home.entities)} entities in {len(home.areas)} areas ({self.language})"
            )

    def transcription(self, request: TranscribeRequest) -> Transcription:
        hearing = self._hearing
        return Transcription(
            hearing.listen, _whole, partial(self._transcript, hearing.agent, request.context)
        )

    def _transcript(self, agent: Agent, context: dict[str, Any] | None, frame: Frame) -> Transcript:
        text = transcript(agent, frame) if frame.status == "ok" else None
        if text is None and frame.words:
            text = f"(?{secrets.token_hex(4)})"
            if CUT_OFF not in frame.doubts:
                self._unclear.put(text, frame)
        return Transcript(text or "", context=context, language=self.language)

    def answer(self, request: RecognizeRequest, heard: Mapping[str, Any] | None) -> Sequence[Eventable]:
        installation, agent_for = self._known
        if (lang := base_language(request.language or self.language)) not in self.languages:
            raise SluError(f"this server's languages are {' and '.join(self.languages)}, not {lang[:20]!r}")
        speaker, context = read("context", request.context, _Speaker), request.context
        places = [installation.places.get(id or "") for id in (speaker.satellite_id, speaker.device_id)]
        area = next(filter(None, [*places, speaker.area, self._area]), None)
        conversation = speaker.conversation_id, speaker.satellite_id, speaker.device_id
        question = self._questions.get(conversation) if any(conversation) else None
        if _TICKET.fullmatch(text := request.text.strip()):
            outcome = self._redeem(text, agent_for(lang), area, question)
        else:
            outcome = agent_for(lang).understand(text, area, question)
        self._questions.put(conversation, outcome.question)
        if outcome.commands:
            area_id = installation.area_ids.get(area or "")
            return series([_intent(command, area_id, context) for command in outcome.commands], context)
        if outcome.question:
            return [Handled(outcome.speech, context, continue_conversation=True)]
        return [NotRecognized(outcome.speech, context)]

    def _redeem(self, ticket: str, agent: Agent, area: str | None, question: Question | None) -> Outcome:
        """Clear speech may yet lack its device, or be an answer. Any other comes to nothing."""
        if frame := self._unclear.get(ticket):
            frame = self._hearing.as_answer(frame, area, question) if question else frame
            outcome = agent.understand(frame.text, area, question)
            if frame.status == "ok" or not (outcome.commands or outcome.question):
                return outcome
        return agent.understand("")


def _whole(turns: list[Frame]) -> Frame:
    """An utterance has a second turn only if it is too long, and then each is cut off."""
    spoken = [turn for turn in turns if turn.words] or [empty_frame(Hypothesis(()))]
    return spoken[0] if len(spoken) == 1 else spoken[0].doubted(CUT_OFF)


def _intent(command: Command, area_id: str | None, context: dict[str, Any] | None) -> Intent:
    """Home Assistant's own agent tells a custom intent the satellite's area, but its Wyoming one does not."""
    preferred = {"preferred_area_id": area_id} if area_id and not command.intent.startswith("Hass") else {}
    entities = [Entity(name, value) for name, value in {**command.slots, **preferred}.items()]
    return Intent(command.intent, entities, command.reply or None, context)


def _document(triggers: Sequence[str]) -> dict[str, Any]:
    """Home Assistant runs these itself, given their words. Their lists are wildcards, and rules are void."""
    numbers, triggers = count(), [each for each in triggers if "<" not in each]
    sentences = [re.sub(r"\{[^{}]*\}", lambda _: f"{{words{next(numbers)}}}", each) for each in triggers]
    lists = {f"words{number}": {"wildcard": True} for number in range(next(numbers))}
    return {"intents": {"SentenceTrigger": {"data": [{"sentences": sentences}]}}, "lists": lists}
