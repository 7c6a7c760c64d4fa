"""The saved designs that a member can see."""

from campaign.crews.models import Member
from campaign.games.machinations.models import Design


def designs_seen_by(member: Member) -> list[Design]:
    """Return the campaign's designs. Only a GM sees one with a secret, retired or hidden part."""
    campaign = member.campaign
    return [
        each
        for each in campaign.designs.select_related("by")
        if member.is_gm or not campaign.rules.quote(each.goods, campaign.house_rules).unlisted
    ]
