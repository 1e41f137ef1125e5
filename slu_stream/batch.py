"""Recordings through the streaming path: one at a time, or many at once on any executor."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from slu_stream.asr.endpoint import Pauses
from slu_stream.audio.blocks import Samples
from slu_stream.audio.files import open_audio
from slu_stream.frames import Event, Frame
from slu_stream.listener import Listener, settled
from slu_stream.model import Model
from slu_stream.slots import Context

_USUAL_PAUSES = Pauses()


def events_of(listener: Listener, chunks: Iterable[Samples]) -> Iterator[Event]:
    for chunk in chunks:
        yield from listener.feed(chunk.tobytes())
    yield from listener.flush()


def frames_of_file(
    model: Model,
    path: str | PathLike[str],
    context: Context | None = None,
    channel: int | None = None,
    pauses: Pauses = _USUAL_PAUSES,
) -> list[Frame]:
    """One final frame for each turn in a file. Without a context, relative dates stay unresolved."""
    with open_audio(path, channel) as audio:
        listener = model.listen(
            audio.rate,
            source=Path(path).stem,
            context=context or Context(None),
            pauses=pauses,
            partials=False,
        )
        return list(settled(events_of(listener, audio.chunks)))
