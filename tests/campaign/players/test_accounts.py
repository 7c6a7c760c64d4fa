import re
from copy import deepcopy
from io import StringIO

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client

from campaign.players.models import Player
from campaign.players.services.accounts import reset_path
from tests.campaign.players.signing_in import NEW, sign_in
from tests.table import PASSWORD, api_of, browser_of, said


def printed_link():
    call_command("setup_link", address="", stdout=(out := StringIO()))
    return "".join(re.findall(r"/setup/\w+/", out.getvalue()))


@pytest.mark.django_db
def test_the_setup_link_makes_one_site_owner(client):
    link = printed_link()
    form = {"username": "cap", "password": PASSWORD, "time_zone": "UTC"}
    assert client.post("/setup/guess/", form).status_code == 404
    assert client.post(link, form).status_code == 302
    assert Player.objects.get().is_superuser
    assert Client().post(link, form | {"username": "usurper"}).status_code == 404
    assert not printed_link()


@pytest.mark.django_db
def test_createsuperuser_makes_an_owner_who_can_sign_in(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", interactive=False, username="Cap", email="", verbosity=0)
    assert sign_in("cap").status_code == 302


def test_five_wrong_passwords_lock_the_page_and_the_api(table, client):
    for _ in range(5):
        assert sign_in("ann", "wrong").status_code == 200
    assert "Too many wrong passwords" in said(refused := sign_in("ANN"))
    assert refused.status_code == 429
    credentials = {"username": "ann", "password": PASSWORD}
    assert client.post("/api/v1/tokens/", credentials, "application/json").status_code == 429
    assert sign_in("bob").status_code == 302


def test_a_flood_of_other_counts_does_not_lift_a_lockout(table):
    for _ in range(5):
        sign_in("ann", "wrong")
    cache.set_many({f"made-up-name-{n}": [0] for n in range(5_000)})
    assert sign_in("ann").status_code == 429


def test_successful_sign_ins_are_not_counted(table, client):
    credentials = {"username": "ann", "password": PASSWORD}
    answers = {
        client.post("/api/v1/tokens/", credentials, "application/json").status_code
        for _ in range(40)
    }
    assert answers == {201}


def test_changing_a_password_needs_the_old_one(table):
    ann = browser_of(table.ann)
    assert ann.post("/account/password/", NEW | {"oldpassword": "no"}).status_code == 200
    assert ann.post("/account/password/", NEW | {"oldpassword": PASSWORD}).url == "/account/"
    assert sign_in("ann", NEW["password1"]).status_code == 302


def test_without_mail_the_owner_makes_a_reset_link_that_works_once(table, client):
    assert "Ask its owner" in said(client.get("/reset/"))
    ask = f"/people/{table.ann.user_id}/reset/"
    assert browser_of(table.gm).post(ask).status_code == 403
    Player.objects.filter(username="gm").update(is_superuser=True)
    link = browser_of(table.gm).post(ask).context["link"]
    client.post(client.get(link).url, NEW)
    assert sign_in("ann", NEW["password1"]).status_code == 302
    assert "has been used" in said(Client().get(link, follow=True))


@pytest.mark.django_db
def test_the_setup_form_sent_twice_signs_the_owner_in():
    link = printed_link()
    form = {"username": "cap", "password": PASSWORD, "time_zone": "UTC"}
    Client().post(link, form)
    second = Client()
    guesser = Client()
    assert second.post(link, form).url == "/"
    assert second.get("/account/").status_code == 200
    assert guesser.post(link, form | {"password": "a wild guess"}).status_code == 404
    assert guesser.get("/account/").status_code == 302


@pytest.mark.parametrize("has_the_new_cookie", [True, False])
def test_a_password_change_sent_twice_leaves_them_signed_in(table, has_the_new_cookie):
    ann = browser_of(table.ann)
    form = NEW | {"oldpassword": PASSWORD, "username": "ann"}
    old_cookies = deepcopy(ann.cookies)
    assert 'name="username" value="ann"' in ann.get("/account/password/").text
    ann.post("/account/password/", form)
    if not has_the_new_cookie:
        ann.cookies = old_cookies
    assert ann.post("/account/password/", form).url == "/account/"
    assert ann.get("/account/").status_code == 200


def test_a_reset_sent_twice_leaves_them_signed_in(table, client):
    page = client.get(reset_path(table.ann.user)).url
    assert 'name="username" value="ann"' in client.get(page).text
    old_cookies = deepcopy(client.cookies)
    client.post(page, NEW | {"username": "ann"})
    client.cookies = old_cookies
    assert client.post(page, NEW | {"username": "ann"}).status_code == 302
    assert client.get("/account/").status_code == 200


@pytest.mark.parametrize("page", ["/account/password/", "/account/address/", "/reset/1-x/"])
def test_a_repeated_form_is_no_way_round_the_lockout(table, client, page):
    for password in [*["a wild guess"] * 5, PASSWORD]:
        client.post(page, {"username": "ann", "password": password, "password1": password})
    assert client.get("/account/").status_code == 302
    assert sign_in("ann").status_code == 429


def test_a_token_is_shown_once_stored_as_a_digest_and_can_be_revoked(table, client):
    ann = browser_of(table.ann)
    key = ann.post("/account/tokens/", {"name": "Bot"}).context["key"]
    token = table.ann.user.tokens.get()
    headers = {"Authorization": f"Token {key}"}
    assert key not in ann.get("/account/tokens/").text + token.digest
    assert client.get("/api/v1/campaigns/", headers=headers).status_code == 200
    assert browser_of(table.bob).post(f"/account/tokens/{token.pk}/revoke/").status_code == 404
    ann.post(f"/account/tokens/{token.pk}/revoke/")
    assert client.get("/api/v1/campaigns/", headers=headers).status_code == 401


def test_a_signed_in_browser_is_not_a_token(table):
    assert browser_of(table.ann).get("/api/v1/campaigns/").status_code == 401
    assert api_of(table.ann).get("/api/v1/campaigns/").json()["count"] == 1
