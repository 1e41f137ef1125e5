"""A server's life: check that it is safe to listen, listen, and stop without cutting anyone off."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from functools import partial

from slu_stream.errors import SluError
from slu_stream.model import Model
from slu_stream.server import websocket, wyoming
from slu_stream.server.access import is_public
from slu_stream.server.bundle_service import BundleService
from slu_stream.server.capacity import Capacity
from slu_stream.server.service import Service
from slu_stream.server.settings import Settings

Announce = Callable[[str, int], AbstractAsyncContextManager[None]]
"""Tells the network of a host and a port, during its block."""

_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_SWITCH = 0.0005  # seconds that a thread back from Vosk or a socket waits for one that is running Python

log = logging.getLogger("slu_stream")


def check(settings: Settings) -> None:
    if is_public(settings.host) and settings.port is not None and not settings.token:
        raise SluError(
            f"a WebSocket on {settings.host or 'every address'} can be reached from other machines, "
            "so it needs a token; set SLU_STREAM_TOKEN"
        )


def serve(model: Model, settings: Settings) -> None:
    """Serve until SIGTERM or Ctrl-C, then finish the open turns. A second signal ends the process at once."""
    check(settings)
    model.check(settings.context)
    model.prepare()
    asyncio.run(_serve(BundleService(model, settings), settings, model=model))


def serve_wyoming(service: Service, settings: Settings, announce: Announce) -> None:
    """The same for a service of Wyoming alone, which is announced if other machines can reach it."""
    asyncio.run(_serve(service, settings, announce=announce))


async def _serve(
    service: Service, settings: Settings, model: Model | None = None, announce: Announce | None = None
) -> None:
    sys.setswitchinterval(_SWITCH)
    capacity = Capacity(settings)
    stop = _on_signal()
    async with AsyncExitStack() as servers:
        servers.callback(capacity.workers.close)
        addresses: list[str] = []
        for scheme, port, start in (
            ("ws", settings.port, model and partial(websocket.start, model)),
            ("tcp", settings.wyoming_port, partial(wyoming.start, service)),
        ):
            if start and port is not None:
                try:
                    server = await start(capacity)
                except OSError as error:
                    cause = os.strerror(error.errno) if error.errno else error
                    raise SluError(f"cannot listen on {settings.host} port {port}: {cause}") from None
                servers.callback(server.close)
                bound = [each.getsockname()[:2] for each in server.sockets]
                addresses += [f"{scheme}://{f'[{host}]' if ':' in host else host}:{at}" for host, at in bound]
        if settings.wyoming_port is not None and is_public(settings.host):
            log.warning("Wyoming has no authentication: keep its port to a network that you trust")
            if announce:
                await servers.enter_async_context(announce(*min(bound)))
        log.info(f"serving {service.name} on {' and '.join(addresses)}, for up to {capacity.max_calls} calls")
        await stop.wait()
        capacity.stop()
        log.info("stopping once the open turns are finished")
        while capacity.shares:
            await asyncio.sleep(0.05)


def _on_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def handle(*_: object) -> None:
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    for number in _SIGNALS:
        signal.signal(number, handle)  # the loop's own add_signal_handler is missing on Windows
    return stop
