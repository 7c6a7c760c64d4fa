"""A row for every section of the story in an export."""

from io import BytesIO

from campaign.journal.services import notes, pictures
from campaign.sessions.services import reports
from campaign.story.services import contacts, favours, standing, ties
from tests.campaign.pictures import picture


def fill(table, world):
    chart = pictures.upload(file=BytesIO(picture()), by=table.gm)
    notes.write(title="Chart", aliases=["Map"], body=f"![[{chart}]]", portrait=chart, by=table.gm)
    duchess = _contacts(table, world)
    _jobs(table, world, duchess)


def _contacts(table, world):
    duchess = contacts.add(name="The Duchess", secret=True, by=table.gm)
    standing.move(contact=duchess, steps=1, reason="Flattery", by=table.gm)
    favours.add(contact=duchess, text="A lift", by=table.gm)
    ties.add(source=duchess, target=world, label="rules", by=table.gm)
    duchess.appearances.create(session=table.campaign.sessions.first())
    return duchess


def _jobs(table, world, patron):
    job = notes.write(title="Fetch the moon", kind="job", by=table.gm).job
    job.layers.create(position=1, text="It is not hers.")
    favour = {"kind": "favour", "contact": patron.pk, "text": "A moon"}
    reports.add_award(session=table.campaign.sessions.played().last(), award=favour, by=table.gm)
