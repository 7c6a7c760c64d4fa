from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied

from campaign.characters.services import changing_player
from campaign.crews.services import membership
from campaign.players.models import Player
from rules.errors import Conflict
from tests.table import PASSWORD, browser_of, fresh, said

NEWCOMER = {"username": "cat", "password": PASSWORD, "time_zone": "Europe/Oslo"}


def test_an_invitation_makes_an_account_and_a_player(table, client):
    assert client.post(table.invitation.get_absolute_url(), NEWCOMER).url == table.url("campaign")
    member = table.campaign.members.get(name="cat")
    assert (member.role, member.user.time_zone) == ("player", "Europe/Oslo")


def test_joining_twice_changes_nothing(table):
    browser_of(table.gm).post(table.invitation.get_absolute_url())
    assert [each.role for each in table.campaign.members.all()] == ["gm", "player", "player"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"username": "ANN", "password": "not her password"}, "already has"),
        ({"password": "password"}, "too common"),
    ],
)
def test_a_refused_sign_up_keeps_what_was_typed(table, client, typed, cause):
    page = said(client.post(table.invitation.get_absolute_url(), NEWCOMER | typed))
    assert cause in page
    assert '"Europe/Oslo" selected' in page
    assert Player.objects.count() == 3


@pytest.mark.parametrize("how", ["expired", "revoked"])
def test_a_dead_invitation_makes_no_account(table, client, time_machine, how):
    if how == "expired":
        time_machine.move_to(table.invitation.created_at + timedelta(days=7, minutes=1))
    else:
        membership.revoke(invitation=table.invitation, by=table.gm)
    assert client.post(table.invitation.get_absolute_url(), NEWCOMER).status_code == 404
    route = f"/api/v1/invitations/{table.invitation.code}/accept/"
    assert client.post(route, NEWCOMER, "application/json").status_code == 409
    assert Player.objects.count() == 3


def test_players_do_not_see_invitation_links(table):
    assert table.invitation.code in browser_of(table.gm).get(table.url("members")).text
    assert table.invitation.code not in browser_of(table.ann).get(table.url("members")).text


def test_a_removed_member_leaves_their_character_and_needs_a_new_link(table):
    changing_player.remove_member(member=table.ann, by=table.gm)
    assert fresh(table.ace).player is None
    assert browser_of(table.ann).get(table.url("campaign")).status_code == 404
    with pytest.raises(Conflict, match="new one"):
        membership.join(invitation=table.invitation, user=table.ann.user)
    assert (
        membership.join(invitation=membership.invite(by=table.gm), user=table.ann.user) == table.ann
    )


def test_a_co_gm_runs_the_game_but_not_the_gm(table):
    membership.set_role(member=table.ann, role="co-gm", by=table.gm)
    assert browser_of(table.ann).get(table.url("plan-session")).status_code == 200
    with pytest.raises(Conflict):
        membership.remove(member=table.gm, by=table.ann)
    with pytest.raises(PermissionDenied):
        membership.set_role(member=table.bob, role="co-gm", by=table.ann)


def test_there_is_always_one_gm(table):
    membership.set_role(member=table.ann, role="gm", by=table.gm)
    assert [each.role for each in table.campaign.members.all()] == ["co-gm", "gm", "player"]


def test_the_books_outlive_a_deleted_account(table):
    table.ann.user.delete()
    assert "ann joined" in browser_of(table.gm).get(table.url("activity")).text
    assert table.is_balanced
