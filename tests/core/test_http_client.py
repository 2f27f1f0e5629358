"""Outgoing HTTP: certificates, which are loaded late, proxies and cookies."""

import ssl
from contextlib import closing
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from office.web.client import Http
from tests.fakes.server import Answer, FakeServer


@pytest.fixture
def server(tmp_path):
    """Serves https://localhost under a certificate of its own making, which is in `own.pem`."""
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=localhost"),
        datetime.now(UTC),
    )
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "own.pem").write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "own.pem")
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_https_trusts_the_named_certificates_and_checks_the_host_name(server, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "own.pem"))
    with closing(Http()) as http:
        assert http.client.get(f"https://localhost:{server.server_port}").status_code == 501
        with pytest.raises(httpx.ConnectError, match="mismatch"):
            http.client.get(f"https://127.0.0.1:{server.server_port}")


def test_https_refuses_a_certificate_that_nobody_vouches_for(server, monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    with closing(Http()) as http, pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
        http.client.get(f"https://localhost:{server.server_port}")


def test_a_socks_proxy_in_the_environment_does_not_break_calls_to_this_machine(office, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks5://127.0.0.1:9")
    assert office.restart().say("hi") == "ok"


class SetsCookie(FakeServer):
    def handle(self, request):
        return Answer(request.headers.get("Cookie", "none").encode(), headers={"Set-Cookie": "session=secret"})


def test_a_cookie_from_one_service_is_not_sent_to_another_on_its_host():
    with closing(Http()) as http, SetsCookie() as one, SetsCookie() as two:
        assert [http.client.get(service.url).text for service in (one, two)] == ["none", "none"]
