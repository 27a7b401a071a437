import base64
import random
from pathlib import Path

import pytest
from file_server import FileServer

from spectracover.core import web
from spectracover.core.errors import Cancelled
from spectracover.core.job import Job


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(web, "PAUSES", (0,) * len(web.PAUSES))
    Path("a.json").write_text('{"a": 1}')
    with FileServer(tmp_path) as server:
        yield server


def test_json_is_got_and_posted_through_redirects_and_passing_errors(server):
    server.fail(0.4)
    assert [web.fetch_json(f"{server.url}/a.json", Job()) for _ in range(10)] == [{"a": 1}] * 10
    moved = 307, {"Location": "/echo"}, None
    server.fault = lambda request: (200, {}, request.body) if request.path == "/echo" else moved
    assert web.fetch_json(f"{server.url}/old", Job(), {"b": [2]}) == {"b": [2]}


def test_a_download_goes_on_where_it_broke(server):
    content, fractions = random.Random(0).randbytes(2**21), []
    Path("big").write_bytes(content)
    server.fault = lambda request: "cut" if len(server.requests) < 12 else None
    web.download(f"{server.url}/big", Path("copy"), Job(on_progress=fractions.append))
    assert Path("copy").read_bytes() == content and sum(server.sent) == len(content)
    assert fractions == sorted(fractions) and fractions[-1] == 1


def test_a_cancel_does_not_wait_for_a_stalled_server(server, monkeypatch):
    monkeypatch.setattr(web, "STALL_SECONDS", 3600)
    server.fault = lambda request: "stall"
    with pytest.raises(Cancelled):
        web.fetch_json(f"{server.url}/a.json", Job(is_cancelled=server.stalling.is_set))


@pytest.mark.parametrize(
    ("fault", "message", "tries"),
    [(403, "refuses access", 1), (404, "does not have", 1), (503, "Try again later", 8)],
)
def test_errors_name_the_server_and_no_token(server, fault, message, tries):
    server.fault = lambda request: fault
    with pytest.raises(web.WebError, match=f"127.0.0.1.*{message}") as error:
        web.fetch_json(f"{server.url}/SECRET/a.json?SECRET", Job())
    assert "SECRET" not in str(error.value) and len(server.requests) == tries


def test_a_redirect_cannot_lead_to_a_local_file(server):
    server.fault = lambda request: (302, {"Location": Path("a.json").absolute().as_uri()}, None)
    with pytest.raises(web.WebError, match="not a safe web address"):
        web.fetch_json(server.url, Job())


def test_qgis_gives_its_proxy_and_a_login_that_stays_with_its_server(server, qgis_started):
    from qgis.core import QgsApplication, QgsAuthMethodConfig, QgsNetworkAccessManager
    from qgis.PyQt.QtNetwork import QNetworkProxy

    logins, config = QgsApplication.authManager(), QgsAuthMethodConfig("Basic")
    logins.setPasswordHelperEnabled(False)  # the keychain is not the test's
    config.setName("test")
    config.setConfigMap({"username": "me", "password": "pw"})
    assert logins.setMasterPassword("master", True) and logins.storeAuthenticationConfig(config)[0]
    manager = QgsNetworkAccessManager.instance()
    with FileServer(".") as proxy, FileServer(".") as other:
        moved = 302, {"Location": f"{other.url}/a.json"}, None
        proxy.fault = lambda request: moved if request.path.startswith(server.url) else None
        way = QNetworkProxy(QNetworkProxy.ProxyType.HttpProxy, "127.0.0.1", proxy.server_port)
        manager.setFallbackProxyAndExcludes(way, [], [other.url])
        try:
            assert web.fetch_json(f"{server.url}/a.json", Job(), login=config.id()) == {"a": 1}
        finally:
            manager.setFallbackProxyAndExcludes(QNetworkProxy(), [], [])
    ((_, _, first),), ((_, _, second),) = proxy.requests, other.requests
    assert first["Authorization"] == f"Basic {base64.b64encode(b'me:pw').decode()}"
    assert "Authorization" not in second and not server.requests
