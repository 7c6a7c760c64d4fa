"""The `audit` command."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.crews.models import Campaign
from campaign.ledger.audit import audit


class Command(BaseCommand):
    help = "Recompute every ledger, and weigh every hold. Exits 1, naming whatever is off."

    def handle(self, *args: Any, **options: Any) -> None:
        campaigns = Campaign.objects.all()
        found = [
            f"Campaign {campaign.pk} ({campaign}): {discrepancy}"
            for campaign in campaigns
            for discrepancy in audit(campaign)
        ]
        if found:
            raise CommandError("\n".join(["The books do not balance.", *found]))
        self.stdout.write(f"The books balance. Campaigns checked: {len(campaigns)}.")
