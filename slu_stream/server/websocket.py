"""vosk-server's WebSocket protocol, and the health endpoint on the same port."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

import orjson
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from slu_stream.errors import SluError
from slu_stream.model import Model
from slu_stream.server.access import has_token, origin_allowed
from slu_stream.server.call import Call
from slu_stream.server.capacity import LAST_WAIT, CallSlot, Capacity
from slu_stream.server.messages import CONTEXT_KEYS, explain, read_context, read_object
from slu_stream.server.settings import MAX_MESSAGE

_UNHEARD = logging.Logger(__name__, logging.CRITICAL)  # the library's own log can quote messages and tokens


async def start(model: Model, capacity: Capacity) -> Server:
    async def handle(connection: ServerConnection) -> None:
        if (status := capacity.status()) != "ok":  # it filled up during the handshake
            await connection.close(CloseCode.TRY_AGAIN_LATER, status)
            return
        with capacity.line() as line:
            await _Conversation(model, capacity, connection, line).run()

    return await serve(
        handle,
        capacity.settings.host,
        capacity.settings.port,
        process_request=partial(_screen, capacity),
        compression=None,
        ping_interval=None,  # older Asterisk takes a ping for an error; the idle limit finds dead clients
        close_timeout=LAST_WAIT,
        max_size=MAX_MESSAGE,
        max_queue=4,
        server_header=None,
        logger=_UNHEARD,
    )


def _screen(capacity: Capacity, connection: ServerConnection, request: Request) -> Response | None:
    settings, status = capacity.settings, capacity.status()
    if request.path.partition("?")[0] == "/health":
        report = {"status": status, "calls": capacity.calls(), "max_calls": capacity.max_calls}
        code = HTTPStatus.OK if status == "ok" else HTTPStatus.SERVICE_UNAVAILABLE
        response = connection.respond(code, orjson.dumps(report).decode() + "\n")
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "application/json"
        return response
    if not origin_allowed(request, settings):
        return connection.respond(HTTPStatus.FORBIDDEN, "this page's origin needs --allow-origin\n")
    if settings.token and not has_token(request, settings.token):
        response = connection.respond(HTTPStatus.UNAUTHORIZED, "the token is missing or wrong\n")
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
    if status != "ok":
        return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, f"the server is {status}\n")
    return None


class _Conversation:
    def __init__(
        self, model: Model, capacity: Capacity, connection: ServerConnection, line: CallSlot
    ) -> None:
        self._settings, self._connection, self._line = capacity.settings, connection, line
        self._call = Call(model, self._settings)

    async def run(self) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            code, error = await self._converse()
            if code != CloseCode.INTERNAL_ERROR:
                await self._line.work(self._call.flush)
            async with asyncio.timeout(2 * LAST_WAIT):
                await self._close(code, error)
        self._connection.transport.abort()

    async def _converse(self) -> tuple[CloseCode, str | None]:
        """Answer messages until something ends the call, and say what."""
        try:
            while not self._line.must_end(self._call.in_turn):
                message = await self._line.wait(self._connection.recv())
                if isinstance(message, bytes):
                    await self._line.feed(self._call.feed, message, self._call.config.sample_rate)
                    await self._send(self._call.reply())
                elif await self._obey(message) == "eof":
                    return CloseCode.NORMAL_CLOSURE, None
        except ConnectionClosed:
            raise
        except TimeoutError:
            if not self._line.stopping:
                return CloseCode.POLICY_VIOLATION, f"idle for {self._settings.idle:g} seconds"
        except Exception as error:
            ours = not isinstance(error, SluError)
            return CloseCode.INTERNAL_ERROR if ours else CloseCode.POLICY_VIOLATION, explain(error)
        return CloseCode.GOING_AWAY, None

    async def _obey(self, text: str) -> str:
        try:
            message = read_object("a text message", orjson.loads(text))
        except orjson.JSONDecodeError:
            raise SluError("a text message must be JSON; send audio in binary messages") from None
        if "config" in message or "context" in message:
            await self._line.work(partial(self._configure, message), 0.01 + len(text) / 10_000)
            return "config"
        for command in ("eof", "reset"):
            if message.get(command):
                await self._line.work(self._call.flush)
                await self._send(self._call.reply(final=True))
                return command
        raise SluError('a text message must be {"config": ...}, {"context": ...}, {"eof": 1} or {"reset": 1}')

    def _configure(self, message: dict[str, Any]) -> None:
        config = read_object("config", message.get("config"))
        if astray := config.keys() & CONTEXT_KEYS:
            raise SluError(f'{min(astray)} belongs in the context: {{"context": {{"{min(astray)}": ...}}}}')
        self._call.configure(self._call.config.updated(config))
        self._call.words = bool(config.get("words", self._call.words))
        for holder in (config, message):
            if "context" in holder:
                fields = read_object("context", holder["context"])
                if not fields.keys() <= set(CONTEXT_KEYS):
                    raise SluError(f"a context can have only {', '.join(CONTEXT_KEYS)}")
                self._call.set_context(read_context(fields, self._settings.context))

    async def _send(self, reply: dict[str, Any]) -> None:
        await self._line.wait(self._connection.send(orjson.dumps(reply), text=True))

    async def _close(self, code: CloseCode, error: str | None) -> None:
        """A turn that was cut short is still delivered."""
        if self._call.has_finals:
            await self._send(self._call.reply())
        if error:
            await self._send({"error": error})
        reason = (error or "").encode()[:120].decode(errors="ignore")
        await asyncio.gather(self._connection.close(code, reason), self._discard())

    async def _discard(self) -> None:
        """The client's closing frame may lie behind audio that it has already sent."""
        with suppress(ConnectionClosed):
            async for _ in self._connection:
                pass
