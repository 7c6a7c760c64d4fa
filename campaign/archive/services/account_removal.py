"""Deleting an account. Its seats stay behind, so every ledger and log keeps its names."""

from dataclasses import dataclass
from typing import Self

from django.db import transaction
from django.utils.text import get_text_list

from campaign.archive.services.campaign_removal import mark_for_erasure
from campaign.archive.services.erasing import erase
from campaign.characters.services.changing_player import remove_member
from campaign.crews.lock import locked
from campaign.crews.models import Member, Role
from campaign.players.models import Player
from rules.errors import Conflict


@dataclass
class Departure:
    """What deleting an account would do, by the seats that it holds."""

    leaves: list[Member]
    deletes: list[Member]
    """It is the GM, and the campaign is deleted or has nobody else who could open it."""
    must_hand_over: list[Member]
    is_last_owner: bool

    @classmethod
    def of(cls, player: Player) -> Self:
        """Return what deleting this account would do."""
        others = Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk)
        plan = cls([], [], [], player.is_superuser and not others.exists())
        for seat in _seats(player):
            if seat.role != Role.GM:
                plan.leaves.append(seat)
            elif seat.campaign.deleted_at or seat.campaign.members.present().count() == 1:
                plan.deletes.append(seat)
            else:
                plan.must_hand_over.append(seat)
        return plan

    @property
    def obstacles(self) -> list[str]:
        """The reasons why the account cannot be deleted yet."""
        found = []
        if self.is_last_owner:
            found.append(
                "You are this site's only owner. Make another first, by running "
                "“shoreleave createsuperuser” on the server "
                "(in a checkout, “manage.py createsuperuser”)."
            )
        if names := [f"“{seat.campaign}”" for seat in self.must_hand_over]:
            found.append(
                f"Other people play in {get_text_list([*names], 'and')}. Make one of them the GM "
                "under Members, or delete the campaign."
            )
        return found


def delete(*, player: Player) -> None:
    """Delete an account, and erase the campaigns that nobody else could open."""
    for seat in _depart(player).deletes:
        erase(seat.campaign)


@transaction.atomic
def _depart(player: Player) -> Departure:
    """Take the account out of its campaigns and delete it, all or nothing. Return what that did."""
    if player.is_superuser:  # Two owners who leave together must not each count on the other.
        list(Player.objects.filter(is_superuser=True).order_by("pk").select_for_update())
    for seat in _seats(player):
        with locked(seat.campaign, even_if_read_only=True):
            pass  # A lock lasts until this transaction ends, so the plan stays true.
    plan = Departure.of(player)
    if plan.obstacles:
        raise Conflict(" ".join(plan.obstacles))
    for seat in plan.leaves:
        with locked(seat.campaign, even_if_read_only=True):
            remove_member(member=seat, by=seat)
    for seat in plan.deletes:
        mark_for_erasure(seat.campaign)
    player.delete()
    return plan


def _seats(player: Player) -> list[Member]:
    """Return the account's seats, including those in deleted campaigns."""
    seats = Member.objects.taken().filter(user=player, campaign__is_partial=False)
    return list(seats.select_related("campaign").order_by("campaign"))
