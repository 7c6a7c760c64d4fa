"""The builder's work in progress, and turning it into a character."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.urls import reverse

from campaign.characters.models import Character
from campaign.characters.selectors import Proposal, propose, propose_change
from campaign.characters.services import revisions as characters
from campaign.core.dice import app_dice
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import notify
from campaign.games.machinations.forms.paper_gear import Baggage, read_baggage, read_gear
from campaign.games.machinations.models import Draft
from campaign.games.machinations.selectors.content import content_of
from campaign.market.services import grants
from campaign.market.services import trade as market
from rules.dice import KeptDice, choose
from rules.errors import Conflict, Fault, Invalid
from rules.game import Situation
from rules.machinations.character import random_characters
from rules.machinations.character.build import Build
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.names import roll_name
from rules.parsing import Json, parse


def draft_for(member: Member, character: Character | None) -> Draft:
    """The member's draft, or an unsaved one that starts from the character as it is."""
    draft = member.drafts.filter(character=character).first() or Draft(member=member)
    draft.character = character
    if character and not draft.pk:
        draft.name = character.name
        draft.based_on = character.current.number
        draft.build = _choices_of(character)
    return draft


def _choices_of(character: Character) -> Json:
    """What the server rolled is left out, so that it follows a change of class."""
    build = dict(character.build)
    for field, typed in (("hit_rolls", "hit points"), ("witch_mark", "witch-mark")):
        if typed not in build["typed"]:
            del build[field]
    return build


def rebase(draft: Draft, character: Character) -> None:
    """Move a stale draft to the newest revision, taking from it what the member cannot change."""
    draft.based_on = character.current.number
    if Bench(draft).settled:
        mine = draft.build
        now = _choices_of(character)
        growth = ("skills", "spellings", "powers", "companions", "appearance")
        draft.build = now | {field: mine[field] for field in growth}
        draft.build["picks"] = mine["picks"] | now["picks"]
        draft.build["class_save"] = now["class_save"] or mine["class_save"]


@dataclass
class Bench:
    """A draft, with the sheet and the faults that it would have."""

    draft: Draft

    @cached_property
    def proposal(self) -> Proposal:
        draft = self.draft
        by = self.draft.member
        if draft.character:
            return propose_change(draft.character, draft.build, by=by)
        xp = draft.paper["xp"] if draft.paper else by.campaign.newcomer_xp
        return propose(draft.build, xp=xp, rolls=draft.rolls, by=by, any_dice=bool(draft.paper))

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(
            parse(Build, self.proposal.build),
            self.proposal.situation,
            content_of(self.draft.member.campaign),
        )

    @cached_property
    def settled(self) -> Build | None:
        """The choices that this member cannot take back, if there are any."""
        character = self.draft.character
        if character and character.has_played and not self.draft.member.is_gm:
            return parse(Build, character.build)
        return None

    @property
    def is_stale(self) -> bool:
        character = self.draft.character
        return bool(character and character.current.number != self.draft.based_on)

    @cached_property
    def baggage(self) -> Baggage:
        """Return how the paper gear list was read, with names, and with all of the money."""
        rules = self.draft.member.campaign.rules
        baggage = read_baggage(self.draft.paper.get("gear", ""))
        baggage.money += self.draft.paper.get("money", 0)
        for item in baggage.items:
            if "name" not in item:
                item["name"] = rules.quote(item["goods"], ()).name
        return baggage


def change(*, character: Character | None, by: Member, edit: Callable[[Draft], None]) -> Bench:
    """Apply an edit to the member's draft and keep it, with any dice that it had rolled."""
    with locked(by.campaign, character):
        if character:
            character.require_control(by)
            character.require_active()
        draft = draft_for(by, character)
        before = draft.fingerprint
        edit(draft)
        if draft.build:
            build = parse(Build, draft.build)
            ranks = Bench(draft).sheet.skills
            companions = {key: each for key, each in build.companions.items() if key in ranks}
            draft.build = build.model_copy(update={"companions": companions}).as_json()
        draft.submitted &= draft.fingerprint == before
        draft.save()
        if character:
            character.save(update_fields=["rolls"])
        return Bench(draft)


def discard(*, character: Character | None, by: Member) -> None:
    """A new character's dice are kept, so starting over is not a way to reroll."""
    with locked(by.campaign):
        drafts = by.drafts.filter(character=character)
        if character:
            drafts.delete()
        else:
            drafts.update(name="", build={}, paper={}, submitted=False, step="", page="")


def finish(*, draft: Draft, by: Member) -> Character | None:
    """Make the draft real. One with XP and money that a player typed waits for the GM instead."""
    with locked(by.campaign, draft) as campaign:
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
            Bench(draft).proposal.accepted()
            with transaction.atomic():  # Try the GM's acceptance, so that a refusal comes now.
                _create(draft, campaign.members.gms()[0])
                transaction.set_rollback(True)
            draft.submitted = True
            draft.save()
            url = reverse("machinations:review", args=[campaign.pk, draft.pk])
            for gm in campaign.members.gms():
                notify(gm.pk, f"{by} wants to bring {draft} over from paper.", url)
            return None
        else:
            character = _create(draft, by)
        draft.delete()
        return character


def send_back(*, draft: Draft, reason: str, by: Member) -> None:
    by.require_gm()
    with locked(by.campaign, draft):
        draft.submitted = False
        draft.save()
        notify(draft.member_id, f"The GM sent {draft} back: {reason}", draft.url())


def roll_character(*, by: Member, class_key: str = "") -> Character:
    """A complete, named and equipped character, straight from the dice."""
    with locked(by.campaign) as campaign:
        content = content_of(campaign)
        chosen = content.classes.get(class_key) or choose(content.classes, app_dice)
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
                market.buy(buyer=character, goods=goods, by=by)
        return character


def _create(draft: Draft, by: Member) -> Character:
    character = characters.create(
        name=draft.name,
        build=draft.build,
        rolls=draft.rolls,
        from_paper=(draft.paper["xp"], Bench(draft).baggage.money) if draft.paper else None,
        player=draft.member,
        by=by,
    )
    for item in read_gear(draft.paper.get("gear", "")):
        grants.grant_item(to=character, reason="brought from paper", quietly=True, by=by, **item)
    if draft.member != by:
        notify(draft.member_id, f"The GM accepted {character}.", character.get_absolute_url())
    return character
