"""What every request must pass, and what every response carries, so that no other site's page can look or act."""

import ipaddress
import json
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from voicehost.screens.phones.address import machine_name
from voicehost.screens.phones.limits import Refusal

LONGEST_BODY = 1024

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


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def body_of(request: web.Request) -> dict[str, Any]:
    if request.content_type != "application/json":
        raise Refusal(415, "Send JSON.")
    try:
        body = json.loads(await request.read())
    except web.HTTPRequestEntityTooLarge:
        raise Refusal(413, f"A request may hold at most {LONGEST_BODY:,} bytes.") from None
    except (ValueError, RecursionError, web.RequestPayloadError):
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
