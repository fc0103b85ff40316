"""What every request must pass, and what every response carries, so that no other site's page can look or act."""

import ipaddress
import json
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from voicehost.screens.phones.address import machine_name
from voicehost.screens.phones.limits import Refusal

LONGEST_BODY = 1024

_PIECE_BYTES = 1 << 16
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if not _is_this_machine(host):
            raise Refusal(403, "Open this page by the address that the host gives.")
        if origin != f"{request.scheme}://{host}" and (origin is not None or request.method == "POST"):
            raise Refusal(403, "Only the host's own page may do that.")
        return await handler(request)
    except Refusal as refusal:
        return web.json_response({"refusal": str(refusal)}, status=refusal.status)


@web.middleware
async def insist_on_tls(request: web.Request, handler: Handler) -> web.StreamResponse:
    if not request.secure:
        raise web.HTTPFound(f"https://{request.host}/")
    return await handler(request)


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def bytes_of(request: web.Request, longest: int, if_longer: str) -> bytes:
    data = bytearray()
    try:
        async for piece in request.content.iter_chunked(_PIECE_BYTES):
            data += piece
            if len(data) > longest:
                raise Refusal(413, if_longer)
    except web.RequestPayloadError:
        raise Refusal(400, "The request was damaged.") from None
    return bytes(data)


async def body_of(request: web.Request, longest: int = LONGEST_BODY) -> dict[str, Any]:
    if request.content_type != "application/json":
        raise Refusal(415, "Send JSON.")
    try:
        body = json.loads(await bytes_of(request, longest, f"A request may hold at most {longest:,} bytes."))
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise Refusal(400, "Send a JSON object.")
    return body


def _is_this_machine(host: str) -> bool:
    """Another site can point a name of its own at this machine, but it can't own a bare address."""
    name = host.partition(":")[0].lower()
    try:
        ipaddress.IPv4Address(name)
    except ValueError:
        return name in ("localhost", machine_name(), f"{machine_name()}.local")
    return True
