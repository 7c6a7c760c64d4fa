"""The API of a campaign's own entries."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, created_response, json_body
from campaign.core.limits import LONGEST_NAME, LONGEST_REASON
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint
from campaign.crews.lock import locked
from campaign.homebrew.forms.entries import schema_of
from campaign.homebrew.models import OwnEntry
from campaign.homebrew.selectors import editing
from campaign.homebrew.selectors.impacts import impacts_of
from campaign.homebrew.selectors.trials import rules_with
from campaign.homebrew.services import entries
from rules.homebrew.definitions import LONGEST_EFFECTS, LONGEST_SUMMARY
from rules.parsing import Json


class OwnEntrySerializer(serializers.ModelSerializer[OwnEntry]):
    """Each kind adds its own fields, such as `effects` or `price`."""

    name = serializers.CharField()
    secret = serializers.BooleanField(source="is_secret")

    class Meta:
        model = OwnEntry
        fields = ["id", "key", "kind", "name", "state", "secret", "version", "author"]

    def to_representation(self, own: OwnEntry) -> dict[str, Any]:
        if "names" not in self.context:
            self.context["names"] = editing.names_seen_by(self.context["me"])  # type: ignore[index]
        return editing.readable_details(own, self.context["names"]) | super().to_representation(own)


class _Details(Body):
    name = serializers.CharField(max_length=LONGEST_NAME, required=False)
    summary = serializers.CharField(max_length=LONGEST_SUMMARY, required=False, allow_blank=True)
    effects = serializers.CharField(
        max_length=LONGEST_EFFECTS, required=False, allow_blank=True, help_text="`+2 Charm`"
    )
    secret = serializers.BooleanField(required=False)


class NewOwnEntry(_Details):
    """The other fields of each kind are at `campaigns/{id}/homebrew/kinds/`."""

    kind = serializers.CharField(max_length=LONGEST_NAME, help_text="Such as `trait`.")
    name = serializers.CharField(max_length=LONGEST_NAME)
    copy_of = serializers.CharField(
        max_length=LONGEST_NAME, required=False, help_text="The key of an entry to start from."
    )


class OwnEntryChange(_Details):
    """Any of its kind's fields."""

    retired = serializers.BooleanField(required=False)
    version = serializers.IntegerField(required=False, help_text="A 409 if it has another by now.")


def _details_in(request: Request, *others: str) -> Json:
    """Return the fields of a request that belong to the entry's definition."""
    return {name: value for name, value in json_body(request).items() if name not in others}


class OwnEntries(CampaignList):
    """The campaign's homebrew. A player gets what is open, and their own proposals."""

    serializer_class = OwnEntrySerializer

    def get_queryset(self) -> QuerySet[OwnEntry]:
        return self.me.campaign.own_entries.seen_by(self.me)

    @extend_schema(request=NewOwnEntry, responses={201: OwnEntrySerializer})
    def post(self, request: Request, id: int) -> Response:
        """Add an entry or, as a player, propose one. A build or goods name it by its `key`."""
        sent = self.read(NewOwnEntry)
        shape = editing.shape_named(self.me, sent["kind"])
        details = editing.copy_of(self.me, shape, sent["copy_of"]) if "copy_of" in sent else {}
        details |= _details_in(request, "kind", "copy_of", "secret")
        is_secret = sent.get("secret", False)
        own = entries.add(shape=shape, details=details, is_secret=is_secret, by=self.me)
        return created_response(self.show(OwnEntrySerializer, own))


class OwnEntryKind(Body):
    kind = serializers.CharField()
    title = serializers.CharField()
    schema = serializers.DictField(help_text="Its fields, as a JSON Schema.")
    effects = serializers.DictField(help_text="Examples of its effects, under headings.")


class OwnEntryKinds(CampaignEndpoint):
    @extend_schema(responses=OwnEntryKind(many=True))
    def get(self, request: Request, id: int) -> Response:
        """The kinds of entry that the campaign's game takes."""
        game = self.me.rules
        kinds = []
        for shape in game.homebrew_kinds.values():
            vocabulary = shape.vocabulary(game.content)
            about = {"schema": schema_of(shape), "effects": vocabulary.menu if vocabulary else {}}
            kinds.append({"kind": shape.kind, "title": shape.label} | about)
        return Response(kinds)


class OwnEntryEndpoint(MemberEndpoint[OwnEntry]):
    model = OwnEntry
    serializer_class = OwnEntrySerializer
    has_secrets = True


class OwnEntryDetail(OwnEntryEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """One entry."""
        return Response(self.show(OwnEntrySerializer, self.subject))

    @extend_schema(request=OwnEntryChange)
    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are given, at once. `impacts/` says first what that would do."""
        sent = self.read(OwnEntryChange)
        own = self.subject
        changes = _details_in(request, "secret", "retired", "version")
        with locked(self.me.campaign):
            if sent.get("secret"):  # First, so that the log never tells of the change.
                entries.set_offer(entry=own, is_secret=True, by=self.me)
            entries.edit(entry=own, changes=changes, based_on=sent.get("version"), by=self.me)
            if sent.keys() & {"secret", "retired"}:
                offer = {"is_secret": sent.get("secret"), "is_retired": sent.get("retired")}
                entries.set_offer(entry=own, by=self.me, **offer)
        return self.get(request, id)

    def delete(self, request: Request, id: int) -> Response:
        """Delete an entry. One that is in use is a 409, and can be retired."""
        entries.delete(entry=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class HomebrewImpact(Body):
    name = serializers.CharField()
    changes = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="Each line that would differ, its value now, and its value then.",
    )
    new_faults = serializers.ListField(child=serializers.CharField())


class OwnEntryImpacts(OwnEntryEndpoint):
    gm_writes = True

    @extend_schema(request=OwnEntryChange, responses=HomebrewImpact(many=True))
    def post(self, request: Request, id: int) -> Response:
        """The sheets, items and designs that this change would change. Nothing is saved."""
        campaign = self.subject.campaign = self.me.campaign
        entries.redraft(self.subject, _details_in(request, "secret", "retired", "version"), self.me)
        impacts = impacts_of(campaign, rules_with(campaign, [self.subject]))
        return Response(HomebrewImpact(impacts, many=True).data)


class Acceptance(Body):
    version = serializers.IntegerField(required=False, help_text="The one that was read.")


class AcceptOwnEntry(OwnEntryEndpoint):
    gm_writes = True

    @extend_schema(request=Acceptance)
    def post(self, request: Request, id: int) -> Response:
        """Accept a player's proposal."""
        own = entries.accept(entry=self.subject, by=self.me, **self.read(Acceptance))
        return Response(self.show(OwnEntrySerializer, own))


class SendingBack(Body):
    reason = serializers.CharField(max_length=LONGEST_REASON, required=False, allow_blank=True)


class DeclineOwnEntry(OwnEntryEndpoint):
    gm_writes = True

    @extend_schema(request=SendingBack)
    def post(self, request: Request, id: int) -> Response:
        """Send a proposal back to its author."""
        own = entries.decline(entry=self.subject, by=self.me, **self.read(SendingBack))
        return Response(self.show(OwnEntrySerializer, own))


urlpatterns = [
    path("campaigns/<int:id>/homebrew/", OwnEntries.as_view()),
    path("campaigns/<int:id>/homebrew/kinds/", OwnEntryKinds.as_view()),
    path("homebrew/<int:id>/", OwnEntryDetail.as_view()),
    path("homebrew/<int:id>/impacts/", OwnEntryImpacts.as_view()),
    path("homebrew/<int:id>/accept/", AcceptOwnEntry.as_view()),
    path("homebrew/<int:id>/decline/", DeclineOwnEntry.as_view()),
]
