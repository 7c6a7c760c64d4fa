"""The API of favours and debts."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, MoneyField, created_response
from campaign.core.forms import max_length_of
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.story.api.contacts import row_of
from campaign.story.models import Favour
from campaign.story.services import favours


class FavourSerializer(serializers.ModelSerializer[Favour]):
    amount = MoneyField()
    state = serializers.CharField(help_text="`owed`, `called` or `settled`.")

    class Meta:
        model = Favour
        fields = ["id", "contact", "character", "crew_owes", "text", "amount", "state", "request"]


class NewFavour(Body):
    contact = serializers.IntegerField()
    text = serializers.CharField(max_length=max_length_of(Favour, "text"))
    character = serializers.IntegerField(required=False, allow_null=True, help_text="Or the crew.")
    crew_owes = serializers.BooleanField(required=False, help_text="Or else the contact does.")
    amount = MoneyField(required=False, help_text="For a debt of money.")

    def validate_contact(self, pk: int) -> Any:
        return row_of(self.context["campaign"].contacts.kept(), pk, "contact")

    def validate_character(self, pk: int | None) -> Any:
        return row_of(self.context["campaign"].characters.active(), pk, "character")


class FavourCall(Body):
    request = serializers.CharField(
        max_length=max_length_of(Favour, "request"), required=False, allow_blank=True
    )


class Favours(CampaignList):
    """The favours and debts, oldest first. Players get those of the public contacts."""

    serializer_class = FavourSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Favour]:
        return self.me.campaign.favours.seen_by(self.me)

    @extend_schema(request=NewFavour, responses={201: FavourSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Record a favour or a debt. For a GM."""
        favour = favours.add(by=self.me, **self.read(NewFavour))
        return created_response(self.show(FavourSerializer, favour))


class FavourEndpoint(MemberEndpoint[Favour]):
    model = Favour
    serializer_class = FavourSerializer
    has_secrets = True

    def after(self, service: Callable[..., str], **more: Any) -> Response:
        """Run a service on the favour, and answer with how that leaves it."""
        service(favour=self.subject, by=self.me, **more)
        return Response(self.show(FavourSerializer, self.subject))


class FavourDetail(FavourEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """A favour or a debt."""
        return Response(self.show(FavourSerializer, self.subject))

    def delete(self, request: Request, id: int) -> Response:
        """Forget it, and move no money. For a GM."""
        favours.delete(favour=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class CallIn(FavourEndpoint):
    @extend_schema(request=FavourCall)
    def post(self, request: Request, id: int) -> Response:
        """Call in what is owed to you or to the crew. The GM is told."""
        return self.after(favours.call_in, **self.read(FavourCall))


class Settle(FavourEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Close it, and pay any amount. A player can only pay their own side's debt."""
        return self.after(favours.settle)


class Refuse(FavourEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Turn down a call, which leaves it owed. For a GM."""
        return self.after(favours.refuse)


class Reopen(FavourEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Make it owed again, and send any money back. For a GM."""
        return self.after(favours.reopen)


urlpatterns = [
    path("campaigns/<int:id>/favours/", Favours.as_view()),
    path("favours/<int:id>/", FavourDetail.as_view()),
    path("favours/<int:id>/call/", CallIn.as_view()),
    path("favours/<int:id>/settle/", Settle.as_view()),
    path("favours/<int:id>/refuse/", Refuse.as_view()),
    path("favours/<int:id>/reopen/", Reopen.as_view()),
]
