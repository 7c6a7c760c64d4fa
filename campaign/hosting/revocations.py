"""Keeping a restore from reopening doors that were shut after its backup was made."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from django.db import DatabaseError, connection, transaction
from django.db.models import Max, OuterRef, Subquery

from campaign.characters.services.revisions import remove_member
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Invitation, Member
from campaign.notifications.models import Feed
from campaign.players.models import ApiToken, Player
from rules.errors import Conflict

SEAT = ("user", "campaign__created_at")
"""What tells a seat from any other, on any copy of a site."""


@dataclass
class Access:
    """Who may get into a site. It is read only from columns that every release has."""

    last_used: datetime | None
    accounts: dict[tuple[int, datetime], dict[str, Any]]
    """By id and the time of joining, which no account of another site shares."""
    tokens: set[str]
    revoked_invitations: list[str]
    removed_seats: set[tuple[Any, ...]]

    @classmethod
    def read(cls) -> Self | None:
        """Return the present database's, or None if that is missing or ruined."""
        try:
            feed = Subquery(Feed.objects.filter(player=OuterRef("pk")).values("key"))
            accounts = Player.objects.values("pk", "date_joined", "password", "email", feed=feed)
            revoked = Invitation.objects.filter(revoked=True)
            return cls(
                last_used=_last_used(),
                accounts={(each["pk"], each["date_joined"]): dict(each) for each in accounts},
                tokens={*ApiToken.objects.values_list("digest", flat=True)},
                revoked_invitations=[*revoked.values_list("code", flat=True)],
                removed_seats={*Member.objects.exclude(removed_at=None).values_list(*SEAT)},
            )
        except DatabaseError:
            return None
        finally:
            connection.close()

    @transaction.atomic
    def carry_over(self) -> None:
        """Apply this to the restored database, unless that is the newer of the two."""
        restored = _last_used()
        if not self.last_used or (restored and restored > self.last_used):
            return
        Invitation.objects.filter(code__in=self.revoked_invitations).update(revoked=True)
        for player in Player.objects.all():
            if account := self.accounts.get((player.pk, player.date_joined)):
                self._update(player, account)
        for seat in Member.objects.taken().select_related("campaign"):
            if (seat.user_id, seat.campaign.created_at) in self.removed_seats:
                # A campaign's GM cannot be removed.
                with suppress(Conflict), locked(seat.campaign, even_if_read_only=True):
                    remove_member(member=seat, by=seat)

    def _update(self, player: Player, account: dict[str, Any]) -> None:
        player.password = account["password"]
        if player.email != account["email"]:
            player.email = account["email"]
            player.email_is_confirmed = False
        player.save()
        for token in player.tokens.all():
            if token.digest not in self.tokens:
                token.delete()
        if account["feed"]:
            Feed.objects.filter(player=player).update(key=account["feed"])


def _last_used() -> datetime | None:
    moments = [
        Activity.objects.aggregate(at=Max("at"))["at"],
        Player.objects.aggregate(at=Max("last_login"))["at"],
    ]
    return max(filter(None, moments), default=None)
