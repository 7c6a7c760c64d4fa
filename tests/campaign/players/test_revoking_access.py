"""What stops working when a password or a mail address changes."""

import re
from unittest.mock import patch

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from campaign.crews.news import notify
from campaign.notifications.tasks import send_mail
from campaign.players.models import Player
from campaign.players.services.accounts import register, reset_path
from tests.campaign.notifications.pages import address_of
from tests.campaign.players.signing_in import NEW, sign_in
from tests.table import PASSWORD, api_of, browser_of, fresh, said

OLD_ADDRESS = "ann@old.example"
NEW_ADDRESS = "ann@new.example"


@pytest.fixture
def ann(table, settings):
    settings.MAIL_IS_SET_UP = True
    settings.SITE_URL = "http://testserver"
    Player.objects.filter(username="ann").update(email=OLD_ADDRESS, email_is_confirmed=True)
    return fresh(table.ann.user)


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


def ask_for_reset(address):
    assert Client().post("/reset/", {"email": address}).url == "/reset/sent/"
    send_mail()


def give_address(browser, address, password=PASSWORD):
    return browser.post("/account/address/", {"email": address, "password": password})


def on_the_page(player):
    browser = browser_of(player)
    browser.post("/account/password/", NEW | {"oldpassword": PASSWORD})
    return browser


def by_a_link(player):
    browser = Client()
    browser.post(browser.get(reset_path(player)).url, NEW)
    return browser


def by_the_command(player):
    with patch("getpass.getpass", return_value=NEW["password1"]):
        call_command("changepassword", player.username)
    return browser_of(fresh(player))


def with_a_new_address(player):
    browser = browser_of(player)
    give_address(browser, NEW_ADDRESS)
    return browser


@pytest.mark.parametrize("change", [on_the_page, by_a_link, by_the_command, with_a_new_address])
def test_a_change_ends_tokens_sessions_and_links_and_offers_a_new_calendar(table, ann, change):
    bot = api_of(ann)
    bobs_bot = api_of(table.bob)
    elsewhere = browser_of(ann)
    feed = address_of(ann)
    link = reset_path(fresh(ann))
    here = change(fresh(ann))
    assert bot.get("/api/v1/campaigns/").status_code == 401
    assert bobs_bot.get("/api/v1/campaigns/").status_code == 200
    assert elsewhere.get("/account/").status_code == 302
    assert Client().get(link).status_code == 404
    assert "calendar address still works" in here.get("/account/").text
    here.post("/account/calendar/replace/")
    assert Client().get(feed).status_code == 404
    assert "calendar address still works" not in here.get("/account/").text


def test_signing_in_leads_to_the_calendar_offer_until_it_is_answered(ann):
    feed = address_of(ann)
    browser = by_the_command(ann)
    assert sign_in("ann", NEW["password1"]).url == "/account/"
    browser.post("/account/calendar/keep/")
    assert sign_in("ann", NEW["password1"]).url == "/"
    assert Client().get(feed).status_code == 200


def test_other_changes_to_an_account_end_nothing(table, ann, settings):
    bots = [api_of(ann), api_of(table.bob)]
    browser = browser_of(ann)
    browser.post("/account/", {"time_zone": "Europe/Paris"})
    give_address(browser, OLD_ADDRESS.upper())
    give_address(browser_of(table.bob), "first@example.org")
    stronger = "django.contrib.auth.hashers.Argon2PasswordHasher"
    settings.PASSWORD_HASHERS = [stronger, *settings.PASSWORD_HASHERS]
    sign_in("ann")
    assert fresh(ann).password.startswith("argon2")
    assert [bot.get("/api/v1/campaigns/").status_code for bot in bots] == [200, 200]
    assert fresh(ann).email_is_confirmed


@pytest.mark.parametrize("change", [by_a_link, by_the_command])
def test_a_new_password_lifts_a_lockout(ann, change):
    assert [sign_in("ann", "wrong").status_code for _ in range(6)][-1] == 429
    change(ann)
    assert sign_in("ann", NEW["password1"]).status_code == 302


def test_a_replaced_address_gets_no_reset(ann, mailoutbox):
    ask_for_reset(OLD_ADDRESS)
    Client().post("/reset/", {"email": OLD_ADDRESS})  # This one is still waiting to be sent.
    with_a_new_address(ann)
    ask_for_reset(OLD_ADDRESS)
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [
        ([OLD_ADDRESS], "[Shore Leave] Choose a new password"),
        ([NEW_ADDRESS], "[Shore Leave] Confirm your address"),
    ]
    assert Client().get(link_in(mailoutbox[0])).status_code == 404
    assert not EmailAddress.objects.exists()


def test_an_address_gets_news_and_resets_only_once_it_is_confirmed(table, ann, mailoutbox):
    browser = with_a_new_address(ann)
    notify(table.ann.pk, "Too soon.", "/")
    ask_for_reset(NEW_ADDRESS)
    [confirmation] = mailoutbox
    assert "is not confirmed yet" in browser.get("/account/").text
    assert f"{NEW_ADDRESS} is confirmed" in said(browser.get(link_in(confirmation)))
    notify(table.ann.pk, "In time.", "/")
    ask_for_reset(NEW_ADDRESS)
    assert [mail.subject for mail in mailoutbox[1:]] == [
        "[Shore Leave] Choose a new password",
        "Test Flight · In time.",
    ]


def test_a_confirmation_is_for_one_account_one_address_and_three_days(
    table, ann, mailoutbox, time_machine
):
    browser = with_a_new_address(ann)
    send_mail()
    first = link_in(mailoutbox[0])
    assert Client().get(first).url.startswith("/sign-in/")
    Player.objects.filter(username="bob").update(email=NEW_ADDRESS)
    assert "another account" in said(browser_of(table.bob).get(first))
    give_address(browser, "ann@third.example")
    assert "earlier address" in said(browser.get(first))
    send_mail()
    [late] = [mail for mail in mailoutbox if mail.to == ["ann@third.example"]]
    time_machine.move_to(fresh(ann).letters.get().tried_at, tick=False)
    time_machine.shift(3 * 86_400 + 1)
    assert "has expired" in said(browser.get(link_in(late)))
    assert not Player.objects.filter(email_is_confirmed=True).exists()
    for _ in range(3):
        browser.post("/account/address/resend/")
        send_mail()
    assert [mail.to for mail in mailoutbox].count(late.to) == 2
    browser.get(link_in(mailoutbox[-1]))
    assert fresh(ann).email_is_confirmed


@pytest.mark.django_db
def test_a_new_account_is_mailed_its_confirmation_once_the_site_has_mail(settings, mailoutbox):
    register(username="cap", password=PASSWORD, email="Cap@Example.org")
    call_command("createsuperuser", interactive=False, username="own", email="own@example.org")
    send_mail()
    assert mailoutbox == []
    settings.MAIL_IS_SET_UP = True
    ask_for_reset("own@example.org")
    send_mail()
    assert sorted(mail.to for mail in mailoutbox) == [["cap@example.org"], ["own@example.org"]]
    assert {mail.subject for mail in mailoutbox} == {"[Shore Leave] Confirm your address"}


def test_a_borrowed_browser_cannot_change_the_address(ann):
    browser = browser_of(ann)
    assert "not your password" in said(give_address(browser, NEW_ADDRESS, "a wild guess"))
    browser.post("/account/", {"time_zone": "UTC", "email": NEW_ADDRESS})
    assert fresh(ann).email == OLD_ADDRESS


@pytest.mark.parametrize("typed", ["\u202aAnn@New.example\u202c", " ann@new.exam\u200bple "])
def test_an_address_pasted_from_a_contact_list_is_mailed(ann, mailoutbox, typed):
    give_address(browser_of(ann), typed)
    send_mail()
    assert mailoutbox[0].message()["To"] == NEW_ADDRESS


def test_an_address_that_mail_cannot_carry_is_refused(ann):
    assert "Enter a valid" in said(give_address(browser_of(ann), "ann@new\ufffd.example"))


@pytest.mark.django_db(transaction=True)
def test_the_upgrade_keeps_present_addresses_and_forgets_replaced_ones():
    owner = register(username="owner", password=PASSWORD)
    register(username="nomail", password=PASSWORD)
    Player.objects.filter(pk=owner.pk).update(email=f"{NEW_ADDRESS}\u202c")
    EmailAddress.objects.create(user=owner, email=OLD_ADDRESS)
    MigrationExecutor(connection).migrate([("players", "0003_confirmed_addresses")])
    call_command("migrate", "players", verbosity=0)
    addresses = Player.objects.order_by("pk").values_list("email", "email_is_confirmed")
    assert list(addresses) == [(NEW_ADDRESS, True), ("", False)]
    assert not EmailAddress.objects.exists()
