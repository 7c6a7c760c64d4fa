"""What happens only in Machinations, and can start a thread."""

from collections import defaultdict
from collections.abc import Iterator

from campaign.games.machinations.models import Downtime, Retainer, StoryHook, Verdict
from campaign.plot.hooks import Cause, Source
from campaign.sessions.models import Session
from rules.machinations.downtime.actions import Grade
from rules.wording import listed

SESSIONS_TO_CHASE = 4
"""Nobody begins to chase a night's debt that is older than this."""
TROUBLE = Downtime.objects.filter(verdict=Verdict.ACCEPTED, grade=Grade.TROUBLE)


def unpaid_wages(session: Session) -> Iterator[Cause]:
    """Yield a cause for each employer whose retainers are owed wages."""
    campaign = session.campaign
    staff = defaultdict(list)
    for retainer in campaign.retainers.filter(owed__gt=0).select_related("hired_by"):
        staff[retainer.employer].append(retainer)
    for employer, unpaid in staff.items():
        owed = campaign.money(sum(each.owed for each in unpaid))
        names = listed(dict.fromkeys(map(str, unpaid)))
        said = f"{employer or 'The crew'} owes {owed} in wages to {names}."
        yield Cause("wages", said, character=employer)


def nights_out(session: Session) -> Iterator[Cause]:
    """Yield the debts and the enemies that carousing has left, until they are settled."""
    campaign = session.campaign
    for hook in campaign.story_hooks.select_related(
        "result__character", "result__session", "enemy__note"
    ):
        night = hook.result
        said = f"After session {night.session.number}, {night}"
        number = night.session.number or 0
        if hook.owed:
            said += f" Still owed: {campaign.money(hook.owed)}."
            is_old = number < (session.number or 0) - SESSIONS_TO_CHASE
            yield Cause("debt", said, character=hook.whose, mark=str(number), is_stale=is_old)
        elif hook.enemy and hook.enemy.standing < 0 and night.character.is_active:
            yield Cause("grudge", said, character=night.character, contact=hook.enemy)


def troubles(session: Session) -> Iterator[Cause]:
    """Yield the accepted trouble of this shore leave and the last, which was accepted too late."""
    last = session.campaign.sessions.played().exclude(pk=session.pk).exclude(closed_at=None).first()
    for each in TROUBLE.in_full().filter(session__in=[session, last or session]):
        yield Cause("trouble", str(each), character=each.character, mark=str(each.session.number))


SOURCES = [
    Source({"wages"}, unpaid_wages, Retainer.objects.filter(owed__gt=0)),
    Source({"debt", "grudge"}, nights_out, StoryHook.objects.exclude(owed=0, enemy=None)),
    Source({"trouble"}, troubles, TROUBLE),
]
