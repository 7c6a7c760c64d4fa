"""Characters who die, retire or are discarded, and what becomes of their money and things."""

from django.db.models import Q
from django.template.defaultfilters import pluralize
from django.utils import timezone

from campaign.characters.models import Character, Status
from campaign.characters.services.levels import level_up
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log, notify
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind, Transfer
from campaign.market import hooks as market
from campaign.market.models import Item
from campaign.market.services.purses import purse_of
from campaign.sessions.models import Share, State
from campaign.sessions.services import attendance
from rules.errors import Conflict, Fault, Invalid

LEFT_BY = "Left by"


def record_departure(
    *,
    character: Character,
    status: str,
    by: Member,
    heir: Character | None = None,
    epitaph: str = "",
) -> None:
    """Record a death or a retirement. Everything passes to the heir, or to the crew.

    One who has not played keeps its starting cash and what that bought, or they would be free.
    """
    with locked(by.campaign, character, heir) as campaign:
        character.require_control(by)
        character.require_active()
        if heir == character:
            raise Invalid(Fault("heir", "Nobody can be their own heir."))
        if heir:
            heir.require_active()
        kept_items: list[Item] = []
        kept_cash = 0
        if not character.has_played:
            if _has_shared(character) and not by.is_gm:
                raise Conflict(
                    f"{character} has not played, but has shared money or gear with the crew. "
                    f"Only {campaign.rules.gm} can do that."
                )
            kept_items, kept_cash = _starting_kit(character)
        character.status = status
        character.epitaph = epitaph
        character.left_at = timezone.now()
        character.heir = heir
        character.save()
        if campaign.has_money and (cash := character.purse.balance - kept_cash) > 0:
            to = purse_of(campaign, heir)
            reason = f"{LEFT_BY} {character}"
            ledger.transfer(character.purse, to, cash, kind=Kind.BEQUEST, reason=reason, by=by)
        estate = character.items.filter(fitted=False).exclude(pk__in=[i.pk for i in kept_items])
        estate.update(holder=heir, equipped=False, left_by=character)
        character.pledges.all().delete()
        character.attendances.filter(session__state=State.PLANNED).delete()
        # M49: whoever falls during a session still earns its XP, but none of its loot.
        character.attendances.filter(session__state=State.OPEN).update(loot_share=Share.NONE)
        verb = "died" if status == Status.DEAD else "retired"
        said = f"{character} has {verb}, leaving everything to {heir or 'the crew'}."
        if kept_items or kept_cash:
            said = f"{character} has {verb} before playing, so what they started with is not "
            said += f"passed on. Anything else goes to {heir or 'the crew'}."
        log(campaign, said, by)
        if heir and heir.player_id == character.player_id:
            attendance.add_replacement(heir, by)
        for member_id in {character.player_id, heir.player_id if heir else None} - {by.pk}:
            notify(member_id, said, character.get_absolute_url())


def bring_back(*, character: Character, by: Member) -> Activity:
    """Reverse a death or a retirement, and hand back whatever is left of the estate."""
    by.require_gm()
    with locked(by.campaign, character) as campaign:
        if character.status not in (Status.DEAD, Status.RETIRED):
            raise Conflict(f"{character} has not died or retired.")
        returned = _return_inherited_money(character, by)
        items = character.legacy.update(holder=character, equipped=False, left_by=None)
        character.attendances.filter(session__state=State.OPEN).update(loot_share=Share.FULL)
        character.status = Status.ACTIVE
        character.epitaph = ""
        character.left_at = None
        character.heir = None
        character.spent = {}
        character.save()
        cash = f"{campaign.money(returned)} and " if campaign.has_money else ""
        said = (
            f"{character} is back, with what was left of the estate: "
            f"{cash}{items} item{pluralize(items)}."
        )
        if items:
            said += " Anything that was in use needs readying again."
        logged = log(campaign, said, by)
        notify(character.player_id, said, character.get_absolute_url())
        level_up(character)
        attendance.add_to_sessions(character=character, by=by)
        return logged


def _return_inherited_money(character: Character, by: Member) -> int:
    """Move what is left of a returning character's money back from its heir. Return the amount."""
    # Nothing moves in the purse of one who has left, so its estate is its last transfer.
    bequest = character.purse.transfers.first()
    if not (bequest and bequest.source == character.purse and _is_estate(bequest)):
        return 0
    heir = bequest.destination
    if heir.outgoing.filter(kind=Kind.EVAPORATION, pk__gt=bequest.pk).exists():
        return 0
    if amount := min(bequest.amount, heir.balance):
        reason = f"{character} is back"
        ledger.transfer(heir, character.purse, amount, kind=Kind.BEQUEST, reason=reason, by=by)
    return amount


def discard(*, character: Character, by: Member) -> None:
    """Remove a character who never played, along with its money and its things."""
    with locked(by.campaign, character) as campaign:
        character.require_control(by)
        character.require_active()
        if character.has_attended or _has_shared(character):
            raise Conflict(
                f"{character} has played, or has shared money or gear with the crew. "
                "Retire them instead."
            )
        for item in character.items.all():
            market.deeds.require_empty(item)
        purse = character.purse
        if purse.balance:
            ledger.post(purse, -purse.balance, kind=Kind.START, reason="Discarded", by=by)
        character.items.all().delete()
        character.attendances.all().delete()
        character.pledges.all().delete()
        character.status = Status.DISCARDED
        character.save()
        log(campaign, f"{character} was discarded before playing.", by)


def _has_shared(character: Character) -> bool:
    """Say whether a character's money or gear is mixed up with anyone else's, or with a debt."""
    gifts = character.purse.transfers.filter(
        Q(kind__in=[Kind.GIFT, Kind.BEQUEST, Kind.DUES])
        | Q(effect__startswith="loan/")
        | (Q(share_of__isnull=False) & ~Q(share_of__holder=character))
        | (Q(upgrade_of__isnull=False) & ~Q(upgrade_of__holder=character))
        | Q(upgrade_of__isnull=False, upgrade_of__receipt=None),
        refunds=None,
    )
    paid_here = Q(receipt__source=character.purse)
    held_here = Q(holder=character)
    shared = character.campaign.items.exclude(receipt=None).filter(paid_here ^ held_here)
    return gifts.exists() or shared.exists() or character.items.exclude(loan=None).exists()


def _starting_kit(character: Character) -> tuple[list[Item], int]:
    """Return what its starting cash bought, if that is always spent first, and the rest of it."""
    purse = character.purse
    opening = purse.transfers.filter(kind=Kind.START)
    left = sum(each.amount if each.destination == purse else -each.amount for each in opening)
    items = []
    for item in character.items.filter(receipt__source=purse).order_by("id"):
        if left > 0:
            items.append(item)
            left -= item.paid - item.pawned_for
    return items, max(0, left)


def _is_estate(transfer: Transfer) -> bool:
    """Say whether a transfer passed on an estate, as opposed to handing one back."""
    return transfer.kind == Kind.BEQUEST and transfer.reason.startswith(LEFT_BY)
