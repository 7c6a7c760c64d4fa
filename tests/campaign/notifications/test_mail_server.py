"""From EMAIL_URL to a real SMTP server that is up, down or refusing."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from campaign.crews.news import notify
from campaign.notifications import mail_settings
from campaign.notifications.tasks import send_mail
from campaign.players.models import Player
from tests.campaign.notifications.servers import LOGIN, MailServer, certified, link_in
from tests.campaign.players.signing_in import NEW, sign_in
from tests.table import Table, browser_of, said

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")

AS_TYPED = ":".join(LOGIN)
FAILING = "mail is failing"


@pytest.fixture
def table(clock, db):
    """The GM owns the site, and Ann has a confirmed address."""
    table = Table()
    Player.objects.filter(username="gm").update(is_superuser=True)
    Player.objects.filter(username="ann").update(email="ann@example.org", email_is_confirmed=True)
    return table


@pytest.fixture
def mail_server(settings, monkeypatch, tmp_path):
    """Makes a server, and sets the site up for it. With TLS, the server also demands a login."""
    servers = []

    def make(scheme="smtp", login=AS_TYPED, speaks=None):
        context, authority = certified(tmp_path)
        monkeypatch.setenv("SSL_CERT_FILE", authority)
        options = {
            "smtp": {},
            "smtp+tls": {"tls_context": context, "require_starttls": True, "auth_required": True},
            "smtps": {"ssl_context": context, "auth_require_tls": False, "auth_required": True},
        }
        server = MailServer(**options[speaks or scheme])
        servers.append(server)
        prefix = "" if scheme == "smtp" else f"{login}@"
        url = f"{scheme}://{prefix}127.0.0.1:{server.port}"
        for name, value in mail_settings.read(url).items():
            setattr(settings, name, value)
        settings.MAIL_IS_SET_UP = True
        settings.EMAIL_TIMEOUT = 10
        server.start()
        return server

    yield make
    for server in servers:
        server.stop()


def account_page(member):
    return said(browser_of(member).get("/account/"))


def news(table):
    notify(table.ann.pk, "Łucja is rich.", "/")
    send_mail()


def reset(table):
    """Asks for a known and an unknown address, whose answers must not differ."""
    for address in ("ann@example.org", "nobody@example.org"):
        answer = Client().post("/reset/", {"email": address})
        assert (answer.status_code, answer.url) == (302, "/reset/sent/")
    send_mail()


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtps"])
def test_news_and_a_reset_arrive(table, mail_server, client, scheme):
    server = mail_server(scheme)
    news(table)
    reset(table)
    bulletin, letter = server.received
    assert "Łucja is rich." in bulletin.get_content()
    assert bulletin.recipients == letter.recipients == ["ann@example.org"]
    assert {bulletin.was_encrypted, letter.was_encrypted} == {scheme != "smtp"}
    assert server.logins == ([] if scheme == "smtp" else [LOGIN, LOGIN])
    client.post(client.get(link_in(letter)).url, NEW)
    assert sign_in("ann", NEW["password1"]).status_code == 302


@pytest.mark.parametrize("cause", [news, reset])
@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtps"])
def test_mail_waits_for_a_server_that_is_down(table, mail_server, clock, scheme, cause):
    server = mail_server(scheme)
    server.stop()
    cause(table)
    assert f"127.0.0.1:{server.port} could not be reached" in account_page(table.gm)
    server.start()
    clock.shift(59)
    send_mail()
    assert server.received == []
    clock.shift(1)
    send_mail()
    assert len(server.received) == 1
    assert FAILING not in account_page(table.gm)
    assert "failed" not in account_page(table.ann)


@pytest.mark.parametrize("cause", [news, reset])
@pytest.mark.parametrize(
    ("scheme", "refusal", "codes"),
    [
        ("smtp", "554 5.7.1 <ann@example.org>: Relay access denied", "554 5.7.1"),
        ("smtp+tls", "550 relay not permitted", "550"),
        ("smtps", "553 5.1.8 Sender address rejected", "553 5.1.8"),
        ("smtp", "451 4.3.0 Temporary lookup failure", "451 4.3.0"),
    ],
)
def test_a_refusal_of_the_site_is_retried_and_shown_to_its_owner(
    table, mail_server, clock, cause, scheme, refusal, codes
):
    server = mail_server(scheme)
    server.refusal = refusal
    cause(table)
    assert "refused your address" not in account_page(table.ann)
    assert FAILING not in account_page(table.ann)
    assert f"({codes})" in account_page(table.gm)
    server.refusal = None
    clock.shift(60)
    send_mail()
    assert len(server.received) == 1


@pytest.mark.parametrize("cause", [news, reset])
@pytest.mark.parametrize(
    ("refusal", "retries"),
    [("550 5.1.1 User unknown", 0), ("550 No such user", 0), ("452 4.2.2 Mailbox full", 1)],
)
def test_a_refusal_of_an_address_is_shown_to_that_person(
    table, mail_server, clock, cause, refusal, retries
):
    server = mail_server()
    server.refusal = refusal
    cause(table)
    assert "refused your address" in account_page(table.ann)
    assert FAILING not in account_page(table.gm)
    server.refusal = None
    clock.shift(60)
    send_mail()
    assert len(server.received) == retries


@pytest.mark.parametrize(
    ("set_up", "words"),
    [
        ({"scheme": "smtp+tls", "login": "crew:hunter2"}, "refused the user name or password"),
        ({"scheme": "smtp+tls", "login": "crew:hunter2é"}, "only ASCII"),
        ({"scheme": "smtp+tls", "speaks": "smtp"}, "does not offer the TLS"),
        ({"scheme": "smtps", "speaks": "smtp+tls"}, "Try smtp+tls://"),
        ({"scheme": "smtp", "speaks": "smtp+tls"}, "needs a login or TLS"),
    ],
)
def test_a_wrong_setting_is_named_and_the_password_is_not(
    table, mail_server, caplog, set_up, words
):
    server = mail_server(**set_up)
    news(table)
    assert server.received == []
    assert words in account_page(table.gm)
    assert "hunter2" not in account_page(table.gm) + caplog.text
    assert table.ann.notices.get().tries_left == 9


def test_no_password_goes_to_a_server_with_an_untrusted_certificate(
    table, mail_server, monkeypatch
):
    server = mail_server("smtp+tls")
    monkeypatch.delenv("SSL_CERT_FILE")
    news(table)
    assert server.logins == []
    assert "certificate that cannot be trusted" in account_page(table.gm)


def test_a_stored_address_that_mail_cannot_carry_is_named_and_stops_nobody(table, mail_server):
    server = mail_server()
    Player.objects.filter(username="gm").update(email="gm@x.org\u202c", email_is_confirmed=True)
    notify(table.gm.pk, "News.", "/")
    news(table)
    assert [mail.recipients for mail in server.received] == [["ann@example.org"]]
    assert "character that mail cannot carry" in account_page(table.gm)


def test_a_reset_does_not_wait_behind_news(table, mail_server):
    server = mail_server()
    server.refusal = "451 Later"
    news(table)
    server.refusal = None
    reset(table)
    assert [mail["Subject"] for mail in server.received] == ["[Shore Leave] Choose a new password"]


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtp://mail.example", 25, []),
        ("smtp+tls://mail.example:587", 587, ["TLS"]),
        ("smtps://mail.example:587", 587, ["TLS"]),
        ("smtp+ssl://mail.example:587", 587, ["TLS"]),
        ("smtps://mail.example:465", 465, ["SSL"]),
        (" SMTPS://mail.example\n", 465, ["SSL"]),
        ("smtp+tls://mail.example:465", 465, ["SSL"]),
    ],
)
def test_the_port_decides_how_tls_begins(url, port, encryption):
    found = mail_settings.read(url)
    assert (found["EMAIL_HOST"], found["EMAIL_PORT"]) == ("mail.example", port)
    assert [kind for kind in ("TLS", "SSL") if found.get(f"EMAIL_USE_{kind}")] == encryption


def test_a_login_may_also_be_percent_encoded():
    found = mail_settings.read("smtp+tls://crew%40example.org:p%23ss@mail.example:587")
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("crew@example.org", "p#ss")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("crew:hunter2@mail.example", "does not start with"),
        ("smtp://crew:hunter2", "wrong host or port"),
        ("smtp://crew:hunter2@", "names no host"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(url, cause):
    with pytest.raises(ImproperlyConfigured, match=cause) as refused:
        mail_settings.read(url)
    assert "hunter2" not in str(refused.value)
