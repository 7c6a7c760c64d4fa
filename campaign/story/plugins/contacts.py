"""What people and factions plug into the journal, fights, the fleet and other apps' pages."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Prefetch, QuerySet, Window
from django.template import Context

from campaign.combat import hooks as combat
from campaign.core.prepared import prepared
from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.core.slots import Piece, add_to_slot
from campaign.crews.models import Campaign, Member
from campaign.fleet import hooks as fleet
from campaign.journal import hooks as journal
from campaign.journal.models import Note
from campaign.pictures.faces import face_of
from campaign.sessions import hooks as sessions
from campaign.sessions.models import Session
from campaign.story import faces
from campaign.story.models import Contact, Favour, StandingChange, Tie
from campaign.story.selectors import appearances
from campaign.story.services import contacts, introducing, retelling
from campaign.story.views import contacts as pages
from rules.encounters.people import Person

MOST_ENEMIES = 12


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    for kind in Contact.KINDS:
        journal.DETAILS[kind] = ContactDetails()
        journal.PAGES[kind] = journal.Pages(pages.show, pages.details_form, pages.save_details)
    face_of.register(Contact, faces.contact_face)
    face_of.register(Person, faces.person_face)
    combat.known_faces = appearances.faces_in
    fleet.on_new_faction = introducing.follow_fleet
    sessions.DIGEST.append(_called_favours)
    add_source(Group(12, "people", "Roles, standing and favours"), _dealings)
    for position, name, context, rows in (
        (41, "enemies", _enemies, Contact.objects.filter(standing__lt=0)),
        (42, "favours", _unsettled, Favour.objects.unsettled()),
    ):
        card = f"story/contacts/cards/{name}.html"
        add_to_slot("briefing", Piece(position, card, context, needs=[rows]))
    called = [Favour.objects.filter(state=Favour.State.CALLED)]
    add_to_slot(
        "home-to-do", Piece(40, "story/contacts/cards/called_in.html", _called_in, needs=called)
    )
    add_to_slot("world", Piece(20, "story/contacts/cards/of_world.html", _locals))
    ties = [Tie.objects.all()]
    add_to_slot(
        "character-story",
        Piece(10, "story/contacts/cards/of_character.html", needs=ties, has_gm_buttons=True),
    )
    add_to_slot("faction-names", Piece(10, "story/contacts/cards/faction_names.html", _factions))


class ContactDetails(journal.Details):
    def after_saving(self, note: Note, by: Member) -> None:
        Contact.objects.get_or_create(campaign=note.campaign, note=note)

    def before_deleting(self, note: Note, by: Member) -> None:
        """Refuse a player who would be rid of a standing or a debt. They can see both."""
        contact = note.contact
        if not by.is_gm and (contact.standing or contact.favours.unsettled().exists()):
            gm = by.campaign.rules.gm
            raise PermissionDenied(f"The crew has dealings with {note}, so only {gm} can do that.")

    def merge(self, secret: Note, public: Note, by: Member) -> None:
        heir, _ = Contact.objects.get_or_create(campaign=public.campaign, note=public)
        contacts.merge(secret.contact, heir)
        retelling.follow_note(public, secret.title)


def _dealings(me: Member) -> Iterator[Findable]:
    """Yield each contact by what their note lacks. The journal finds their name and their text."""
    changes = Prefetch("standing_changes", StandingChange.objects.seen_by(me))
    everyone = me.campaign.contacts.seen_by(me).defer("throws", "note__body", "note__gm_part")
    for contact in everyone.prefetch_related(changes, "favours"):
        texts = [contact.role, *(each.reason for each in contact.standing_changes.all())]
        texts += [each.text for each in contact.favours.all()]
        if any(texts):
            entry = searchable(str(contact), *filter(None, texts))
            yield Findable(entry, contact.standing_name, contact.get_absolute_url)


def _enemies(page: Context) -> dict[str, Any]:
    """Find the crew's worst enemies, each with the `total` of all its enemies."""
    enemies = page["campaign"].contacts.kept().filter(standing__lt=0).order_by("standing", "-id")
    return {"enemies": list(enemies.annotate(total=Window(Count("pk")))[:MOST_ENEMIES])}


def _unsettled(page: Context) -> dict[str, Any]:
    return {"favours": page["campaign"].favours.seen_by(page["me"]).unsettled()}


def _called_in(page: Context) -> dict[str, Any]:
    """Find the favours that wait for the member's answer: a GM's, or the crew's."""
    me = page["me"]
    called = me.campaign.favours.seen_by(me).filter(state=Favour.State.CALLED)
    return {"favours": called.filter(crew_owes=not me.is_gm)}


def _locals(page: Context) -> dict[str, Any]:
    return {"locals": page["world"].contacts.seen_by(page["me"]).by_name()}


def _factions(page: Context) -> dict[str, Any]:
    return {"known": page["campaign"].contacts.kept().factions().filter(fleet_names=[])}


def _called_favours(session: Session) -> Iterator[sessions.DigestLine]:
    """Remind whoever it concerns of each public favour that is called in and not yet settled."""
    for favour in _favours_called_in(session.campaign):
        whose = favour.whose
        if favour.contact.is_public and (not whose or whose.player_id):
            said = f"Called in, and not yet settled: {favour.headline} ({favour})."
            url = f"{session.campaign.get_absolute_url()}contacts/"
            yield sessions.DigestLine(said, url, whose.player_id if whose else None)


@prepared
def _favours_called_in(campaign: Campaign) -> QuerySet[Favour]:
    called = campaign.favours.filter(state=Favour.State.CALLED)
    return called.select_related("contact__note", "character")
