"""A telephone line that identifies its caller: one question at a time, and "did you say" where in doubt.

slu-stream train examples/caller-en.yaml -o caller
python examples/identify_caller.py caller            # at the microphone
python examples/identify_caller.py caller call.wav   # or from a mono recording
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import slu_stream
from slu_stream import Context, Frame, Model
from slu_stream.audio.blocks import Samples
from slu_stream.audio.files import read_samples
from slu_stream.batch import steps

RATE, CHUNK, TRIES = 16000, 800, 3
QUESTIONS = {
    "account": "What is your eight-digit account number?",
    "birth": "And your date of birth?",
    "surname": "Please spell your last name.",
}
CUSTOMERS = {
    "44719023": {"birth": "1963-06-26", "surname": "Miller"},
    "55000819": {"birth": "1985-03-03", "surname": "Smyth"},
}


class HandOverError(Exception):
    """The caller asked for a person, could not be understood, or hung up."""


class Line:
    def __init__(self, model: Model, audio: Iterable[Samples], say: Callable[[str], None]) -> None:
        self.listener, self.say = model.listen(RATE, partials=False), say
        self.turns = (frame for step in steps(self.listener, audio) for frame in step.settled)

    def ask(self, question: str, slot: str, intent: str) -> Frame:
        self.say(question)
        self.listener.context = Context(expect=slot, intents=[intent, "operator", "repeat"])
        frame = next(self.turns, None)
        if frame is None or (frame.status == "ok" and frame.intent.name == "operator"):
            raise HandOverError
        return frame

    def find_out(self, slot: str) -> Any:
        for _ in range(TRIES):
            frame = self.ask(QUESTIONS[slot], slot, f"give_{slot}")
            for concept in (each for each in frame.concepts if each.name == slot and each.value):
                if frame.status == "ok":
                    return concept.value
                for value in [concept.value, *(rival.value for rival in concept.rivals)][:2]:
                    if self.agrees(f"Did you say {' '.join(value.upper()) if slot != 'birth' else value}?"):
                        return value
            if frame.status != "ok":
                self.say("Sorry, I didn't get that.")
        raise HandOverError

    def agrees(self, question: str) -> bool:
        frame = self.ask(question, "confirm", "answer")
        return frame.status == "ok" and [concept.value for concept in frame.concepts] == [True]


def identify(model: Model, audio: Iterable[Samples], say: Callable[[str], None] = print) -> str | None:
    """The caller's account number, or None if the call goes to a person."""
    line = Line(model, audio, say)
    try:
        answers = {slot: line.find_out(slot) for slot in QUESTIONS}
    except HandOverError:
        answers = {"account": None}
    if CUSTOMERS.get(account := answers.pop("account")) != answers:
        say("Let me put you through to someone.")
        return None
    say(f"Thank you, {answers['surname']}. I have found your account.")
    return account


def chunks(path: str | None) -> Iterator[Samples]:
    if path:
        samples = read_samples(path)
        yield from (samples[at : at + CHUNK] for at in range(0, len(samples), CHUNK))
        return
    import sounddevice

    with sounddevice.InputStream(RATE, channels=1, dtype="int16", latency=0.5) as stream:
        while True:
            yield stream.read(CHUNK)[0][:, 0]


if __name__ == "__main__":
    loaded = slu_stream.load(sys.argv[1])
    loaded.prepare()
    identify(loaded, chunks(sys.argv[2] if len(sys.argv) > 2 else None))
