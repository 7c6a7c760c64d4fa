"""After an import, the players claim their seats. And a player exports a character."""

import json
from base64 import b64decode

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from campaign.crews.models import Invitation
from campaign.crews.services import membership as crews
from campaign.journal.services import notes as journal
from campaign.sessions.services import planning as sessions
from campaign.sessions.services import replies
from rules.errors import Conflict
from tests.campaign.archive import campaigns
from tests.campaign.archive.moving import moved
from tests.table import PASSWORD, Table, api_of, browser_of, fresh, said


@pytest.fixture
def gm(table):
    return moved(table.gm)


def seat(gm, name):
    return gm.campaign.members.get(name=name)


def test_nobody_gets_a_seat_by_having_its_name(table, gm):
    assert browser_of(table.ann).get(gm.campaign.get_absolute_url()).status_code == 404


def test_a_link_gives_one_person_the_seat_and_its_characters(gm):
    api = api_of(gm)
    ann, bob = api.get(f"/api/v1/campaigns/{gm.campaign_id}/seats/").json()["results"]
    code = api.post(f"/api/v1/members/{ann['id']}/invitations/", {}).json()["code"]
    assert "who plays Ace" in Client().get(f"/join/{code}/").text

    def accept(name):
        account = {"username": name, "password": PASSWORD}
        return Client().post(f"/api/v1/invitations/{code}/accept/", account, "application/json")

    assert (accept("annie").status_code, accept("mallory").status_code) == (201, 409)
    annie = seat(gm, "annie")
    assert (annie.pk, annie.role, annie.characters.get().name) == (ann["id"], "player", "Ace")
    assert [each.pk for each in gm.campaign.members.vacant()] == [bob["id"]]
    assert api.post(f"/api/v1/members/{annie.pk}/invitations/", {}).status_code == 409


def test_someone_who_has_joined_already_gets_the_characters(table, gm):
    joined = crews.join(invitation=crews.invite(by=gm), user=table.person("early"))
    link = crews.invite(seat=seat(gm, "ann"), by=gm)
    with pytest.raises(Conflict, match="This link is for ann"):
        crews.join(invitation=link, user=gm.user)
    assert crews.join(invitation=link, user=joined.user) == joined
    assert joined.characters.get().name == "Ace"
    assert not fresh(link).is_live


def test_a_seats_reply_and_notes_go_to_someone_who_has_joined_already(table):
    journal.write(title="Ann's diary", body="Day one.", by=table.ann)
    for title in ("A Heist", "A Caper"):
        session = sessions.plan(title=title, attending=[], by=table.gm)
        replies.reply(session=session, answer="yes", by=table.ann)
    gm = moved(table.gm)
    early = crews.join(invitation=crews.invite(by=gm), user=table.person("early"))
    replies.reply(session=gm.campaign.sessions.get(title="A Caper"), answer="no", by=early)

    crews.join(invitation=crews.invite(seat=seat(gm, "ann"), by=gm), user=early.user)
    assert gm.campaign.notes.get().author == early
    answers = {each.session.title: each.answer for each in early.replies.all()}
    assert answers == {"A Heist": "yes", "A Caper": "no"}


def test_a_seats_sign_up_that_arrives_twice_signs_in(gm):
    link = crews.invite(seat=seat(gm, "ann"), by=gm).get_absolute_url()
    account = {"username": "annie", "password": PASSWORD, "time_zone": "UTC"}
    Client().post(link, account)
    assert Client().post(link, account, follow=True).context["me"].name == "annie"
    assert Client().post(link, account | {"password": "a wrong guess"}).status_code == 404


def test_a_new_link_or_removing_the_seat_ends_the_old_one(gm):
    ann = seat(gm, "ann")
    browser = browser_of(gm)
    seats = f"{gm.campaign.get_absolute_url()}seats/"
    for _ in range(2):
        browser.post(f"{seats}{ann.pk}/invite/")
    new, old = Invitation.objects.filter(seat=ann)
    page = browser.get(seats).text
    assert (new.code in page, old.code in page, old.is_live) == (True, False, False)
    assert "ann is out" in said(browser.post(f"{seats}{ann.pk}/remove/"))
    assert not fresh(new).is_live
    assert gm.campaign.characters.first().player is None


def test_only_the_gm_gives_away_a_co_gms_seat(table):
    for member in (table.ann, table.bob):
        crews.set_role(member=member, role="co-gm", by=table.gm)
    gm = moved(table.gm)
    ann = crews.join(invitation=crews.invite(seat=seat(gm, "ann"), by=gm), user=table.ann.user)
    assert ann.role == "co-gm"
    with pytest.raises(PermissionDenied):
        crews.invite(seat=seat(gm, "bob"), by=ann)


def test_a_player_exports_a_character_with_no_secret_in_it():
    table = campaigns.machinations()
    journal.write(title="xyzzy", body="[[Ace]] xyzzy", secret=True, by=table.gm)
    response = browser_of(table.ann).get(table.url("export-character", table.ace))
    file = response.json()
    assert response["Content-Disposition"].startswith('attachment; filename="ace-20')
    assert (file["character"]["purse"], file["character"]["xp"]) == ("630.00", 300)
    assert sum(float(each["amount"]) for each in file["statements"]["money"]) == 630
    assert (file["notes"], b64decode(file["portrait"])[8:12]) == ("Owes Bolt.", b"WEBP")
    assert not any(each in json.dumps(file) for each in ("xyzzy", "Duchess", "Bailiff", '"rolls"'))


@pytest.mark.parametrize("game", ["machinations", "nameless", "mother"])
def test_an_exported_character_can_be_built_again(game):
    api = api_of((table := Table(game)).ann)
    sent = api.get(f"/api/v1/characters/{table.ace.pk}/export/").json()["character"]
    made = api.post(f"/api/v1/campaigns/{table.campaign.pk}/characters/", sent).json()
    assert made["sheet"] | {"dice": ""} == sent["sheet"] | {"dice": ""}  # Now typed, not rolled.
