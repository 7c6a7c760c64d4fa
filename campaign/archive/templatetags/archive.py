from django import template
from django.db.models import QuerySet

from campaign.archive.models import Import, ImportState
from campaign.archive.removal import campaigns
from campaign.crews.models import Campaign
from campaign.players.models import Player

register = template.Library()


@register.simple_tag
def unfinished_imports(user: Player) -> QuerySet[Import]:
    return user.imports.exclude(state=ImportState.DONE)


@register.simple_tag
def deleted_campaigns(user: Player) -> list[Campaign]:
    return [seat.campaign for seat in campaigns.deleted_by(user)]
