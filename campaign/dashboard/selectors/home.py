"""What Home reads for itself. Each kind of row brings what is shown beside it in one query.

A character's `rolls` are never read here: they grow with every session.
"""

from typing import Any

from django.db.models import Count, F, FilteredRelation, OuterRef, Q, QuerySet

from campaign.characters.models import Character, Status
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member, Notice
from campaign.ledger.models import Owner
from campaign.ledger.services import unspent_starts
from campaign.sessions.models import Session, State, has_not_played
from campaign.sessions.services.evaporation import Stake

MOST_NOTICES = 20


@prepared
def latest_and_planned(me: Member) -> QuerySet[Session]:
    """Return the last session that was opened, and those that are planned, soonest first.

    One that the member has replied to has that as `my_reply`.
    """
    sessions = me.campaign.sessions
    latest = sessions.played().values("pk")[:1]
    my_reply = FilteredRelation("replies", condition=Q(replies__member=me))
    shown = sessions.filter(Q(state=State.PLANNED) | Q(pk=latest)).soonest_first()
    return shown.annotate(my_reply=my_reply).select_related("my_reply")  # type: ignore[misc]


@prepared
def latest_notices(me: Member) -> QuerySet[Notice]:
    """Return the member's newest notices, with what it takes to draw any as a panel."""
    notices = me.notices.select_related("moment__session", "moment__character__revision")
    return notices.defer("moment__character__rolls")[:MOST_NOTICES]


@prepared
def whole_crew(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.active().defer("rolls")


def stakes_and_orders(campaign: Campaign) -> dict[Stake, int]:
    """Return `evaporation.stakes`, each with the number of its character's standing orders."""
    purses = _purses(campaign)
    spared = unspent_starts([each for each in purses if each.is_new and each.owner != Owner.CREW])
    found = {}
    for purse in purses:
        if character := getattr(purse, "purse_of", None):
            character.campaign = campaign
        found[Stake(character, purse, spared.get(purse, 0))] = purse.order_count or 0
    return found


@prepared
def _purses(campaign: Campaign) -> QuerySet[Any]:
    """Return the active characters' purses with their characters, and then the crew's."""
    is_new = has_not_played(OuterRef("purse_of"))
    orders = campaign.orders.filter(owner=OuterRef("purse_of")).order_by().values("owner")
    return (
        campaign.accounts.filter(Q(purse_of__status=Status.ACTIVE) | Q(owner=Owner.CREW))
        .select_related("purse_of__revision", "purse_of__xp")
        .defer("purse_of__rolls")
        .annotate(is_new=is_new, order_count=orders.annotate(n=Count("pk")).values("n"))
        .order_by(F("purse_of").asc(nulls_last=True))
    )
