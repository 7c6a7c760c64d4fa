"""The API of people and factions, with their standing."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.combat.models import Fight
from campaign.core.api import Body, created_response, faults_under
from campaign.core.forms import max_length_of
from campaign.core.limits import LONGEST_NAME
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.crews.models import Member
from campaign.galaxy.models import World
from campaign.journal.models import LONGEST_TEXT, LONGEST_TITLE
from campaign.journal.services import notes
from campaign.pictures.faces import face_of
from campaign.story.models import Contact, StandingChange
from campaign.story.models.contacts import BEST, WORST
from campaign.story.services import contacts, standing, stat_blocks
from rules.errors import Fault, Invalid
from rules.parsing import Json

KINDS = "`person` or `faction`."
LONGEST_WHY = max_length_of(StandingChange, "reason")


def row_of(rows: QuerySet[Any], pk: int | None, noun: str) -> Any:
    """Return the row with an id that was sent, or None for null. Refuse any other id."""
    found = rows.filter(pk=pk).first()
    if pk is not None and not found:
        raise serializers.ValidationError(f"This campaign has no such {noun}.")
    return found


class ContactSerializer(serializers.ModelSerializer[Contact]):
    """Only a GM gets `gm_part` and `stat_block`, a hidden `world` or a secret `faction`."""

    url = serializers.CharField(source="get_absolute_url")
    name = serializers.CharField(source="note.title")
    kind = serializers.CharField(source="note.kind", help_text=KINDS)
    body = serializers.CharField(source="note.body")
    gm_part = serializers.CharField(source="note.gm_part", required=False)
    secret = serializers.BooleanField(source="note.secret")
    standing_name = serializers.CharField()
    portrait = serializers.SerializerMethodField()
    version = serializers.SerializerMethodField()

    class Meta:
        model = Contact
        fields = ["id", "url", "note", "name", "kind", "body", "gm_part", "secret", "portrait"]
        fields += ["role", "world", "faction", "standing", "standing_name", "stat_block", "version"]

    def get_portrait(self, contact: Contact) -> str:
        return face_of(contact).url

    def get_version(self, contact: Contact) -> str:
        return contact.note.version_for(self.context["me"])

    def to_representation(self, contact: Contact) -> Json:
        me = self.context["me"]
        shown = super().to_representation(contact)
        faction = contact.faction
        if not (faction and faction.is_faction and faction.is_seen_by(me)):
            shown["faction"] = None
        if not me.is_gm:
            del shown["gm_part"], shown["stat_block"]
            if contact.world and not contact.world.is_revealed:
                shown["world"] = None
        return shown


class NewContact(Body):
    name = serializers.CharField(max_length=LONGEST_TITLE)
    kind = serializers.CharField(max_length=LONGEST_NAME, help_text=KINDS)
    body = serializers.CharField(max_length=LONGEST_TEXT, required=False, allow_blank=True)
    gm_part = serializers.CharField(max_length=LONGEST_TEXT, required=False, allow_blank=True)
    secret = serializers.BooleanField(required=False)
    role = serializers.CharField(max_length=LONGEST_NAME, required=False, allow_blank=True)
    world = serializers.IntegerField(required=False, allow_null=True)
    faction = serializers.IntegerField(required=False, allow_null=True)
    standing = serializers.IntegerField(min_value=WORST, max_value=BEST, required=False)
    reason = serializers.CharField(
        max_length=LONGEST_WHY, required=False, allow_blank=True, help_text="For the `standing`."
    )
    stat_block = serializers.DictField(
        required=False, help_text="The answers to a fight's `add-enemies` move, or {} for none."
    )

    def validate_kind(self, kind: str) -> str:
        if kind.lower() not in Contact.KINDS:
            raise serializers.ValidationError(f"Expected {KINDS}")
        return kind.lower()

    def validate_world(self, pk: int | None) -> Any:
        return row_of(World.objects.seen_by(self.context["me"]), pk, "world")

    def validate_faction(self, pk: int | None) -> Any:
        me = self.context["me"]
        return row_of(me.campaign.contacts.seen_by(me).factions(), pk, "faction")


class ContactChanges(NewContact):
    version = serializers.CharField(
        max_length=LONGEST_NAME,
        required=False,
        help_text="As last read. If their text has changed since, the answer is 409.",
    )


@transaction.atomic
def save_contact(contact: Contact | None, sent: Json, me: Member) -> Contact:
    """Add a contact or change one, handing each field to the service that owns it."""

    def only(*names: str) -> Json:
        return {name: sent[name] for name in names if name in sent}

    contact = _save_note(contact, only("name", "kind", "body", "gm_part", "secret", "version"), me)
    if details := only("role", "world", "faction"):
        contacts.describe(contact=contact, by=me, **details)
    if sent.get("standing", contact.standing) != contact.standing:
        standing.move_to(contact=contact, by=me, **only("standing", "reason"))
    if "stat_block" in sent:
        with faults_under("stat_block"):
            stat_blocks.save(contact=contact, stat_block=sent["stat_block"], by=me)
    return contact


def _save_note(contact: Contact | None, sent: Json, me: Member) -> Contact:
    """Write or edit a contact's note, whose title the API calls their `name`."""
    contents = {"title" if key == "name" else key: value for key, value in sent.items()}
    try:
        if contact:
            return notes.edit(note=contact.note, by=me, **contents).contact
        return notes.write(by=me, **contents).contact
    except Invalid as error:
        faults = (Fault("name" if at == "title" else at, why) for at, why in error.faults)
        raise Invalid(*faults) from None


class Contacts(CampaignList):
    """The people and factions, oldest first. Players get only the public ones."""

    serializer_class = ContactSerializer

    def get_queryset(self) -> QuerySet[Contact]:
        return self.me.campaign.contacts.seen_by(self.me).select_related("world", "faction__note")

    @extend_schema(request=NewContact, responses={201: ContactSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Add a person or a faction. A player can give only the `name`, `kind` and `body`."""
        contact = save_contact(None, self.read(NewContact), self.me)
        return created_response(self.show(ContactSerializer, contact))


class ContactEndpoint(MemberEndpoint[Contact]):
    model = Contact
    has_secrets = True


class ContactDetail(ContactEndpoint):
    serializer_class = ContactSerializer

    def get(self, request: Request, id: int) -> Response:
        """A person or a faction, as the caller may know them."""
        return Response(self.show(ContactSerializer, self.subject))

    @extend_schema(request=ContactChanges)
    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are given. A player can change the `name` and the `body`."""
        contact = save_contact(self.subject, self.read(ContactChanges, partial=True), self.me)
        return Response(self.show(ContactSerializer, contact))

    def delete(self, request: Request, id: int) -> Response:
        """Delete their note, as its author or a GM."""
        notes.delete(note=self.subject.note, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class StandingChangeSerializer(serializers.ModelSerializer[StandingChange]):
    secret = serializers.BooleanField(source="is_secret")

    class Meta:
        model = StandingChange
        fields = ["id", "steps", "reason", "secret", "session", "at"]


class NewStandingChange(Body):
    steps = serializers.IntegerField(min_value=WORST - BEST, max_value=BEST - WORST)
    reason = serializers.CharField(max_length=LONGEST_WHY, required=False, allow_blank=True)
    secret = serializers.BooleanField(source="is_secret", required=False)


class Standing(ContactEndpoint, ListAPIView[StandingChange]):
    """The moves of a contact's standing, newest first. Players get only the public ones."""

    serializer_class = StandingChangeSerializer

    def get_queryset(self) -> QuerySet[StandingChange]:
        return self.subject.standing_changes.seen_by(self.me)

    @extend_schema(request=NewStandingChange, responses={201: StandingChangeSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Move the standing by some steps, as far as the ladder goes. For a GM."""
        self.me.require_gm()
        change = standing.move(contact=self.subject, by=self.me, **self.read(NewStandingChange))
        return created_response(self.show(StandingChangeSerializer, change))


class JoiningAFight(Body):
    fight = serializers.IntegerField(
        required=False, help_text="Or else the running one, the last prepared, or a new one."
    )
    count = serializers.IntegerField(min_value=1, max_value=30, required=False)
    hidden = serializers.BooleanField(required=False)
    friendly = serializers.BooleanField(required=False)

    def validate_fight(self, pk: int) -> Any:
        return row_of(Fight.objects.filter(campaign=self.context["campaign"]), pk, "fight")


class FightJoined(Body):
    fight = serializers.IntegerField(source="pk")


class AddToFight(ContactEndpoint):
    @extend_schema(request=JoiningAFight, responses=FightJoined)
    def post(self, request: Request, id: int) -> Response:
        """Put a contact who has a stat block into a fight. For a GM."""
        self.me.require_gm()
        how = self.read(JoiningAFight)
        fight = stat_blocks.add_to_fight(contact=self.subject, by=self.me, **how)
        return Response(self.show(FightJoined, fight))


urlpatterns = [
    path("campaigns/<int:id>/contacts/", Contacts.as_view()),
    path("contacts/<int:id>/", ContactDetail.as_view()),
    path("contacts/<int:id>/standing/", Standing.as_view()),
    path("contacts/<int:id>/fight/", AddToFight.as_view()),
]
