"""Who may open a WebSocket."""

import hmac
import socket
from ipaddress import ip_address
from urllib.parse import parse_qs

from websockets.http11 import Request

from slu_stream.errors import SluError
from slu_stream.server.settings import Settings

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def is_public(host: str) -> bool:
    try:
        found = socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)
    except (OSError, UnicodeError):
        raise SluError(f"--host: {host!r} is not an address or a known name") from None
    return not all(ip_address(address[0]).is_loopback for *_, address in found)


def has_token(request: Request, token: str) -> bool:
    """In a header, or in the URL for clients that can set nothing else: browsers and Asterisk."""
    query = request.path.partition("?")[2].replace("+", "%2B")  # a base64 token's + is no space
    headers = [header.partition(" ") for header in request.headers.get_all("Authorization")]
    given = parse_qs(query).get("token", []) + [text for kind, _, text in headers if kind.lower() == "bearer"]
    return any(hmac.compare_digest(text.encode(errors="replace"), token.encode()) for text in given)


def origin_allowed(request: Request, settings: Settings) -> bool:
    """Any page that the user visits can reach loopback, and only its Origin header gives it away."""
    allowed = {origin.lower().rstrip("/") for origin in settings.origins}
    for host in map(str.lower, request.headers.get_all("Host")):
        # Some client libraries send the server's own address. A page can too, by pointing its name at us.
        if settings.token or host in _LOOPBACK_NAMES or host.rpartition(":")[0] in _LOOPBACK_NAMES:
            allowed |= {f"{scheme}://{host}" for scheme in ("http", "https", "ws", "wss")}
    return all(origin.lower() in allowed for origin in request.headers.get_all("Origin"))
