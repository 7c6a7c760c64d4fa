"""What became of the enemies in finished fights."""

from collections.abc import Iterator
from random import Random

from django.db.models import Q

from campaign.combat.models import Fight, Phase
from campaign.crews.models import Campaign
from campaign.plot.selectors.opponents import FOLLOWER
from campaign.sessions.models import Session
from campaign.story.models import Appearance, Contact
from campaign.story.selectors import stat_blocks
from rules.dice import roller
from rules.fights.roster import Roster
from rules.fights.scene import Scene
from rules.fights.seat import Seat
from rules.fights.state import Combatant, State
from rules.registry import SCENES

FLED = "fled"
NO_NAMES = ("Enemy", FOLLOWER)


def fallen(campaign: Campaign, ids: set[int]) -> set[int]:
    """Return the ids of those of these people who lost their last fight with the crew, or died."""
    if not ids:
        return set()
    fought = Appearance.objects.filter(contact__in=ids, fight__phase=Phase.OVER)
    latest = {
        each.contact_id: each
        for each in fought.filter(contact__note__kind="person").select_related("fight")
    }
    found = set()
    for pk, appearance in latest.items():
        assert appearance.fight
        scene = _scene_of(appearance.fight, campaign)
        for who in (*scene, *scene.state.beaten):
            if who.id == appearance.combatant and _has_fallen(scene, who):
                found.add(pk)
    return found


def got_away(session: Session) -> Iterator[tuple[Fight, str, Contact | None]]:
    """Yield each named enemy who fled a fight since the last shore leave, with any contact."""
    campaign = session.campaign
    recent = Q(fought_in=session) | Q(
        fought_in__number=(session.number or 0) - 1, fought_in__continued=True
    )
    for fight in campaign.fights.filter(recent, phase=Phase.OVER).reverse():
        scene = _scene_of(fight, campaign)
        fled = [
            who
            for who in scene.foes
            if who.can_be_hidden and who.out == FLED and not scene.is_hidden(who)
        ]
        known = {each.combatant: each.contact for each in fight.appearances.all()} if fled else {}
        for who in fled:
            contact = known.get(who.id)
            if contact and not contact.is_faction:
                yield fight, who.name, contact
            elif not contact and _has_own_name(who, scene, campaign):
                yield fight, who.name, None


def _has_fallen(scene: Scene, who: Combatant) -> bool:
    if not who.hostile:
        return who.out == scene.WAYS_OUT[0]
    return who.out != FLED and scene.is_beaten(who)


def _has_own_name(who: Combatant, scene: Scene, campaign: Campaign) -> bool:
    """Say whether the GM named an enemy, who is not one of a group or called after a stat block."""
    is_alone = sum(each.group == who.group for each in scene.foes) == 1
    called = who.stats.get("called")
    listed = [
        option.label
        for ask in stat_blocks.move_for(campaign).asks
        for option in getattr(ask, "options", ())
    ]
    is_generic = who.name in NO_NAMES or any(each.startswith(f"{who.name} (") for each in listed)
    return bool(called) and is_alone and not (is_generic or who.name[-1:].isdigit())


def _scene_of(fight: Fight, campaign: Campaign) -> Scene:
    """Return a fight without the crew's sheets, which is enough to ask about its enemies."""
    roster = Roster(campaign.rules, house_rules=campaign.house_rules)
    return SCENES[campaign.game](State.model_validate(fight.state), roster, Seat(roller(Random(0))))
