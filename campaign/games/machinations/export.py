"""What only a Machinations campaign has, in an export."""

import re
from contextlib import suppress
from dataclasses import fields
from functools import partial

from campaign.characters.models import Draft
from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.sections import Section, add_sections
from campaign.crews.export import NOTICE_ADDRESS
from campaign.crews.models import Campaign
from campaign.games.machinations import models
from campaign.games.machinations.selectors.builder import CharacterBuilder
from campaign.games.machinations.selectors.content import content_of
from campaign.games.machinations.services import enemies
from campaign.market.export import check_game_goods
from campaign.pictures.faces import SEED_FROM_NAME
from campaign.story.export.contacts import OWN_ENEMY
from rules.encounters.people import Hearsay, Person
from rules.errors import Invalid
from rules.machinations.content.skills import SAVINGS_TABLE
from rules.machinations.downtime.actions import ACTIONS, Gain, Grade
from rules.machinations.enemies.traps import TrapDesign
from rules.machinations.equipment import holdings
from rules.machinations.sessions.carousing import Outcome
from rules.parsing import Json

OLDER_ENEMY = re.compile(r"Has an enemy in the local (?P<who>[a-z ]{1,40})\.|Owes a duel to .*")
"""The two wordings that exports had for an enemy, before an outcome named one."""


def register() -> None:
    """Add this app's models to every export and import."""
    NOTICE_ADDRESS.add_page(r"drafts/(?P<drafts>\d+)/")
    OWN_ENEMY.add(r"own-(?P<menaces>\d+)")
    section = partial(Section, game="machinations")
    lifestyle = checks.one_of(holdings.LIFESTYLES)
    add_sections(
        section("races", models.Race, "id name traits by", field_checks={"traits": _check_traits}),
        section(
            "designs", models.Design, "id name goods by", field_checks={"goods": check_game_goods}
        ),
        section(
            "menaces",
            models.CustomEnemy,
            "id name design",
            row_checker=checks.each_row(work_out_enemy),
            is_checked_first=True,
            may_be_deleted=True,
        ),
        section(
            "retainers",
            models.Retainer,
            "id hired_by key name wage owed",
            optional="face_seed spent",
            older_defaults=SEED_FROM_NAME,
            field_checks={
                "key": checks.one_of(holdings.RETAINERS),
                "spent": checks.of_type(dict[str, checks.Count]),
            },
        ),
        section(
            "businesses",
            models.Business,
            "id founder name level",
            field_checks={"level": checks.one_of(SAVINGS_TABLE)},
        ),
        section(
            "lifestyles",
            models.Lifestyle,
            "character chosen prepaid",
            via="character__campaign",
            field_checks={"chosen": lifestyle, "prepaid": checks.unless_empty(lifestyle)},
        ),
        section(
            "nights",
            models.CarousingResult,
            "id session character lost result verdict felt_in",
            renamed={"result": "stored_outcome"},
            field_checks={"result": _check_carousing_outcome},
        ),
        section(
            "hooks",
            models.StoryHook,
            "id night owed",
            optional="enemy",
            renamed={"night": "result"},
            after_import=_name_older_enemies,
        ),
        section(
            "downtimes",
            models.Downtime,
            "id session character action_key contact crewmate job ship clock is_for_new words "
            "skill grade level dice paid story stranger rumour layer notice verdict effects "
            "paid_in bonus",
            is_new=True,
            field_checks={
                "action_key": checks.one_of(ACTIONS),
                "grade": checks.unless_empty(checks.one_of([*Grade])),
                "stranger": checks.unless_empty(checks.stored_as(Person)),
                "rumour": checks.unless_empty(checks.stored_as(Hearsay)),
                "effects": checks.of_type(list[str]),
            },
            row_checker=checks.each_row(_check_downtime),
        ),
        section(
            "arrivals",
            models.Arrival,
            "id session character prepaid hit_points",
            via="session__campaign",
            field_checks={"prepaid": checks.unless_empty(lifestyle)},
        ),
    )


def _check_downtime(downtime: models.Downtime) -> None:
    """Refuse a result that could not be accepted."""
    require(bool(downtime.grade) == bool(downtime.verdict), "Only a result has a verdict.")
    gains = downtime.gains.keys()
    meets = Gain.CONTACT in gains or (Gain.ROMANCE in gains and downtime.is_for_new)
    require(downtime.stranger or not meets, "It lacks its stranger.")
    require(downtime.rumour or not gains & {Gain.RUMOUR, Gain.SECRET}, "It lacks its rumour.")


def _name_older_enemies(campaign: Campaign) -> None:
    """Give a contact to each enemy in an older file, whose outcomes have only the hook's words."""
    older = campaign.story_hooks.exclude(result__stored_outcome__has_key="enemy")
    for hook in older.select_related("result__character", "result__session"):
        if found := OLDER_ENEMY.fullmatch(hook.result.outcome.hook):
            hook.result.stored_outcome["enemy"] = found["who"] or "duellist"
            hook.result.save()
            enemies.make_for(hook, campaign.created_at)


def work_out_enemy(custom: models.CustomEnemy) -> object:
    """Return what the bestiary shows of an enemy or a trap, so that a broken one raises now."""
    plan = custom.plan
    if isinstance(plan, TrapDesign):
        return plan.facts, plan.award
    return plan.stat_block(content_of(custom.campaign))


def _check_traits(traits: Json, campaign: Campaign) -> None:
    """Refuse a saved race with a trait that the campaign lacks."""
    for key in checks.validate(dict[str, checks.Count], traits):
        checks.require_key(key, content_of(campaign).traits)


def _check_carousing_outcome(result: Json, campaign: Campaign) -> None:
    """Refuse a stored outcome with a field of the wrong type."""
    outcome = Outcome(**result)
    for each in fields(outcome):
        kind = checks.Count if each.type is int else each.type
        checks.validate(kind, getattr(outcome, each.name))


def check_draft(draft: Draft) -> None:
    """Refuse a draft whose sheet the builder could not work out."""
    require(not draft.is_advance, "This game's builder keeps no advances.")
    if draft.build:
        with suppress(Invalid):  # The builder says what is wrong with it.
            sheet = CharacterBuilder(draft).sheet
            _ = sheet.as_json(), sheet.title, sheet.open_choices, sheet.companions, sheet.strikes
