from secrets import token_hex

import pytest

from campaign.characters.faces import portrait_of
from campaign.characters.models import Draft
from campaign.characters.services.revisions import roll_back
from campaign.dashboard.services.campaign_setup import configure
from campaign.games.machinations.selectors.gear_list_import import items_to_grant
from rules.errors import Invalid
from rules.machinations.catalogues import BOOK
from tests.table import ABILITIES, ROPE, browser_of, fresh, gp, purse, said, xp, xp_each

TENS = {f"ability.{ability}": 10 for ability in ABILITIES}


class Builder:
    """Each step comes from a new browser, as after a closed tab."""

    def __init__(self, table, *character):
        self.table = table
        self.character = character

    def url(self, step):
        return self.table.url("machinations:builder", *self.character, step)

    def get(self, step):
        return browser_of(self.table.ann).get(self.url(step))

    def post(self, step, form):
        return browser_of(self.table.ann).post(self.url(step), form)

    def finish(self, name="Zed", **more):
        return self.post("finish", {"name": name, "once": token_hex(), **more})

    @property
    def sheet(self):
        return self.get("finish").context["sheet"]


@pytest.fixture
def builder(table):
    builder = Builder(table)
    builder.post("who", {"class": "scholar", "method": "typed"})
    builder.post("abilities", TENS | {"class_save": "logic"})
    return builder


def test_a_draft_survives_until_it_becomes_a_character(table, builder):
    builder.post("race", {"do": "human"})
    builder.post("skills", {"skill.savings": 2, "new.lore": 1, "subject.lore": " Space Bees "})
    assert "half built" in browser_of(table.ann).get(table.url("campaign")).text
    builder.finish()
    zed = table.ann.characters.get(name="Zed")
    assert zed.sheet.title == "Level 1 Human Scholar"
    assert (purse(zed), zed.sheet.rank("lore:space bees")) == (950, 1)
    assert not Draft.objects.exists()


def test_a_new_character_keeps_the_face_that_the_builder_showed(table, builder):
    plain = builder.get("race").context["builder"].face
    builder.post("race", {"trait.tentacles": 1})
    shown = builder.get("finish").context["builder"].face
    builder.finish()
    assert portrait_of(table.ann.characters.get(name="Zed")) == shown != plain


def test_an_illegal_draft_is_kept_and_shows_every_fault(table, builder):
    builder.post("race", {"trait.host-powers": 1})
    builder.post("skills", {"skill.climb": 5})
    page = said(builder.finish())
    assert "Host Powers needs Parasite" in page
    assert "5 skill points are spent, out of 3" in page
    assert table.campaign.characters.count() == 2
    assert Draft.objects.get().build["skills"] == {"climb": 5}


def test_an_unreadable_score_is_named_and_kept(builder):
    page = said(builder.post("abilities", TENS | {"ability.wisdom": "19"}))
    assert "wisdom: Enter at most 18" in page
    assert 'value="19"' in page


def test_starting_over_does_not_reroll(table):
    builder = Builder(table)
    who = {"class": "psion", "method": "hardcore"}
    builder.post("who", who)
    first = builder.sheet.build
    browser_of(table.ann).post(table.url("machinations:start-over"))
    builder.post("who", who)
    assert builder.sheet.build == first


def test_rolled_scores_can_be_moved_but_not_improved(table):
    builder = Builder(table)
    builder.post("who", {"class": "psion", "method": "heroic"})
    rolled = builder.sheet.build.abilities
    assert "each used once" in said(builder.post("abilities", dict.fromkeys(TENS, 18)))
    builder.post("abilities", {"do": "arrange"})
    assert builder.sheet.build.abilities["wisdom"] == max(rolled.values())


def test_scores_that_can_move_start_where_the_class_needs_them(table):
    builder = Builder(table)
    builder.post("who", {"class": "psion", "method": "heroic"})
    scores = builder.sheet.build.abilities
    assert [scores["wisdom"], scores["intelligence"]] == sorted(scores.values(), reverse=True)[:2]


def test_a_refused_finish_still_leads_to_what_must_be_put_right(builder):
    builder.post("skills", {"skill.climb": 5})
    assert 'name="go" value="skills" class="small">Go there' in said(builder.finish())


def test_the_rest_of_the_skill_points_can_be_spent_for_a_newcomer(builder):
    builder.post("skills", {"skill.climb": 1, "do": "suggest"})
    assert builder.sheet.skill_points_left == 0
    assert builder.sheet.build.skills["climb"] >= 1


def test_a_companion_gets_its_own_step_and_sheet(table, builder):
    builder.post("skills", {"skill.robotic-companion": 1})
    assert "Your robot" in said(builder.get("companions"))
    robot = {"robotic-companion.name": "Clank", "robotic-companion.boosts.saves": 1}
    builder.post("companions", robot)
    assert "Clank the robot" in browser_of(table.ann).get(builder.finish().url).text


def test_a_saved_race_is_offered_to_the_campaign(table, builder):
    form = {"race": "Glork", "trait.tough": 1, "trait.fast": 1, "do": "save-race"}
    builder.post("race", form)
    assert "already a race" in said(builder.post("race", form | {"race": "glork"}))
    builder.post("race", {})
    builder.post("race", {"do": f"saved-{table.campaign.races.get().pk}"})
    assert builder.sheet.build.traits == {"tough": 1, "fast": 1}


def test_one_click_rolls_a_named_equipped_character_by_the_gms_settings(table):
    configure(options={"rolling_method": "normal"}, newcomer_xp=9000, by=table.gm)
    browser_of(table.ann).post(table.url("machinations:roll"))
    rolled = table.ann.characters.last()
    assert (rolled.build["method"], xp(rolled), rolled.sheet.skill_points_left) == (
        "normal",
        9000,
        0,
    )
    assert rolled.name != "Ace"
    assert rolled.items.filter(equipped=True).count() == 4


def test_a_level_up_opens_at_its_choices_and_hides_what_is_settled(table):
    table.play(xp_each(2000))
    builder = Builder(table, table.ace)
    assert builder.get("abilities").url == builder.url("skills")
    builder.post("skills", {"skill.climb": 2})
    builder.finish("Ace")
    assert fresh(table.ace).sheet.rank("climb") == 3


def test_a_draft_from_before_a_level_up_is_refused_and_can_be_carried_over(table):
    builder = Builder(table, table.ace)
    builder.post("skills", {"skill.climb": 2, "based_on": 1})
    table.play(xp_each(2000))
    assert "changed while you were editing" in said(builder.finish("Ace", based_on=1))
    builder.post("finish", {"name": "Ace", "based_on": 1, "rebase": ""})
    builder.finish("Ace", based_on=2)
    assert (fresh(table.ace).level, fresh(table.ace).sheet.rank("climb")) == (2, 3)


def test_a_paper_character_counts_only_when_the_gm_accepts_what_they_saw(table):
    builder = Builder(table)
    gm = browser_of(table.gm)
    paper = {
        "class": "killer",
        "xp": "4,500",
        "money": "12.5 gp",
        "gear": "medium armor\nIdol @ 300",
    }
    builder.post("who", paper)
    builder.post("abilities", TENS | {"hit_rolls": "8; 2 5"})
    builder.finish()
    assert table.campaign.characters.count() == 2
    draft = Draft.objects.get()
    url = table.url("machinations:review", draft)
    assert "4,500 XP" in gm.get(url).text
    assert "Look again" in said(gm.post(url, {"accept": "", "seen": "something else"}))
    gm.post(url, {"accept": "", "seen": draft.fingerprint})
    zed = table.ann.characters.get(name="Zed")
    assert (zed.level, xp(zed), purse(zed), zed.gauges["hit-points"].maximum) == (3, 4500, 12.5, 15)
    assert {(i.name, i.value) for i in zed.items.all()} == {
        ("Idol", gp(300)),
        ("Medium Armour", gp(100)),
    }


@pytest.mark.parametrize(
    "typed",
    [
        "2 x Climbing Rope",
        "\r\n- 2x climbing ropes,\r\n\r\n",
        "CLIMBING ROPE (x2)",
        "2 Rope, climbing",
    ],
)
def test_a_gear_list_is_read_however_it_is_typed(typed):
    assert items_to_grant(typed, BOOK) == [{"goods": ROPE, "quantity": 2, "value": None}]


def test_an_ambiguous_gear_line_is_named():
    with pytest.raises(Invalid, match=r"Idol @ 1,5.*ambiguous"):
        items_to_grant("Rope\nIdol @ 1,5", BOOK)


@pytest.mark.parametrize(
    "typed", ["Climbing Rope (2)", "2xClimbing Rope", "1. Climbing Rope x2", "3) rope, climbing ×2"]
)
def test_a_gear_list_may_be_numbered_or_counted_in_brackets(typed):
    assert items_to_grant(typed, BOOK) == [{"goods": ROPE, "quantity": 2, "value": None}]


@pytest.mark.parametrize("typed", ["50 ft rope", "10 foot pole", "9 mm ammo", "Box 9"])
def test_a_measure_is_part_of_the_name(typed):
    assert items_to_grant(typed, BOOK) == [{"name": typed, "quantity": 1, "value": None}]


def test_several_things_on_one_gear_line_are_not_taken_for_one():
    with pytest.raises(Invalid, match="one item or several"):
        items_to_grant("knife, torch, rations", BOOK)


def test_a_subject_keeps_its_capitals(builder):
    builder.post("race", {"trait.educated": 1})
    builder.post("quirks", {"pick.educated": "Earth's DNA"})
    builder.post("skills", {"new.lore": 1, "subject.lore": "Pre-Imperial Law: McCoy's"})
    names = {ranks.name for ranks in builder.sheet.skills.values()}
    assert {"Lore (Earth's DNA)", "Lore (Pre-Imperial Law: McCoy's)"} <= names


def test_an_older_tab_is_refused_and_keeps_its_ticks(builder):
    builder.post("race", {"trait.fur": 1, "page": "b", "after": ""})
    page = said(builder.post("race", {"trait.fleet": 1, "page": "a", "after": ""}))
    assert "changed in another tab" in page
    assert 'name="trait.fleet" value="1" checked' in page
    assert builder.sheet.build.traits == {"fur": 1}


def test_a_name_can_be_rolled_before_a_class_is_chosen(table):
    Builder(table).post("who", {"do": "roll-name"})
    assert Draft.objects.get().name


def test_only_a_change_withdraws_a_paper_character(builder):
    paper = {"class": "scholar", "name": "Zed", "xp": "4,500"}
    builder.post("who", paper)
    builder.finish()
    builder.post("who", paper)
    assert Draft.objects.get().submitted
    builder.post("who", paper | {"xp": "9,000"})
    assert not Draft.objects.get().submitted


def test_choices_can_be_carried_over_a_roll_back(table):
    table.play(xp_each(2000))
    builder = Builder(table, table.ace)
    builder.post("skills", {"skill.stealth": 1})
    roll_back(revision=table.ace.revisions.get(number=1), reason="Too soon", by=table.gm)
    builder.post("skills", {"skill.stealth": 1, "rebase": ""})
    builder.finish("Ace")
    assert (fresh(table.ace).level, fresh(table.ace).build["skills"]) == (1, {"stealth": 1})


def test_a_level_up_is_saved_from_its_last_choice(table):
    table.play(xp_each(2000))
    builder = Builder(table, table.ace)
    assert ">Save</button>" in builder.get("skills").text
    builder.post("skills", {"skill.climb": 2, "once": token_hex()})
    assert fresh(table.ace).sheet.rank("climb") == 3


def test_a_level_up_goes_through_every_step_that_has_a_choice(table):
    seer = table.recruit(
        "Seer", table.ann, **{"class": "psion", "class_save": None, "hit_rolls": [6]}
    )
    table.play(xp_each(2000), attending=[seer])
    builder = Builder(table, seer)
    assert builder.get("abilities").url != builder.url("skills")  # The save comes first.
    assert ">Save</button>" not in builder.get("skills").text
    assert ">Save</button>" in builder.get("powers").text
