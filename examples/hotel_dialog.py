"""A hotel-booking dialog: it asks for what is missing, and confirms what it is unsure of.

slu-stream train examples/hotel-en.yaml -o hotel
python examples/hotel_dialog.py hotel
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import slu_stream
from slu_stream import Frame, Listener, Model

RATE = 16000
QUESTIONS = {
    "room": "What kind of room would you like?",
    "guests": "For how many guests?",
    "arrival": "When do you arrive?",
    "nights": "For how many nights?",
}


def turns(listener: Listener, audio: Iterable[bytes]) -> Iterator[Frame]:
    """Each turn's frame, once the caller can no longer add to it."""
    held = None
    for chunk in audio:
        for event in listener.feed(chunk):
            if isinstance(event, Frame) and event.type == "final":
                if held and event.amends != held.id:
                    yield held
                held = event
        if held and not listener.amendable:
            yield held
            held = None
    yield from slu_stream.settled([held, *listener.flush()] if held else listener.flush())


def describe(values: dict[str, Any]) -> str:
    return ", ".join(f"{name}: {value}" for name, value in values.items())


def book(model: Model, audio: Iterable[bytes], say: Callable[[str], None] = print) -> dict[str, Any] | None:
    """The booking, or None if the caller gives up or hangs up."""
    listener = model.listen(RATE)
    booking: dict[str, Any] = {}
    doubtful: dict[str, Any] = {}
    say("Hello, how can I help?")
    for frame in turns(listener, audio):
        heard = {c.name: c.value for c in frame.concepts if c.value is not None}
        agreed = heard.pop("confirm", None)
        if frame.cancelled:
            say("All right, nothing is booked.")
            return None
        if frame.is_all_ok:  # a turn with several requests has the concepts of them all
            booking |= (doubtful if agreed else {}) | heard
        elif not heard or frame.status == "no_match":
            say("Sorry, I didn't catch that.")
        doubtful = {} if frame.is_all_ok or frame.status == "no_match" else heard
        missing = [name for name in QUESTIONS if name not in booking]
        if doubtful:
            say(f"Did you say {describe(doubtful)}?")
            listener.expect("confirm")
        elif missing:
            say(QUESTIONS[missing[0]])
            listener.expect(missing[0])
        else:
            say(f"Booked. {describe(booking)}.")
            return booking
    return None


def microphone() -> Iterator[bytes]:
    import sounddevice

    with sounddevice.RawInputStream(RATE, channels=1, dtype="int16", latency=0.5) as stream:
        while True:
            yield bytes(stream.read(RATE // 20)[0])


if __name__ == "__main__":
    book(slu_stream.load(sys.argv[1]), microphone())
