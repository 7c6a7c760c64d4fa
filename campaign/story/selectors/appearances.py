"""Where a contact has appeared, as far as one member may know."""

from django.db.models import Prefetch, prefetch_related_objects

from campaign.combat.models import Fight, Phase
from campaign.crews.models import Member
from campaign.pictures.faces import Face, Picture
from campaign.story import faces
from campaign.story.models import Appearance, Contact
from rules.fights.names import is_renamed
from rules.fights.state import Combatant, State

WITH_CONTACTS = Prefetch("appearances", Appearance.objects.select_related("contact__note"))


def of(contact: Contact, reader: Member) -> list[Appearance]:
    """Return the appearances that the reader knows of, the latest first."""
    rows = contact.appearances.select_related("session", "fight").order_by("-id")
    return [each for each in rows if is_known(each, reader)]


def is_known(appearance: Appearance, reader: Member) -> bool:
    """Say whether it happened in the reader's sight.

    A player knows nothing of a fight that has not started, or of anyone hidden or renamed in one.
    """
    if not appearance.fight:
        return True
    who = combatant_of(appearance)
    if not who or reader.is_gm:
        return bool(who)
    return appearance.fight.phase != Phase.PREPARED and not (who.hidden or is_renamed(who))


def combatant_of(appearance: Appearance) -> Combatant | None:
    """Return the contact as they are in the fight, unless their joining was undone."""
    assert appearance.fight
    state = State.model_validate(appearance.fight.state)
    everyone = (*state.combatants, *state.beaten)
    return next((each for each in everyone if each.id == appearance.combatant), None)


def faces_in(fight: Fight) -> dict[int, Face | Picture]:
    """Return the faces of the people in a fight, by combatant. It reads each fight's only once.

    A secret person's portrait is as secret as they are, so their face is the drawn one.
    """
    prefetch_related_objects([fight], WITH_CONTACTS)
    known = {}
    for each in fight.appearances.all():
        who = each.contact
        if each.combatant and not who.is_faction:
            draw = faces.contact_face if who.is_public else faces.drawn_face
            known[each.combatant] = draw(who)
    return known
