"""The Wyoming protocol: a speech-to-text service and an intent service on one port."""

import asyncio
from asyncio import StreamReader, StreamWriter
from contextlib import suppress
from functools import partial
from typing import Any, cast

from wyoming import info
from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.error import Error
from wyoming.event import Event, Eventable, async_read_event, async_write_event
from wyoming.intent import Recognize
from wyoming.ping import Ping, Pong

from slu_stream.errors import SluError
from slu_stream.server.capacity import LAST_WAIT, CallShare, Capacity, FullError
from slu_stream.server.messages import RecognizeRequest, TranscribeRequest, explain, read
from slu_stream.server.service import Service, base_language
from slu_stream.server.settings import MAX_MESSAGE
from slu_stream.server.transcription import Transcription


async def start(service: Service, capacity: Capacity) -> asyncio.Server:
    async def handle(reader: StreamReader, writer: StreamWriter) -> None:
        with suppress(OSError):  # the client has gone, or takes nothing
            if (status := capacity.status()) != "ok":
                await _close(reader, writer, Error(f"the server is {status}", status))
            else:
                with capacity.admit() as share:
                    error = await _Conversation(service, share, reader, writer).run()
                    await _close(reader, writer, error)
        writer.transport.abort()

    settings = capacity.settings
    return await asyncio.start_server(handle, settings.host, settings.wyoming_port, limit=MAX_MESSAGE)


def _describe(service: Service) -> info.Info:
    maker = info.Attribution("slu-stream", "")
    about: dict[str, Any] = {"attribution": maker, "installed": True, "version": None}
    program = {"name": "slu-stream", "description": "slu-stream", **about}
    model = {"name": service.name, "description": service.name, **about}
    return info.Info(
        asr=[info.AsrProgram(models=[info.AsrModel(languages=[service.language], **model)], **program)],
        intent=[
            info.IntentProgram(models=[info.IntentModel(languages=[*service.languages], **model)], **program)
        ],
    )


async def _close(reader: StreamReader, writer: StreamWriter, error: Error | None) -> None:
    """Read on until the client closes: closing on unread audio would reset it, and lose our last event."""
    async with asyncio.timeout(LAST_WAIT):
        if error:
            await async_write_event(error.event(), writer)
        writer.write_eof()
        while await reader.read(MAX_MESSAGE):
            pass
        writer.close()
        await writer.wait_closed()


class _BoundedReader:
    """The library reads as many bytes as a header announces, and takes a bad header for the stream's end."""

    def __init__(self, reader: StreamReader) -> None:
        self._reader = reader
        self.readline = reader.readline

    async def readexactly(self, size: int) -> bytes:
        if size > MAX_MESSAGE:
            raise SluError(f"an event's data and payload may each have {MAX_MESSAGE} bytes at most")
        return await self._reader.readexactly(size)

    async def read_event(self) -> Event | None:
        with suppress(AttributeError, KeyError, TypeError, RecursionError, asyncio.IncompleteReadError):
            if event := await async_read_event(cast(StreamReader, self)):
                return Event(event.type, read("data", event.data, dict), event.payload)
        if self._reader.at_eof():
            return None
        raise SluError("this is not a Wyoming event")


class _Conversation:
    def __init__(
        self, service: Service, share: CallShare, reader: StreamReader, writer: StreamWriter
    ) -> None:
        self._service, self._settings = service, share.settings
        self._share, self._reader, self._writer = share, _BoundedReader(reader), writer
        self._transcription: Transcription | None = None
        self._heard: dict[str, Any] = {}  # the last transcript's context

    async def run(self) -> Error | None:
        """An utterance that the client has not ended still gets its transcript, before any error."""
        error = await self._converse()
        if transcription := self._transcription:
            with suppress(Exception):  # after a fault of ours, the listener may fail again
                transcript = await self._share.work(partial(transcription.finish, cut_off=True))
                if transcript.text or not error:
                    async with asyncio.timeout(LAST_WAIT):
                        await self._send_transcript(transcript)
        return error

    async def _converse(self) -> Error | None:
        try:
            while not self._share.must_end(self._transcription is not None):
                if (event := await self._share.wait(self._reader.read_event())) is None:
                    return None
                await self._handle(event)
                await asyncio.sleep(0)  # reading from a full buffer never gives the other calls a turn
        except TimeoutError:
            if not self._share.stopping:
                return Error(f"idle for {self._settings.idle:g} seconds", "idle")
        except ConnectionError:
            raise
        except FullError as error:
            return Error(str(error), "full")
        except Exception as error:
            return Error(explain(error), "bad-request" if isinstance(error, SluError) else "internal")
        return None

    async def _handle(self, event: Event) -> None:
        """Events of other kinds are dropped, as the protocol asks."""
        if AudioChunk.is_type(event.type):
            transcription = self._transcription or await self._begin({})
            pcm = transcription.pcm_of(event.data, event.payload or b"")
            await self._share.feed(transcription.feed, pcm, transcription.rate)
        elif Transcribe.is_type(event.type):
            await self._begin(event.data)
        elif AudioStart.is_type(event.type):
            if not self._transcription or self._transcription.rate:
                await self._begin({})
        elif AudioStop.is_type(event.type):
            transcription = self._transcription or await self._begin({})
            await self._send_transcript(await self._share.work(transcription.finish))
        elif Recognize.is_type(event.type) or Transcript.is_type(event.type):
            request = read(event.type, event.data, RecognizeRequest)
            heard = self._heard if Recognize.is_type(event.type) else None
            for reply in await self._share.work(partial(self._service.answer, request, heard)):
                await self._send(reply)
        elif info.Describe.is_type(event.type):
            await self._send(_describe(self._service))
        elif Ping.is_type(event.type):
            await self._send(Pong(event.data.get("text")))

    async def _begin(self, fields: dict[str, Any]) -> Transcription:
        request = read("transcribe", fields, TranscribeRequest)
        language = request.language or self._service.language
        if base_language(language) != self._service.language:
            raise SluError(f"this server's language is {self._service.language}, not {language[:20]!r}")
        self._transcription = await self._share.work(partial(self._service.transcription, request))
        return self._transcription

    async def _send_transcript(self, transcript: Transcript) -> None:
        self._transcription, self._heard = None, transcript.context or {}
        await self._send(transcript)

    async def _send(self, reply: Eventable) -> None:
        await self._share.wait(async_write_event(reply.event(), self._writer))
