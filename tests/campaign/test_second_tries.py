"""What the server does with a form that is sent again."""

import pytest
from django import forms
from django.http import QueryDict
from django.test import Client

from campaign.core.forms import changed_values, track_changes
from campaign.crews.models import UsedKey
from campaign.market.services import trade as market
from campaign.players.models import Player
from campaign.sessions.services import awards
from tests.tab import Tab
from tests.table import PASSWORD, api_of, browser_of, loot, purse, said, unticked, xp


class Toppings(forms.Form):
    toppings = forms.MultipleChoiceField(choices=[("ham", "Ham")], required=False)
    size = forms.IntegerField()


def test_a_refused_form_keeps_the_values_that_it_was_opened_with():
    refused = track_changes(Toppings(QueryDict("toppings=ham&size=")))
    assert 'name="initial-toppings"' not in str(refused)
    again = track_changes(Toppings(QueryDict("toppings=ham&size=2")))
    assert again.is_valid()
    assert changed_values(again) == {"toppings": ["ham"], "size": 2}


def sign_up(table, password=PASSWORD):
    client = Client()
    form = {"username": "cy", "password": password, "time_zone": "UTC"}
    return client, client.post(table.invitation.get_absolute_url(), form)


def test_a_sign_up_that_arrives_twice_joins_once_and_signs_in(table):
    sign_up(table)
    client, second = sign_up(table)
    assert second.url == table.campaign.get_absolute_url()
    assert client.get(second.url).status_code == 200
    assert table.campaign.members.filter(name="cy").count() == 1


def test_a_taken_username_with_another_password_signs_nobody_in(table):
    sign_up(table)
    for _ in range(5):
        client, refused = sign_up(table, "another long password")
        assert "already has that username" in said(refused)
    client, locked_out = sign_up(table)
    assert "already has that username" in said(locked_out)
    assert "_auth_user_id" not in client.session
    assert Player.objects.filter(username="cy").count() == 1


@pytest.mark.parametrize("route", ["discord", "table", "shop"])
def test_a_browser_never_takes_a_fragment_for_its_page(table, route):
    for headers in ({}, {"HX-Request": "true"}):
        assert "HX-Request" in browser_of(table.gm).get(table.url(route), headers=headers)["Vary"]


def test_a_new_token_is_never_stored_with_an_idempotency_key(table):
    sent = {"username": "ann", "password": PASSWORD}
    made = api_of(table.ann).post("/api/v1/tokens/", sent, headers={"Idempotency-Key": "k"})
    assert made.status_code == 201
    assert not UsedKey.objects.filter(content__contains=made.json()["token"])


def test_a_correction_that_waits_for_a_return_removes_what_is_unticked(table):
    crew = [table.ace, table.bolt, table.recruit("Cog")]
    session = table.play(loot(3000), attending=crew)
    pistols = table.buy(table.ace, quantity=18)  # All of its 750, its stipend and its 1,000.
    tab = Tab(table.gm, table.url("correct-session", session))
    typed = unticked(session.awards.get()) | {"loot-0-amount": "1500"}
    assert "Corrected" not in tab.press("Post the correction", typed)
    market.return_purchase(item=pistols, by=table.ann)
    assert "Corrected" in tab.press("Post the correction")
    assert [purse(each) for each in crew] == [750 + 50 + 500] * 3


def test_an_old_tab_removes_only_what_it_showed_and_had_unticked(table):
    session = table.open()
    kept, typo, gone = (
        awards.log_award(session=session, award=loot(amount), by=table.gm)
        for amount in (2, 20, 200)
    )
    tab = Tab(table.gm, table.url("end-session", session))
    later = awards.log_award(session=session, award=loot(2000), by=table.gm)
    awards.strike(award=gone, by=table.gm)
    assert "required" in tab.press("End and pay out", unticked(typo) | {"hours": ""})
    tab.press("End and pay out", {"hours": 0})
    assert [*table.work(session).awards.all()] == [kept, later]
    assert purse(table.ace) == 750 + 50 + 1001


def test_a_typo_that_is_unticked_is_removed_though_the_ending_is_first_refused(table):
    session = table.open()
    typo = awards.log_award(session=session, award=loot(50_000), by=table.gm)
    tab = Tab(table.gm, table.url("end-session", session))
    assert "required" in tab.press("End and pay out", unticked(typo) | {"hours": ""})
    tab.press("End and pay out", {"hours": 0})
    assert table.work(session).state == "shore-leave"
    assert (purse(table.ace), xp(table.ace)) == (750 + 50, 0)
