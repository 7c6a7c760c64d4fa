"""Template tags that put imports and deleted campaigns on the list of one's campaigns."""

from django import template
from django.db.models import QuerySet

from campaign.archive.models import Import, ImportState
from campaign.archive.services import campaign_removal
from campaign.crews.models import Campaign
from campaign.players.models import Player

register = template.Library()


@register.simple_tag
def unfinished_imports(user: Player) -> QuerySet[Import]:
    return user.imports.exclude(state=ImportState.DONE)


@register.simple_tag
def deleted_campaigns(user: Player) -> list[Campaign]:
    return [seat.campaign for seat in campaign_removal.deleted_by(user)]
