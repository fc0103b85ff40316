"""The host's self-signed certificate. A browser lends its microphone only to a page that came over TLS."""

import ipaddress
import logging
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from voicehost import paths
from voicehost.errors import UserError
from voicehost.files import replace_file
from voicehost.log import NOTE

VERSION = 1

_LIFE = timedelta(days=820)
"""Apple takes at most 825."""
_SLACK = timedelta(days=30)
"""For a clock that is a little out, here or on a phone."""

_log = logging.getLogger(__name__)


def tls_context(hosts: list[str]) -> ssl.SSLContext:
    """`hosts` are this machine's names and addresses. Raises UserError.

    The certificate is kept when they change, since every phone would have to accept a new one.
    """
    path = paths.home() / "certificate.pem"
    with suppress(OSError, ValueError):
        if _is_in_date(x509.load_pem_x509_certificate(path.read_bytes())):
            path.chmod(0o600)
            return _context(path)
    try:
        replace_file(path, _new_pem(hosts))
        _log.log(NOTE, "Made a certificate for --https. Each phone will warn of it, and can be told to go on.")
        return _context(path)
    except OSError as error:
        fix = "Mend that, or leave out --https."
        raise UserError(f'The certificate "{path}" can\'t be written: {error.strerror}. {fix}') from None


def _context(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, password="")
    return context


def _now() -> datetime:
    return datetime.now(UTC)


def _installed() -> datetime:
    """It is no earlier than this, whatever the clock says. A Pi has none of its own, and may start in 1970."""
    return datetime.fromtimestamp(Path(__file__).stat().st_mtime, UTC)


def _is_in_date(certificate: x509.Certificate) -> bool:
    now = _now()
    return now < _installed() or certificate.not_valid_before_utc <= now <= certificate.not_valid_after_utc - _SLACK


def _new_pem(hosts: list[str]) -> bytes:
    key, start = ec.generate_private_key(ec.SECP256R1()), max(_now(), _installed()) - _SLACK
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "voicehost")])
    names = [_general_name(host) for host in dict.fromkeys(hosts) if host.isascii()]
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return f"voicehost certificate, version {VERSION}\n".encode() + certificate.public_bytes(pem) + private


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.IPv4Address(host))
    except ValueError:
        return x509.DNSName(host)
