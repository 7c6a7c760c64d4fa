"""The `audit` command."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.crews.models import Campaign
from campaign.ledger.audit import discrepancies


class Command(BaseCommand):
    help = "Recompute every ledger. Exits 1, naming the entries, if anything is off."

    def handle(self, *args: Any, **options: Any) -> None:
        campaigns = Campaign.objects.all()
        found = [
            f"Campaign {campaign.pk} ({campaign}): {discrepancy}"
            for campaign in campaigns
            for discrepancy in discrepancies(campaign)
        ]
        if found:
            raise CommandError("\n".join(["The books do not balance.", *found]))
        self.stdout.write(f"The books balance. Campaigns checked: {len(campaigns)}.")
