"""Editing a draft in the builder, and turning it into a character."""

from collections.abc import Callable
from contextlib import suppress

from django.db import transaction
from django.urls import reverse

from campaign.characters.models import Character, Draft
from campaign.characters.services import revisions as characters
from campaign.characters.services.drafts import edit_draft
from campaign.core.dice import app_dice
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import notify, withdraw
from campaign.games.machinations.selectors.builder import (
    CharacterBuilder,
    builder_url,
    choices_of,
)
from campaign.games.machinations.selectors.content import content_of
from campaign.games.machinations.selectors.gear_list_import import items_to_grant
from campaign.market.services import grants
from campaign.market.services import trade as market
from rules.dice import KeptDice, choose
from rules.errors import Conflict, Fault, Invalid
from rules.game import Situation
from rules.machinations.character import random_characters
from rules.machinations.character.build import Build
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.ability_methods import METHODS
from rules.machinations.content.names import roll_name
from rules.parsing import Json, parse


def rebase(draft: Draft, character: Character) -> None:
    """Move a stale draft to the newest revision, taking from it what the member cannot change."""
    draft.based_on = character.current.number
    if CharacterBuilder(draft).settled:
        mine = draft.build
        now = choices_of(character)
        growth = ("skills", "spellings", "powers", "companions", "appearance")
        draft.build = now | {field: mine[field] for field in growth}
        draft.build["picks"] = mine["picks"] | now["picks"]
        draft.build["class_save"] = now["class_save"] or mine["class_save"]


def change(
    *, character: Character | None, by: Member, edit: Callable[[Draft], None]
) -> CharacterBuilder:
    """Apply an edit to the member's draft and keep it, with any dice that it had rolled."""
    with edit_draft(character=character, by=by) as draft:
        if character and not draft.pk:
            draft.build = choices_of(character)
        edit(draft)
        if draft.build:
            _arrange_new_scores(draft)
            build = parse(Build, draft.build)
            ranks = CharacterBuilder(draft).sheet.skills
            companions = {key: each for key, each in build.companions.items() if key in ranks}
            draft.build = build.model_copy(update={"companions": companions}).as_json()
        if character:
            character.save(update_fields=["rolls"])
    return CharacterBuilder(draft)


def _arrange_new_scores(draft: Draft) -> None:
    """Put newly rolled scores where the class needs them, if the method lets them move."""
    method = METHODS.get(draft.build.get("method", ""))
    if method and not (method.in_order or draft.build.get("abilities")):
        sheet = CharacterBuilder(draft).sheet
        rolled = sheet.build.abilities.values()
        draft.build["abilities"] = random_characters.arrange_scores(sheet.character_class, rolled)


def finish(*, draft: Draft, by: Member) -> Character | None:
    """Create or revise the character from its draft, and return it.

    A draft with XP and money that a player typed is sent to the GM instead, which returns None.
    """
    with locked(by.campaign, draft):
        if draft.member != by:
            by.require_gm()
            if not draft.submitted:
                raise Conflict(f"{draft.member} is still working on this character.")
        if not draft.name:
            raise Invalid(Fault("name", "A character needs a name."))
        if character := draft.character:
            characters.revise(
                character=character,
                name=draft.name,
                build=draft.build,
                based_on=draft.based_on,
                by=by,
            )
        elif draft.paper and not by.is_gm:
            _submit(draft, by)
            return None
        else:
            character = _create(draft, by)
        if draft.submitted:
            withdraw(by.campaign_id, _review_url(draft))
        draft.delete()
        return character


def _submit(draft: Draft, by: Member) -> None:
    """Ask the GMs to accept a character from paper, unless accepting it would be refused."""
    campaign = by.campaign
    CharacterBuilder(draft).proposal.accepted()
    with transaction.atomic():  # Try the GM's acceptance, so that a refusal comes now.
        _create(draft, campaign.members.gms()[0])
        transaction.set_rollback(True)
    draft.submitted = True
    draft.save()
    for gm in campaign.members.gms():
        notify(gm.pk, f"{by} wants to bring {draft} over from paper.", _review_url(draft))


def _review_url(draft: Draft) -> str:
    return reverse("machinations:review", args=[draft.member.campaign_id, draft.pk])


def send_back(*, draft: Draft, reason: str, by: Member) -> None:
    """Return a submitted draft to its member, with the GM's reason."""
    by.require_gm()
    with locked(by.campaign, draft):
        draft.submitted = False
        draft.save()
        withdraw(by.campaign_id, _review_url(draft))
        notify(draft.member_id, f"The GM sent {draft} back: {reason}", builder_url(draft))


def roll_character(*, by: Member, class_key: str = "") -> Character:
    """Create a complete, named and equipped character, straight from the dice."""
    with locked(by.campaign) as campaign:
        content = content_of(campaign)
        offered = {each.key: each for each in content.classes}
        chosen = offered.get(class_key) or choose(content.classes, app_dice)
        situation = Situation(chosen.level_for(campaign.newcomer_xp), campaign.house_rules)
        rolls: Json = {}
        dice = KeptDice(app_dice, rolls)
        build = random_characters.random_build(
            chosen.key, campaign.options.get("rolling_method") or "heroic", situation, content, dice
        )
        character = characters.create(
            name=roll_name(app_dice), build=build.as_json(), rolls=rolls, player=by, by=by
        )
        for goods in random_characters.random_kit(Sheet(build, situation, content), app_dice):
            with suppress(Conflict):  # The GM may have closed the market, or raised its prices.
                market.buy(buyer=character, goods=goods, by=by, as_kit=True)
        return character


def _create(draft: Draft, by: Member) -> Character:
    """Create a new character from a draft, with any money and gear from paper."""
    from_paper = None
    if draft.paper:
        from_paper = (draft.paper["xp"], CharacterBuilder(draft).paper_gear.money)
    character = characters.create(
        name=draft.name,
        build=draft.build,
        rolls=draft.rolls,
        from_paper=from_paper,
        player=draft.member,
        by=by,
    )
    character.face_seed = CharacterBuilder(draft).face_seed
    character.save(update_fields=["face_seed"])
    for item in items_to_grant(draft.paper.get("gear", ""), content_of(by.campaign)):
        grants.grant_item(to=character, reason="brought from paper", quietly=True, by=by, **item)
    if draft.member != by:
        notify(draft.member_id, f"The GM accepted {character}.", character.get_absolute_url())
    return character
