"""Telling people what happened: the log for everyone, a notice for one."""

from campaign.crews.models import Activity, Campaign, Member, Notice


def log(campaign: Campaign, text: str, by: Member | None = None) -> None:
    Activity.objects.create(campaign=campaign, by=by, text=text)


def announce(text: str, by: Member) -> str:
    """Log what a member did, and hand the sentence back to show to them."""
    log(by.campaign, text, by)
    return text


def notify(member_id: int | None, text: str, url: str) -> None:
    """Tell a member, if there is one: a character may have no player."""
    if member_id:
        Notice.objects.create(member_id=member_id, text=text, url=url)
