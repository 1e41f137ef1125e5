"""Home Assistant's WebSocket API: asking it about its home, and asking again when that changes."""

import logging
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import orjson
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect
from websockets.uri import parse_uri

from slu_stream.errors import SluError
from slu_stream.home.installation import Installation, read_installation

_CHANGES = (
    *(f"{registry}_registry_updated" for registry in ("entity", "device", "area", "floor")),
    "automation_reloaded",
    "homeassistant_started",
)
_REREAD = 60  # seconds; an entity without a unique id comes, goes and is exposed without an event
_SETTLE = 0.3  # seconds, for the rest of a burst of changes
_PATIENCE, _FIRST_RETRY, _LAST_RETRY = 10, 0.5, 10  # seconds
_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
_PATH = "/api/websocket"

log = logging.getLogger("slu_stream")
_NO_LOG = logging.Logger("websockets", logging.CRITICAL + 1)  # its debug lines would quote the token


class RefusedToken(SluError):
    """Trying again would not help, and Home Assistant bans an address for it."""


def follow(url: str, token: str) -> Iterator[Installation]:
    """The installation now, and again after each change. Only the first reading raises SluError."""
    uri, last = _api_of(url), None
    pause, is_lost = _FIRST_RETRY, False
    while True:
        try:
            with _session(uri, token) as session:
                if is_lost:
                    log.info("Home Assistant is back")
                pause, is_lost = _FIRST_RETRY, False
                while True:
                    found = read_installation(session.ask)
                    if last is None or (found.is_started and found != last):
                        yield (last := found)
                    session.wait_for_change()
        except SluError as error:
            if last is None:
                raise
            if isinstance(error, RefusedToken):
                log.warning(f"{error}. Until slu-stream is restarted, the home stays as it was")
                return
            if not is_lost:
                log.warning(f"{error}. The home stays as it was until it is back")
            time.sleep(pause)
            pause, is_lost = min(2 * pause, _LAST_RETRY), True


def _api_of(url: str) -> str:
    """A URL is never quoted back, as it may hold a secret."""
    with suppress(ValueError, KeyError, WebSocketException):
        parts = urlsplit(url.strip())
        path = parts.path.rstrip("/").removesuffix(_PATH).removesuffix("/api")
        uri = f"{_SCHEMES[parts.scheme]}://{parts.netloc}{path}{_PATH}"
        if not parse_uri(uri).user_info and not parts.query:
            return uri
    raise SluError("--url: give Home Assistant's address alone, such as http://homeassistant.local:8123")


@contextmanager
def _session(uri: str, token: str) -> Iterator["_Session"]:
    """On a socket of our own, the library follows no redirect and uses no proxy."""
    address = parse_uri(uri)
    place = f"{address.host} port {address.port}"
    try:
        with socket.create_connection((address.host, address.port), _PATIENCE) as own:
            own.settimeout(None)
            with connect(uri, sock=own, logger=_NO_LOG, max_size=None, max_queue=None) as connection:
                yield _Session(connection, token, place)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "it does not answer"
        raise SluError(f"cannot reach Home Assistant at {place}: {cause}") from None
    except ConnectionClosed:
        raise SluError(f"Home Assistant at {place} closed the connection") from None
    except (WebSocketException, ValueError, LookupError, TypeError, AttributeError) as error:
        answer = error.__cause__ if isinstance(error.__cause__, InvalidStatus) else error
        status = f" (HTTP {answer.response.status_code})" if isinstance(answer, InvalidStatus) else ""
        raise SluError(f"{place} does not answer as Home Assistant does{status}; check --url") from None


class _Session:
    """Nothing that the other side writes is logged or shown, since it might echo the token."""

    def __init__(self, connection: ClientConnection, token: str, place: str) -> None:
        self._connection, self._ids, self._has_changed = connection, count(1), False
        if self._receive()["type"] != "auth_required":
            raise ValueError
        self._send(type="auth", access_token=token)
        if self._receive()["type"] != "auth_ok":
            raise RefusedToken(f"Home Assistant at {place} refused the token in HASS_TOKEN; make a new one")
        for change in _CHANGES:
            self.ask("subscribe_events", event_type=change)

    def ask(self, command: str, **fields: Any) -> Any:
        """The result, or None from a Home Assistant that lacks the command."""
        self._send(id=(number := next(self._ids)), type=command, **fields)
        while (reply := self._receive()).get("id") != number or reply["type"] != "result":
            pass
        if not reply["success"] and reply.get("error", {}).get("code") == "unauthorized":
            raise RefusedToken("the token in HASS_TOKEN must be an administrator's, to list what is exposed")
        return reply.get("result")

    def wait_for_change(self) -> None:
        with suppress(TimeoutError):
            while not self._has_changed:
                self._receive(_REREAD)
            time.sleep(_SETTLE)
            while True:
                self._receive(0)
        self._has_changed = False

    def _send(self, **message: Any) -> None:
        self._connection.send(orjson.dumps(message), text=True)

    def _receive(self, patience: float = _PATIENCE) -> dict[str, Any]:
        message: dict[str, Any] = orjson.loads(self._connection.recv(patience))
        self._has_changed |= message["type"] == "event"
        return message
