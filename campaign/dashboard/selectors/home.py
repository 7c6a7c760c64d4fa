"""What Home reads for itself. Each kind of row brings what is shown beside it in one query.

A character's `rolls` are never read here: they grow with every session.
"""

from django.db.models import FilteredRelation, Q, QuerySet

from campaign.characters.models import Character
from campaign.core.prepared import prepared
from campaign.crews.models import Activity, Campaign, Member, Notice
from campaign.sessions.models import Session, State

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
def latest_activity(campaign: Campaign) -> QuerySet[Activity]:
    return campaign.activity.select_related("by")[:6]


@prepared
def whole_crew(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.active().defer("rolls")
