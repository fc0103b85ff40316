"""The certificate of --https, and a host that serves with it."""

import socket
import ssl
import urllib.request
from datetime import UTC, datetime, timedelta

from cryptography import x509

from tests.screens.hosts import Host
from voicehost.screens.phones import certificate


def test_one_certificate_is_kept_for_its_owner_whatever_the_clock_says(home, monkeypatch):
    path, today = home / "certificate.pem", datetime.now(UTC)

    def after_a_start_in(time):
        monkeypatch.setattr(certificate, "_now", lambda: time)
        certificate.tls_context(["192.168.1.20", "pi.local"])
        return x509.load_pem_x509_certificate(path.read_bytes())

    monkeypatch.setattr(certificate, "_installed", lambda: today - timedelta(days=3))
    first = after_a_start_in(datetime(1970, 1, 1, tzinfo=UTC))
    start, end, extension = (
        first.not_valid_before_utc,
        first.not_valid_after_utc,
        first.extensions.get_extension_for_class,
    )
    assert start < today < end <= start + timedelta(days=825) and path.stat().st_mode & 0o777 == 0o600
    assert [str(name.value) for name in extension(x509.SubjectAlternativeName).value] == ["192.168.1.20", "pi.local"]
    assert [*extension(x509.ExtendedKeyUsage).value] == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert after_a_start_in(today) == after_a_start_in(datetime(1970, 1, 1, tzinfo=UTC)) == first
    later = after_a_start_in(end)
    assert later != first and after_a_start_in(today).not_valid_before_utc < today
    path.write_bytes(path.read_bytes()[:-100])
    assert after_a_start_in(today)


def test_a_client_that_trusts_it_gets_the_page_while_another_says_nothing(home):
    with Host(web="https") as host, socket.create_connection(host.entrance.socket.getsockname()) as stalled:
        stalled.sendall(b"\x16")
        trusting = ssl.create_default_context(cafile=home / "certificate.pem")
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trusting)
        )
        with opener.open(host.address.replace("https", "http"), timeout=20) as page:
            assert page.url == f"{host.address}/" and b"Hold to talk" in page.read()
