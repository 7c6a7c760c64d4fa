"""Rolling people and patrons, and making them part of the story."""

from typing import Any

from campaign.core.forms import max_length_of
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.journal import markdown
from campaign.journal.models import LONGEST_TITLE
from campaign.plot.selectors.setting import setting_of, tables_of
from campaign.plot.services import decks
from campaign.story.models import Contact, Job, Layer
from campaign.story.services import contacts, jobs, layers
from rules.encounters.people import Patron, Person
from rules.plot import generators
from rules.plot.grammar import Setting


def roll_person(campaign: Campaign, seed: int | None = None, role: str = "") -> Person:
    """Roll someone new. With no seed, they are the campaign's next."""
    seed = decks.next_seed(campaign, "given-names") if seed is None else seed
    return generators.roll_person(Setting(tables=tables_of(campaign)), seed, role)


def roll(campaign: Campaign, seed: int | None = None, role: str = "") -> Patron:
    """Roll a patron whose job names nothing secret. With no seed, they are the campaign's next."""
    seed = decks.next_seed(campaign, "jobs") if seed is None else seed
    return generators.roll_patron(setting_of(campaign), seed, role)


def keep_person(*, person: Person, by: Member, secret: bool = True, **details: Any) -> Contact:
    """Give a rolled person a page. The `details` are their `world` and their `faction`."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        name = _free_title(campaign, person.name, secret)
        contact = contacts.add(name=name, body=person.manner, secret=secret, by=by)
        return contacts.describe(
            contact=contact,
            role=person.role[: max_length_of(Contact, "role")],
            face_seed=person.face_seed,
            by=by,
            **details,
        )


def keep_job(*, patron: Patron, contact: Contact | None, by: Member, secret: bool = True) -> Job:
    """Add a rolled patron's job, as offered by this contact. Its twist is a hidden layer."""
    with locked(by.campaign) as campaign:
        world = campaign.worlds.filter(name=patron.place, is_revealed=True).first()
        job = jobs.add(
            title=_free_title(campaign, patron.title, secret),
            body=f"“{patron.job}”",
            secret=secret,
            patron=contact,
            world=world,
            reward=patron.fee,
            by=by,
        )
        layers.add(job=job, text=patron.twist[: max_length_of(Layer, "text")], by=by)
        return job


def keep(*, patron: Patron, by: Member, secret: bool = True, **details: Any) -> Job:
    """Give a rolled patron a page, as `keep_person` does, and add their job."""
    with locked(by.campaign):
        contact = keep_person(person=patron, secret=secret, by=by, **details)
        return keep_job(patron=patron, contact=contact, secret=secret, by=by)


def _free_title(campaign: Campaign, wanted: str, secret: bool) -> str:
    """Return the title, numbered if it is taken. A public one takes no notice of secret notes."""
    notes = campaign.notes.kept() if secret else campaign.notes.kept().filter(secret=False)
    taken = {*map(markdown.key, notes.values_list("title", flat=True))}
    return markdown.free_name(wanted, taken, LONGEST_TITLE)
