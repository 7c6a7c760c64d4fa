"""Keeping a restore from bringing back passwords, tokens and members that were since revoked."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from django.db import DatabaseError, connection, transaction
from django.db.models import Max, OuterRef, Subquery

from campaign.characters.services.changing_player import remove_member
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Invitation, Member
from campaign.notifications.models import Feed
from campaign.players.models import ApiToken, Player
from rules.errors import Conflict

MEMBER_IDENTITY = ("user", "campaign__created_at")
"""What tells one membership from any other, on any copy of a site."""


@dataclass
class AccessSnapshot:
    """Who may get into a site. It is read only from columns that every release has."""

    last_used: datetime | None
    accounts: dict[tuple[int, datetime], dict[str, Any]]
    """By id and the time of joining, which no account of another site shares."""
    tokens: set[str]
    revoked_invitations: list[str]
    removed_members: set[tuple[Any, ...]]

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
                removed_members={
                    *Member.objects.exclude(removed_at=None).values_list(*MEMBER_IDENTITY)
                },
            )
        except DatabaseError:
            return None
        finally:
            connection.close()

    @transaction.atomic
    def carry_over(self) -> None:
        """Apply this snapshot to the restored database, unless that is the newer of the two."""
        restored = _last_used()
        if not self.last_used or (restored and restored > self.last_used):
            return
        Invitation.objects.filter(code__in=self.revoked_invitations).update(revoked=True)
        for player in Player.objects.all():
            if account := self.accounts.get((player.pk, player.date_joined)):
                self._update_account(player, account)
        for member in Member.objects.taken().select_related("campaign"):
            if (member.user_id, member.campaign.created_at) in self.removed_members:
                # A campaign's GM cannot be removed.
                with suppress(Conflict), locked(member.campaign, even_if_read_only=True):
                    remove_member(member=member, by=member)

    def _update_account(self, player: Player, account: dict[str, Any]) -> None:
        """Give a restored account its later password, address and feed, and drop revoked tokens."""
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
    """Return the time of the database's latest log entry or sign-in."""
    moments = [
        Activity.objects.aggregate(at=Max("at"))["at"],
        Player.objects.aggregate(at=Max("last_login"))["at"],
    ]
    return max(filter(None, moments), default=None)
