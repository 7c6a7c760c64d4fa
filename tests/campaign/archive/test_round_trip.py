import json
from importlib import import_module

import pytest
from django.apps import apps

from campaign.core.export.rows import shape_of
from campaign.core.export.sections import LEFT_OUT, Section, all_sections
from campaign.crews.models import Member, Notice
from campaign.ledger.audit import audit, discrepancies
from campaign.notifications.models import Webhook
from campaign.players.models import Player
from rules.registry import GAMES
from tests.campaign.addresses import under
from tests.campaign.archive import campaigns
from tests.campaign.archive.moving import FIXTURE, export, imported, moved, send
from tests.campaign.archive.pages import broken_pages
from tests.table import Table, purse, xp


def test_every_model_and_field_is_exported_or_listed_as_left_out():
    ours = {m for m in apps.get_models() if m.__module__.startswith("campaign.")}
    assert ours == LEFT_OUT | {each.model for each in all_sections().values()}
    for section in all_sections().values():
        meta = section.model._meta
        listed = {*(field.name for field in section.fields.values()), *section.left_out.split()}
        assert {each.name for each in (*meta.fields, *meta.many_to_many)} - {"campaign"} == listed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_demo_comes_back_the_same(game):
    gm = import_module(f"campaign.archive.demos.{game}").load(Player.objects.create(username="gm"))
    assert broken_pages(moved(gm)) == []


@pytest.mark.slow
def test_every_section_comes_back_the_same():
    filled = set()
    for make in campaigns.EVERY_GAME:
        gm = make().gm
        file = export(gm)
        assert broken_pages(moved(gm)) == []
        assert export(gm) == file
        filled |= {name for name in all_sections() if file[name]}
        Player.objects.exclude(username="newcomer").delete()
    assert filled == {*all_sections()}


def test_no_credential_or_address_is_exported():
    table = Table()
    Player.objects.update(email="ann@example.com")
    Webhook.objects.create(campaign=table.campaign, discord_id="1" * 18, token="hush" * 9)
    file = json.dumps(export(table.gm))
    user = table.gm.user
    secrets = ["example.com", "hush", "1" * 18, table.invitation.code, user.password]
    assert [each for each in (*secrets, user.tokens.get().digest) if each in file] == []


@pytest.mark.slow
def test_notices_lead_to_the_new_campaign_and_are_not_mailed_again():
    table = campaigns.machinations()
    Notice.objects.update(tries_left=5)
    Notice.objects.create(
        member=table.gm, text="Loan", url=table.campaign.loans.get().get_absolute_url()
    )
    Notice.objects.create(member=table.gm, text="Elsewhere", url="/account/")
    campaign = moved(table.gm).campaign
    notices = Notice.objects.filter(member__campaign=campaign)
    places = [*campaign.sessions.all(), *campaign.characters.all(), *campaign.accounts.all()]
    places += [campaign, campaign.battles.get(), campaign.loans.get()]
    places += [*campaign.own_entries.all(), campaign.newcomers.get(), *campaign.funds.all()]
    known = {each.get_absolute_url() for each in places} | {"/"}
    assert {each.url for each in notices} - known == under(campaign.get_absolute_url(), "galaxy/")
    assert {(each.tries_left) for each in notices} == {0}


@pytest.mark.slow
def test_links_in_the_journal_lead_to_the_new_campaigns_rows():
    campaign = moved(campaigns.machinations().gm).campaign
    assert {link.tie for link in campaign.notes.get(title="Log").links.all()} == {
        ("character", campaign.characters.get(name="Ace").pk),
        ("item", campaign.items.get(name="Key").pk),
        ("world", campaign.worlds.get(name="Kelax").pk),
        ("note", campaign.notes.get(title="Plot").pk),
    }


@pytest.mark.parametrize("name", ["<script>\n=1+1\t", "Łucja 🚀"])
def test_text_comes_back_as_it_was(name):
    file = json.loads(FIXTURE.read_bytes())
    file["campaign"]["name"] = name
    assert export(imported(file))["campaign"]["name"] == name


def test_a_field_that_was_added_later_may_be_missing():
    section = Section("members", Member, "name", optional="real_dice")
    assert shape_of(section).model_validate({"name": "Ann"}).real_dice is False


@pytest.mark.slow
def test_the_first_format_still_opens():
    """Never regenerate this file: it stands for the exports that people have kept."""
    gm = imported(FIXTURE.read_bytes())
    campaign = gm.campaign
    ace, bolt, cara = campaign.characters.all()
    assert [(purse(each), xp(each)) for each in (ace, bolt)] == [(630, 300), (530, 300)]
    assert (cara.status, cara.heir, ace.biography) == ("dead", bolt, "Łucja 🚀")
    assert (campaign.loans.get().paid, campaign.loans.get().remaining) == (48_000, 432_000)
    assert [each.state for each in campaign.sessions.all()] == ["planned", "shore-leave", "settled"]
    assert [each.name for each in campaign.members.vacant()] == ["ann", "bob"]
    assert not list(discrepancies(campaign))
    assert broken_pages(gm) == []


@pytest.mark.slow
def test_the_export_with_every_kind_of_homebrew_still_opens():
    """Never regenerate this file either."""
    gm = imported(FIXTURE.with_name("with-homebrew.json").read_bytes())
    campaign = gm.campaign
    ace, bolt, _, oddity = campaign.characters.all()
    assert [(purse(each), xp(each)) for each in (ace, bolt)] == [(630, 300), (530, 300)]
    # Glaring has 2 ranks from a trait and 1 from the GM. Will is half of 10, less 2 for a curse.
    sheet = oddity.sheet.as_json()
    glaring = campaign.own_entries.get(details__name="Glaring").key
    assert (sheet["skills"][glaring]["value"], sheet["saves"]["will"]["value"]) == (3, 3)
    assert (campaign.own_entries.count(), audit(campaign)) == (20, [])
    assert broken_pages(gm) == []


def test_the_first_formats_ships_arrive_whole():
    """Its ships are only items, and it counted no bay spaces: here the rope is a stowed bike."""
    file = json.loads(FIXTURE.read_bytes())
    file["items"][3] |= {"name": "Bike", "quantity": 1}
    file["items"][3]["goods"] = {"kind": "vehicle", "base": "personal-transport"}
    campaign = imported(file).campaign
    bike, fighter = campaign.ships.all()
    assert (bike.item.aboard, bike.is_overruled, fighter.item.loan.paid) == (
        fighter.item,
        True,
        48_000,
    )
    assert [(str(each), each.role) for each in fighter.stations.all()] == [("Ace", "gunner")]
    station = campaign.starships.get(name="Wren").stations.get()
    assert (str(station), station.role, station.rank) == ("Ace", "beams", 2)
    assert audit(campaign) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.slow
def test_a_file_that_an_editor_has_saved_again_opens(encoding):
    file = json.loads(FIXTURE.read_bytes())
    text = json.dumps(file, indent=2, ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    assert export(imported(text.encode(encoding))) == export(imported(file))


def test_a_big_file_is_imported_once_with_an_idempotency_key():
    table = Table()
    for _ in range(40):
        table.campaign.activity.create(text="x" * 90_000)
    file = export(table.gm)
    first, second = (send(file, **{"Idempotency-Key": "move"}) for _ in range(2))
    assert (first.status_code, second.status_code) == (201, 201)
    assert first.json() == second.json()
    file["campaign"]["name"] = "Another"
    assert send(file, **{"Idempotency-Key": "move"}).status_code == 409
