"""Saved NPCs become secret notes with a contact, and every note on a person or a job gets a row."""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def from_saved_npcs(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each keeps its id as a contact's, so its old address leads to it."""
    Note = apps.get_model("journal", "Note")
    Link = apps.get_model("journal", "Link")
    Contact = apps.get_model("story", "Contact")
    Job = apps.get_model("story", "Job")
    for npc in apps.get_model("encounters", "Person").objects.order_by("pk"):
        gm = npc.campaign.members.filter(role="gm").order_by("pk").first()
        gm = gm or npc.campaign.members.earliest("pk")
        secret = {"campaign": npc.campaign, "secret": True, "author": gm, "editor": gm}
        note = Note.objects.create(kind="person", title=npc.name, gm_part=npc.notes, **secret)
        Link.objects.filter(person=npc).update(note=note)
        contact = Contact.objects.create(
            pk=npc.pk,
            campaign=npc.campaign,
            note=note,
            role=npc.role,
            face_seed=npc.face_seed,
            world_id=npc.world_id,
            standing=npc.attitude,
            throws=npc.history,
            encounter_id=npc.encounter_id,
            finding=npc.finding,
        )
        if any([npc.is_patron, npc.job, npc.needs, npc.reward, npc.own_truths, npc.truth]):
            # Not by its patron's name, which may still be secret when the job is revealed.
            title = f"Untitled job {Job.objects.filter(campaign=npc.campaign).count() + 1}"
            Job.objects.create(
                campaign=npc.campaign,
                note=Note.objects.create(kind="job", title=title, body=npc.job, **secret),
                patron=contact,
                other_reward=npc.reward,
                needs=npc.needs,
                own_twists=npc.own_truths,
                twist=npc.truth,
            )
    connection = schema_editor.connection
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Contact]):
            cursor.execute(statement)


def from_notes(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    notes = apps.get_model("journal", "Note").objects.order_by("pk")
    Contact = apps.get_model("story", "Contact")
    Job = apps.get_model("story", "Job")
    for note in notes.filter(kind="person", contact=None):
        Contact.objects.create(campaign_id=note.campaign_id, note=note)
    for note in notes.filter(kind="job", job=None):
        state = "done" if note.done else "offered"
        Job.objects.create(campaign_id=note.campaign_id, note=note, state=state)


class Migration(migrations.Migration):
    dependencies = [("story", "0001_initial")]

    operations = [
        migrations.RunPython(from_saved_npcs, migrations.RunPython.noop),
        migrations.RunPython(from_notes, migrations.RunPython.noop),
    ]
