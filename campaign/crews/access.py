"""Who may see a campaign is decided here and nowhere else. An outsider gets a 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.request import Request as ApiRequest
from rest_framework.serializers import BaseSerializer

from campaign.core.api import Body, validated_body
from campaign.core.forms import current_coin
from campaign.core.pages import ErrorRedirect, first_or_404
from campaign.core.prepared import prepared
from campaign.crews import real_dice
from campaign.crews.models import Campaign, Member
from campaign.players.request import Request
from rules.dice import DieWanted
from rules.errors import Conflict, Invalid
from rules.parsing import Json

MemberView = Callable[Concatenate[Request, Member, ...], HttpResponse]
M = TypeVar("M", bound=Model)


def membership(user: Any, campaign_id: int) -> Member:
    """Return the user's seat in a campaign, or answer 404 if they have none."""
    return first_or_404(_seats(user, campaign_id))


@prepared
def _seats(user: Any, campaign_id: int) -> QuerySet[Member]:
    seats = Member.objects.present().select_related("campaign")
    return seats.filter(user=user, campaign__pk=campaign_id)


def member_view(view: MemberView, *, gm: bool = False) -> Callable[..., HttpResponse]:
    """Make a view a page inside a campaign, which is handed the visitor's `Member`.

    A refusal that no form has caught is shown on the page that the visitor came from.
    """

    @wraps(view)
    def wrapper(request: Request, campaign_id: int, **kwargs: Any) -> HttpResponse:
        me = request.member = membership(request.user, campaign_id)  # type: ignore[attr-defined]
        # A game's own pages are in the URL namespace of its key.
        if request.resolver_match and request.resolver_match.app_name not in ("", me.campaign.game):
            raise Http404
        if gm:
            me.require_gm()
        real_dice.use_typed_faces(request, me)
        coin = current_coin.set(me.campaign.coin)
        try:
            return view(request, me, **kwargs)
        except DieWanted as wanted:
            return real_dice.ask_for_die(request, wanted)
        except (Conflict, Invalid) as refusal:
            return ErrorRedirect(request, str(refusal))
        finally:
            current_coin.reset(coin)

    return wrapper


def gm_view(view: MemberView) -> Callable[..., HttpResponse]:
    """Make a view a page inside a campaign that only its GMs can open."""
    return member_view(view, gm=True)


def only_if(applies: Callable[[Campaign], bool]) -> Callable[[MemberView], MemberView]:
    """Return a decorator that makes a page a 404 in campaigns for which the test is false."""

    def decorate(view: MemberView) -> MemberView:
        @wraps(view)
        def wrapper(request: Request, me: Member, /, **kwargs: Any) -> HttpResponse:
            if not applies(me.campaign):
                raise Http404
            return view(request, me, **kwargs)

        return wrapper

    return decorate


needs_money = only_if(lambda campaign: campaign.has_money)
needs_shore_leave = only_if(lambda campaign: campaign.rules.evaporates)


def membership_context(request: HttpRequest) -> dict[str, object]:
    """Give every template inside a campaign `me`, `campaign` and `game`."""
    me = getattr(request, "member", None)
    return {"me": me, "campaign": me.campaign, "game": me.campaign.rules} if me else {}


class MemberEndpoint(GenericAPIView[Any], Generic[M]):
    """An API route about one `subject`: a campaign, or a row of `model` in one."""

    model: type[M]
    gm_writes = False
    has_secrets = False
    """A row that the model's `seen_by` leaves out is not found."""

    def initial(self, request: ApiRequest, *args: Any, **kwargs: Any) -> None:
        """Find the `subject` and the caller's seat as `me`, and refuse what they may not do."""
        super().initial(request, *args, **kwargs)
        self.subject: M = get_object_or_404(self.model, pk=kwargs["id"])
        self.me = membership(request.user, getattr(self.subject, "campaign_id", self.subject.pk))
        request._request.campaign_id = self.me.campaign_id  # type: ignore[attr-defined]
        if self.gm_writes and request.method not in ("GET", "HEAD", "OPTIONS"):
            self.me.require_gm()
        if self.has_secrets:
            rows: Any = self.model._default_manager
            get_object_or_404(rows.seen_by(self.me).values("pk"), pk=self.subject.pk)

    def read(self, shape: type[Body], **options: Any) -> Json:
        """Return the request's body as validated by this serializer."""
        return validated_body(self.request, shape, context=self.get_serializer_context(), **options)

    def show(self, shape: type[BaseSerializer[Any]], what: object) -> Any:
        """Return an object as this serializer writes it."""
        return shape(what, context=self.get_serializer_context()).data

    def get_serializer_context(self) -> Json:
        # The schema is drawn up with no request, and so with no campaign.
        return {"campaign": self.me.campaign, "me": self.me} if hasattr(self, "me") else {}


class CampaignEndpoint(MemberEndpoint[Campaign]):
    """An API route whose `subject` is a campaign."""

    model = Campaign


class CampaignList(CampaignEndpoint, ListAPIView[Any]):
    """Answers GET with a page of `get_queryset()`."""
