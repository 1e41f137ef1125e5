"""vosk-server's WebSocket protocol, and the health endpoint on the same port."""

import asyncio
import logging
import socket
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

import orjson
from msgspec.structs import asdict
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from slu_stream.errors import SluError
from slu_stream.model import Model
from slu_stream.server.access import has_token, origin_allowed
from slu_stream.server.call import Call
from slu_stream.server.capacity import LAST_WAIT, CallShare, Capacity, FullError
from slu_stream.server.messages import Config, OnlyContextFields, explain, read
from slu_stream.server.settings import MAX_MESSAGE

_MUTED_LOG = logging.Logger(__name__, logging.CRITICAL)  # the library's own log can quote messages and tokens
_MAX_READ = 8 * MAX_MESSAGE  # past this the library closes by itself, and no last frame can be sent


async def start(model: Model, capacity: Capacity) -> Server:
    async def handle(connection: ServerConnection) -> None:
        if (status := capacity.status()) != "ok":  # it filled up during the handshake
            await connection.close(CloseCode.TRY_AGAIN_LATER, status)
            return
        connection.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        with capacity.admit() as share:
            await _Conversation(model, connection, share).run()

    return await serve(
        handle,
        capacity.settings.host,
        capacity.settings.port,
        process_request=partial(_answer_or_admit, capacity),
        compression=None,
        ping_interval=None,  # older Asterisk takes a ping for an error; TCP's keepalive finds dead clients
        close_timeout=LAST_WAIT,
        max_size=_MAX_READ,
        max_queue=1,
        server_header=None,
        logger=_MUTED_LOG,
    )


def _answer_or_admit(capacity: Capacity, connection: ServerConnection, request: Request) -> Response | None:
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
    def __init__(self, model: Model, connection: ServerConnection, share: CallShare) -> None:
        self._settings, self._connection, self._share = share.settings, connection, share
        self._call = Call(model, self._settings)
        offered = connection.request.headers.get_all("Sec-WebSocket-Protocol") if connection.request else []
        self._is_asterisk = offered == ["ws"]

    async def run(self) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            code, error = await self._converse()
            with suppress(Exception):  # after a fault of ours, the listener may fail again
                await self._share.work(partial(self._call.end_turn, cut_off=True))
            async with asyncio.timeout(2 * LAST_WAIT):
                await self._close(code, error)
        self._connection.transport.abort()

    async def _converse(self) -> tuple[CloseCode, str | None]:
        """Answer messages until something ends the call, and say what."""
        try:
            while not self._share.must_end(self._call.in_turn):
                if len(message := await self._receive()) > MAX_MESSAGE:
                    return CloseCode.MESSAGE_TOO_BIG, f"a message may have {MAX_MESSAGE} bytes at most"
                if isinstance(message, bytes):
                    await self._share.feed(self._call.feed, message, self._call.config.sample_rate)
                    await self._send(self._call.reply())
                elif await self._handle_text(message) == "eof":
                    return CloseCode.NORMAL_CLOSURE, None
        except ConnectionClosed:
            raise
        except TimeoutError:
            if not self._share.stopping:
                return CloseCode.POLICY_VIOLATION, f"idle for {self._settings.idle:g} seconds"
        except FullError as error:
            return CloseCode.TRY_AGAIN_LATER, str(error)
        except Exception as error:
            ours = not isinstance(error, SluError)
            return CloseCode.INTERNAL_ERROR if ours else CloseCode.POLICY_VIOLATION, explain(error)
        return CloseCode.GOING_AWAY, None

    async def _receive(self) -> str | bytes:
        """Asterisk sends nothing while a call is on hold, and never reconnects, so only its turn is ended."""
        while True:
            try:
                return await self._share.wait(self._connection.recv())
            except TimeoutError:
                if self._share.stopping or not self._is_asterisk:
                    raise
            await self._share.work(partial(self._call.end_turn, cut_off=True))
            if self._call.has_finals:  # it would take any `text` for the answer to its next prompt
                await self._send({**self._call.reply(), "text": ""})

    async def _handle_text(self, text: str) -> str:
        try:
            message = read("a text message", orjson.loads(text), dict)
        except orjson.JSONDecodeError:
            raise SluError("a text message must be JSON; send audio in binary messages") from None
        if "config" in message or "context" in message:
            await self._share.work(partial(self._configure, message), 0.01 + len(text) / 10_000)
            return "config"
        for command in ("eof", "reset"):
            if message.get(command):
                await self._share.work(self._call.end_turn)
                await self._send(self._call.reply(final=True))
                return command
        raise SluError('a text message must be {"config": ...}, {"context": ...}, {"eof": 1} or {"reset": 1}')

    def _configure(self, message: dict[str, Any]) -> None:
        config = read("config", message.get("config"), dict)
        if astray := config.keys() & OnlyContextFields.__struct_fields__:
            raise SluError(f'{min(astray)} belongs in the context: {{"context": {{"{min(astray)}": ...}}}}')
        self._call.configure(read("config", asdict(self._call.config) | config, Config))
        for holder in (config, message):
            if "context" in holder:
                fields = read("context", holder["context"], OnlyContextFields)
                self._call.set_context(fields.over(self._settings.context))

    async def _send(self, reply: dict[str, Any]) -> None:
        await self._share.wait(self._connection.send(orjson.dumps(reply), text=True))

    async def _close(self, code: CloseCode, error: str | None) -> None:
        """A turn that was cut short is still delivered."""
        if self._call.has_finals:
            await self._send(self._call.reply())
        if error:
            await self._send({"error": error, "text": ""})  # Jigasi reads `text` wherever `partial` is not
        reason = (error or "").encode()[:120].decode(errors="ignore")
        await asyncio.gather(self._connection.close(code, reason), self._discard())

    async def _discard(self) -> None:
        """The client's closing frame may lie behind audio that it has already sent."""
        with suppress(ConnectionClosed):
            async for _ in self._connection:
                pass
