import pytest
from django.core.exceptions import PermissionDenied

from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.games.machinations.selectors.bestiary import custom_stat_blocks, custom_traps
from campaign.games.machinations.services import bestiary
from rules.errors import Conflict
from rules.machinations.enemies.designs import Design
from rules.machinations.enemies.traps import TrapDesign
from tests.campaign.junk import throw_junk_at
from tests.campaign.visitor import Visitor
from tests.table import browser_of, said, xp

THUG = {
    "name": "Dock Thug",
    "hit_dice": "4",
    "grade": "hard-bastard",
    "damage_type": "impact",
    "armour": "6",
    "advances.attack": "2",
    "advances.will": "0",
    "traits.tough": "1",
    "skills.juggernaut": "1",
    "weapon2-name": "Rivet gun",
    "weapon2-sides": "8",
    "weapon2-ranged": "1",
    "weapon2-damage_type": "penetrating",
    "notes": "Owes money.\r\n\r\nHates robots.\r\n",
}
GAS = {"name": "Nap Gas", "disarm": "-1", "save": "toughness", "effect": "incapacitation"}


@pytest.fixture
def gm(table):
    return browser_of(table.gm)


def new(table, sort):
    return table.url("machinations:new-custom-enemy", sort)


def only_block(table):
    [block] = custom_stat_blocks(table.campaign).values()
    return block


def test_a_goon_is_built_saved_and_listed(table, gm):
    assert "Dock Thug is in the bestiary" in said(gm.post(new(table, "goon"), THUG))
    block = custom_stat_blocks(table.campaign)[f"own-{table.campaign.custom_enemies.get().pk}"]
    assert (block.xp, block.hit_points, block.attack, block.armour) == (150, 32 + 4, 3, (6,))
    assert [(arm.name, arm.ranged) for arm in block.arms] == [("Fists", False), ("Rivet gun", True)]
    assert block.notes == ("Owes money.", "Hates robots.")
    page = said(gm.get(table.url("machinations:bestiary")))
    assert all(text in page for text in ("Dock Thug", "150 XP", "6, Toughness 8", "Grun Hound"))
    assert "4 × Clone Mercenary" in page


@pytest.mark.parametrize("sort", ["goon", "variant"])
def test_an_enemy_is_given_powers_which_its_editor_then_shows(table, gm, sort):
    typed = THUG | {"base": "security-guard", "powers.sleep": "1", "powers.mindbolt": "1"}
    refusal = gm.post(new(table, sort), typed | {"powers.hex": "1"})
    assert "There is no power called “hex”." in said(refusal)
    assert "(4 Psi Points)" in gm.post(new(table, sort), typed, follow=True).text
    url = table.url("machinations:edit-custom-enemy", table.campaign.custom_enemies.get())
    assert '<input type="hidden" name="powers.sleep" value="1">' in gm.get(url).text
    for headers in ({}, {"HX-Request": "true"}):
        opened = gm.get(url, {"list": "powers"}, headers=headers).text
        assert opened.count('name="powers.sleep"') == 1
        assert 'name="powers.sleep" value="1" checked' in opened
        assert ("<form" in opened) != bool(headers)
    gm.post(url, typed | {"psi_points": "7"})
    assert (only_block(table).powers, only_block(table).psi_points) == (("mindbolt", "sleep"), 7)


def test_the_preview_shows_xp_and_what_is_left_and_saves_nothing(table, gm):
    preview = said(gm.post(new(table, "goon"), THUG, headers={"HX-Request": "true"}))
    assert "150 XP" in preview
    assert "1 advance, 2 free traits left" in preview
    assert "<form" not in preview
    assert not table.campaign.custom_enemies.exists()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"name": " "}, "To save it, name it."),
        ({"hit_dice": "2"}, "1 advance too many"),
        ({"hit_dice": "lots"}, "Hit Dice: Enter a whole number."),
        ({"advances.attack": "1.5"}, "Advances › attack: Enter a whole number."),
        ({"weapon0-name": "Wrench"}, "needs both a name and a damage die"),
        ({"notes": "x\n" * 11}, "at most 10 lines"),
    ],
)
def test_a_refused_design_says_why_and_keeps_what_was_typed(table, gm, change, complaint):
    page = said(gm.post(new(table, "goon"), THUG | change))
    assert complaint in page
    assert 'value="Rivet gun"' in page
    assert 'name="traits.tough" value="1"' in page
    assert not table.campaign.custom_enemies.exists()


@pytest.mark.parametrize("sort", ["beast", "goon", "variant", "trap"])
@pytest.mark.slow
@pytest.mark.stricter_on_postgres
def test_no_builder_breaks_on_junk(table, sort):
    throw_junk_at(new(table, sort), Visitor(table.gm))


def test_an_enemy_is_edited_copied_and_deleted(table, gm):
    gm.post(new(table, "goon"), THUG)
    thug = table.campaign.custom_enemies.get()
    before = only_block(table)
    edit = table.url("machinations:edit-custom-enemy", thug)
    shown = gm.get(edit).context["form"].data
    as_opened = {name: each for name, each in shown.items() if isinstance(each, str | int)}
    assert gm.post(edit, as_opened).status_code == 302
    assert only_block(table) == before
    gm.post(edit, as_opened | {"grade": "goon"})
    assert only_block(table).xp == 75

    copy = f"{new(table, 'goon')}?from={thug.key}"
    assert 'value="Rivet gun"' in said(gm.get(copy))
    assert "already has" in said(gm.post(copy, as_opened | {"name": "dock  THUG"}))
    gm.post(copy, as_opened | {"name": "Foreman"})
    gm.post(table.url("machinations:delete-custom-enemy", thug))
    assert only_block(table).name == "Foreman"


def test_one_of_the_books_enemies_is_regraded_and_changed(table, gm):
    url = f"{new(table, 'variant')}?from=grun-hound"
    assert gm.get(url).context["stat_block"].hit_points == 13
    alpha = {"name": "Alpha", "base": "grun-hound", "grade": "hard-bastard", "speed": "15"}
    gm.post(url, alpha | {"hit_points": ""})
    block = only_block(table)
    assert (block.xp, block.hit_points, block.close_defence, block.speed) == (100, 24, 14, 15)


def test_traps_are_awarded_in_the_session_in_play(table, gm):
    gm.post(new(table, "trap"), GAS)
    [key] = custom_traps(table.campaign)
    assert custom_stat_blocks(table.campaign) == {}
    award = table.url("machinations:award-trap", key)
    assert "No session is in play" in said(gm.post(award))
    session = table.open()
    assert "Nap Gas: 35 XP" in said(gm.post(award))
    gm.post(table.url("machinations:award-trap", "shotgun-mine"))
    assert gm.post(table.url("machinations:award-trap", "grun-hound")).status_code == 404
    table.end(session)
    assert xp(table.ace) == (35 + 15) // 2


def test_the_bestiary_has_a_limit_but_can_still_be_edited(table, monkeypatch):
    monkeypatch.setattr(bestiary, "MOST_ENTRIES", 1)
    pit = bestiary.save(plan=TrapDesign(name="Pit"), by=table.gm)
    with pytest.raises(Conflict, match="at most 1"):
        bestiary.save(plan=Design(kind="beast", name="Rat"), by=table.gm)
    assert bestiary.save(plan=TrapDesign(name="Chasm"), custom=pit, by=table.gm).pk == pit.pk


def test_players_learn_nothing_of_it(table):
    lines = table.campaign.activity.count(), table.ann.notices.count()
    secret = bestiary.save(plan=(plan := TrapDesign(name="Trapdoor")), by=table.gm)
    assert browser_of(table.ann).get(table.url("machinations:bestiary")).status_code == 403
    reference = browser_of(table.ann).get(table.url("reference", "traps"))
    assert "Trapdoor" not in said(reference)
    for attempt in (
        lambda: bestiary.save(plan=plan, by=table.ann),
        lambda: bestiary.delete(custom=secret, by=table.ann),
        lambda: bestiary.award_trap(trap=plan, by=table.ann),
    ):
        with pytest.raises(PermissionDenied):
            attempt()
    bestiary.delete(custom=secret, by=table.gm)
    assert (table.campaign.activity.count(), table.ann.notices.count()) == lines


def test_another_campaigns_enemies_cannot_be_copied_or_awarded(table, gm):
    rival = start_campaign(name="Other", game="machinations", user=table.person("rival"))
    theirs = bestiary.save(plan=TrapDesign(name="Trapdoor"), by=rival)
    assert "Trapdoor" not in said(gm.get(f"{new(table, 'trap')}?from={theirs.key}"))
    assert gm.post(table.url("machinations:award-trap", theirs.key)).status_code == 404
