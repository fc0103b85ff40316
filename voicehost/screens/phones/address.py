"""Where phones find the pages, and the code that lets them in."""

import contextlib
import errno
import fcntl
import ipaddress
import re
import secrets
import socket
import ssl
import struct
from pathlib import Path

from voicehost.errors import UserError

EVERY_ADDRESS = "0.0.0.0"
CODE_DIGITS = 6

_ROUTES = Path("/proc/net/route")
_SIOCGIFADDR = 0x8915
_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "tap", "wg", "tailscale")


class Entrance:
    def __init__(self, address: str, port: int, secure: bool = False) -> None:
        """Takes the port at once, so that a clash is reported before anything else is loaded. Raises UserError."""
        self.socket = _listen(address, port)
        self.code = "".join(secrets.choice("0123456789") for _ in range(CODE_DIGITS))
        self._address, self._port = self.socket.getsockname()
        self.sounds = {self.code: f"{' '.join(self.code[:3])}, {' '.join(self.code[3:])}"}
        """How to say the code, and each address that an invitation has held."""
        self.tls: ssl.SSLContext | None = None
        if secure:
            from voicehost.screens.phones.certificate import tls_context

            self.tls = tls_context([self.host, machine_name(), f"{machine_name()}.local", "localhost", "127.0.0.1"])

    @property
    def host(self) -> str:
        """Looked up each time, as a Pi may get its address after the host has started."""
        if self._address != EVERY_ADDRESS:
            return str(self._address)
        return lan_address() or f"{machine_name()}.local"

    @property
    def address(self) -> str:
        return f"{self.host}:{self._port}"

    @property
    def link(self) -> str:
        """The code is in the fragment, which a browser sends to nobody."""
        return f"{'https' if self.tls else 'http'}://{self.address}/#{self.code}"

    def invitation(self) -> str:
        address = self.address
        spelt = re.sub(r"\d", r" \g<0> ", address).replace(".", " dot ").replace(":", ", colon, ")
        self.sounds[address] = " ".join(spelt.split()).replace(" ,", ",")
        warning = "If the phone warns you, tell it to go on. " if self.tls else ""
        return f"To join with a phone, go to {address}. {warning}The code is {self.code}."

    def close(self) -> None:
        self.socket.close()


def machine_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def lan_address() -> str | None:
    """Read from the kernel's own tables, so nothing is sent."""
    try:
        routes = _ROUTES.read_text()
    except OSError:
        return None
    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        for name in likeliest_interfaces(routes):
            with contextlib.suppress(OSError):
                return socket.inet_ntoa(fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("256s", name.encode()))[20:24])
    return None


def likeliest_interfaces(routes: str) -> list[str]:
    """Real ones before tunnels and bridges, then the default route's first."""
    rows = [fields for line in routes.splitlines()[1:] if len(fields := line.split()) > 6]
    rows.sort(key=lambda row: (row[0].startswith(_VIRTUAL), int(row[1], 16) != 0, int(row[6])))
    return list(dict.fromkeys(row[0] for row in rows))


def _listen(address: str, port: int) -> socket.socket:
    try:
        ipaddress.IPv4Address(address)
    except ValueError:
        raise UserError(f'--bind "{address}" is no IPv4 address. Give one such as 192.168.1.20.') from None
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise UserError(f'--bind "{address}" is not an address of this machine. Leave it out.') from None
        cause = "is in use, perhaps by another host" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise UserError(f'Port "{port}" {cause}. Choose another with --port, or any free one with --port 0.') from None
