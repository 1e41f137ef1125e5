"""Commands as ordinary frames."""

from collections.abc import Sequence
from dataclasses import replace

from slu_stream.frames import Concept, Doubt, Frame, Hypothesis, Intent
from slu_stream.home.commands import Choice, Command, RefusalError, Step
from slu_stream.home.corrections import CANCELLED


def frame_of(heard: Hypothesis, steps: Sequence[Step]) -> Frame:
    frames = [_of_step(heard, step) for step in steps]
    if len(frames) == 1:
        return frames[0]
    requests = []
    for frame, step in zip(frames, steps, strict=True):
        start, end = span = _command(step).span
        requests.append(
            replace(frame, span=span, text=" ".join([word.word for word in heard.words[start:end]]))
        )
    return Frame.of_requests(requests)


def refused(heard: Hypothesis, refusal: RefusalError) -> Frame:
    frame = _of_command(heard, refusal.command) if refusal.command else _blank(heard)
    return replace(frame.doubted(refusal.doubt), cancelled=refusal.doubt is CANCELLED)


def _command(step: Step) -> Command:
    return next(iter(step.commands.values())) if isinstance(step, Choice) else step


def _of_step(heard: Hypothesis, step: Step) -> Frame:
    frame = _of_command(heard, _command(step))
    if isinstance(step, Choice):
        because = f"{len(step.commands)} devices fit"
        return frame.doubted(Doubt("ambiguous", "area" if step.is_group else "name", because))
    return frame


def _blank(heard: Hypothesis) -> Frame:
    words = heard.words
    times = (words[0].start, words[-1].end) if words else (None, None)
    return Frame("final", heard.id, heard.source, "no_match", 0.0, heard.text, *times, None, (), words)


def _of_command(heard: Hypothesis, command: Command) -> Frame:
    concepts = []
    for name, value in command.slots.items():
        start, end = span = command.spans.get(name, (0, 0))
        said = heard.words[start:end]
        times = (said[0].start, said[-1].end) if said else (None, None)
        concepts.append(
            Concept(name, " ".join([w.word for w in said]), value, span, *times, command.confidence)
        )
    return replace(
        _blank(heard),
        status="ok",
        confidence=command.confidence,
        intent=Intent(command.intent, None, command.confidence),
        concepts=tuple(sorted(concepts, key=lambda concept: (concept.span, concept.name))),
    )
