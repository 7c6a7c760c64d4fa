"""What a site on the internet relies on: its settings, its headers and the size of a request."""

import json
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.browser.site import ROOT, Site
from tests.table import api_of, browser_of, said

MB = 2**20
PROXIED = {"Host": "crew.example.org", "X-Forwarded-Proto": "https"}


def public_site(folder, url="https://crew.example.org"):
    site = Site(folder)
    site.env |= {"SHORELEAVE_URL": url, "DATABASE_URL": "", "REDIS_URL": ""}
    return site


def ask(site, method, path, headers):
    """Sends the headers, and no body whatever they promise."""
    connection = HTTPConnection("127.0.0.1", site.port, timeout=30)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


@pytest.mark.slow
def test_the_deployment_checks_pass_but_for_binding_the_whole_domain(tmp_path):
    report = public_site(tmp_path).manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (3 silenced)" in report


@pytest.mark.parametrize("url", ["crew.example.org", "https://example.org/crew"])
def test_an_address_that_cannot_work_is_refused_at_the_start(tmp_path, url):
    command = [sys.executable, "manage.py", "check"]
    env = public_site(tmp_path, url).env
    ran = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert "Write SHORELEAVE_URL as https://" in ran.stderr


@pytest.mark.parametrize(
    "server",
    ["shoreleave serve --port ", "uvicorn campaign.asgi:application --port "],
)
@pytest.mark.slow
def test_a_real_server_behind_a_proxy(tmp_path, server):
    site = public_site(tmp_path, "HTTPS://Crew.Example.org/")
    site.commands = {"web": server + site.port}
    with site.running():
        assert ask(site, "GET", "/healthz", {}).status == 200
        assert "Secure" not in ask(site, "GET", "/sign-in/", {}).headers["Set-Cookie"]
        plain = ask(site, "GET", "/sign-in/", PROXIED | {"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == "https://crew.example.org/sign-in/"
        page = ask(site, "GET", "/sign-in/", PROXIED)
        assert page.status == 200
        assert page.headers["Strict-Transport-Security"] == "max-age=2592000"
        assert "Secure" in page.headers["Set-Cookie"]
        assert ask(site, "GET", "/sign-in/", PROXIED | {"Host": "other.example"}).status == 400

        huge = PROXIED | {"Content-Length": str(140 * MB)}
        for path in ("/sign-in/", "/api/v1/campaigns/import/"):
            assert ask(site, "POST", path, huge).status == 413
        assert "at most 130 MB" in json.loads(ask(site, "POST", path, huge).text)["detail"]

        # More stalled uploads than there are threads hold up nobody. Chunks are gathered.
        stalled = [HTTPConnection("127.0.0.1", site.port, timeout=30) for _ in range(8)]
        body = b'{"username": "nobody"}'
        chunked = PROXIED | {"Transfer-Encoding": "chunked", "Content-Type": "application/json"}
        for each in stalled:
            each.request("POST", "/api/v1/tokens/", headers=chunked)
            each.send(b"%x\r\n%s\r\n" % (len(body), body))
        assert ask(site, "GET", "/healthz", {}).status == 200
        stalled[0].send(b"0\r\n\r\n")
        assert [*json.load(stalled[0].getresponse())] == ["password"]
        for each in stalled:
            each.close()

        posing = {"Host": "crew.example.org", "X_Forwarded_Proto": "https"}
        assert ask(site, "GET", "/sign-in/", posing).status == 301
    assert "Exception in ASGI" not in site.log.read_text()


def policy(response):
    directives = (each.split() for each in response["Content-Security-Policy"].split(";"))
    return {name: {*sources} for name, *sources in directives}


def test_a_page_may_load_only_the_sites_own_files(table):
    own = ("script-src", "style-src", "img-src", "font-src", "connect-src", "form-action")
    strict = {name: {"'self'"} for name in own}
    strict |= {name: {"'none'"} for name in ("default-src", "base-uri")}
    strict |= {name: {"'self'"} for name in ("frame-src", "frame-ancestors", "manifest-src")}
    ann = browser_of(table.ann)
    for url in (table.url("campaign"), "/nowhere/", "/api/v1/campaigns/"):
        assert policy(ann.get(url)) == strict
    assert policy(ann.get("/api/v1/docs/")) == strict | {
        "style-src": {"'self'", "'unsafe-inline'"},
        "img-src": {"'self'", "data:"},
    }


def test_only_a_file_from_someone_signed_in_may_be_large(table, client):
    refused = api_of(table.ann).post("/api/v1/campaigns/", {"name": "x" * 3 * MB})
    assert (refused.status_code, "2.5 MB" in refused.json()["detail"]) == (413, True)

    def upload(browser, size):
        picture = SimpleUploadedFile("me.png", b"x" * size)
        return browser.post(f"{table.ace.get_absolute_url()}portrait/", {"picture": picture})

    assert upload(client, 3 * MB).status_code == 413
    assert "A picture can be at most 24 MB" in said(upload(browser_of(table.ann), 31 * MB))
    assert upload(browser_of(table.ann), 32 * MB).status_code == 413
