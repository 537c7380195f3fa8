import http.client
from urllib.parse import urlsplit

import psutil
import pytest

from tests.samples import episode_of, screen_of
from tipo_vlm.actions import Finish
from tipo_vlm.web import Site
from tipo_vlm.workspace import TipoError


def send(site, path, method="GET", body=None, **headers):
    """As written: no client tidies the path."""
    connection = http.client.HTTPConnection(urlsplit(site.url).netloc)
    connection.request(method, path.replace("TOKEN", urlsplit(site.url).path.strip("/")), body, headers)
    response = connection.getresponse()
    return response.status, response.read()


def test_it_listens_on_loopback_alone_and_says_when_the_port_is_taken(site, workspace):
    port = urlsplit(site.url).port
    listening = [each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"]
    assert [each.ip for each in listening if each.port == port] == ["127.0.0.1"]
    with pytest.raises(TipoError, match="choose another --port"):
        Site(workspace, port)


def test_every_request_needs_the_token_of_this_launch(site, ann, workspace):
    ann.store.add(episode_of((screen_of("Hello"), Finish()), owner="ann"))
    earlier = Site(workspace)
    earlier.stop()
    earlier.serve()
    for path in ("/", "/app.js", "/api/episodes", "/api/episodes/ann/one/screens/0"):
        assert send(site, f"/TOKEN{path}")[0] == 200
        for wrong in ("", "/TOKENx", "/%C3%A9", urlsplit(earlier.url).path.rstrip("/")):
            assert send(site, wrong + path)[0] == 403
    assert (send(site, "/api/episodes/ann/one", "DELETE")[0], ann.store.count()) == (403, 1)


def test_another_host_or_origin_is_refused_even_with_the_token(site):
    own = urlsplit(site.url).netloc
    assert send(site, "/TOKEN/api/users", Origin=f"http://{own}")[0] == 200
    assert send(site, "/TOKEN/api/users", Host="localhost:9", Origin="http://localhost:9")[0] == 200
    for host in ("rebound.example", "127.0.0.1.rebound.example", f"{own}@rebound.example", ""):
        assert send(site, "/TOKEN/api/users", Host=host)[0] == 403
    for origin in ("https://other.example", "null", "http://127.0.0.1:9", f"https://{own}"):
        assert send(site, "/TOKEN/api/users", Origin=origin)[0] == 403


def test_no_path_and_no_link_leads_out_of_the_workspace(site, ann, workspace, tmp_path):
    (outside := tmp_path / "outside.json").write_text("not for the page")
    ann.store.add(episode_of((screen_of("Hello"), Finish()), owner="ann"))
    workspace.report.mkdir()
    (workspace.report / "index.html").write_text("report")
    (picture,) = ann.home.glob("screens/*.png")
    picture.unlink()
    for link in (picture, workspace.report / "link.svg", ann.store.folder("tests") / "linked.json"):
        link.symlink_to(outside)
    assert send(site, "/TOKEN/report/index.html") == (200, b"report")
    for path in (
        *("report/../../outside.json", "report/..%2F..%2Foutside.json", f"report/{outside}", "report/link.svg"),
        *("report/../users/ann/profile.yaml", "report/%00", "../server.py", "%2e%2e/server.py"),
        *("api/episodes/ann/one/screens/0", "api/episodes/ann/linked", "api/episodes/../one"),
    ):
        status, body = send(site, f"/TOKEN/{path}")
        assert (status in (400, 404), b"not for the page" in body) == (True, False), path


def test_a_large_or_malformed_request_gets_a_reason_that_does_not_repeat_it(site, client):
    assert send(site, "/TOKEN/api/users", "POST", **{"Content-Length": "70000"})[0] == 413
    refused = client.post("api/recording/steps", json={"sight": 1, "action": {"type": "type", "text": ["hunter2"]}})
    assert (refused.status_code, refused.json()) == (422, {"detail": "text: Input should be a valid string"})
    assert "cannot name a user" in client.post("api/users", json={"name": "../up"}).json()["detail"]
