"""Telling Home Assistant, by zeroconf, that the service is there."""

import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from ipaddress import ip_address

from zeroconf import Error
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

_TYPE = "_wyoming._tcp.local."
_MDNS = "224.0.0.251", 5353


@asynccontextmanager
async def announced(host: str, port: int) -> AsyncIterator[None]:
    """On the network of `host` alone. If that fails, the service can still be added by hand."""
    async with AsyncExitStack() as stack:
        try:
            address = _own_address() if ip_address(host).is_unspecified else host
            zeroconf = await stack.enter_async_context(AsyncZeroconf([address]))
            name = f"slu-stream-{socket.gethostname().partition('.')[0][:40]}-{port}"
            about = AsyncServiceInfo(
                _TYPE, f"{name}.{_TYPE}", port, parsed_addresses=[address], server=f"{name}.local."
            )
            await zeroconf.async_register_service(about, allow_name_change=True)
        except (OSError, RuntimeError, Error) as error:
            logging.getLogger("slu_stream").warning(f"zeroconf failed ({error}), so add the service by hand")
        yield


def _own_address() -> str:
    """The one that multicast would leave from. Nothing is sent."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_MDNS)
        return str(probe.getsockname()[0])
