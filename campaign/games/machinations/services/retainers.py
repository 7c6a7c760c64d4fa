"""Hired help, and its wages (M38)."""

from contextlib import suppress

from django.urls import reverse

from campaign.characters.models import Character
from campaign.characters.services.health import require_free_to_act
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log, notify
from campaign.games.machinations.models import Retainer
from campaign.ledger.models import Kind
from campaign.ledger.services import Shortfall
from campaign.market.services.purses import pay_towards, require_payer, spend
from campaign.market.services.shop import Shop, require_price
from rules.errors import Conflict
from rules.wording import counted

MOST_RETAINERS = 200


def hire(*, employer: Character | None, key: str, by: Member, name: str = "") -> Activity:
    """Take on a retainer for a character or for the crew. One that is bought has no wage."""
    with locked(by.campaign, employer) as campaign:
        require_payer(employer, by)
        require_free_to_act(employer, by)
        shop = Shop(campaign)
        shop.require_open()
        if campaign.retainers.count() >= MOST_RETAINERS:
            raise Conflict(f"A campaign can have at most {MOST_RETAINERS} retainers.")
        quote = shop.quote({"kind": "retainer", "base": key})
        hired = Retainer(campaign=campaign, hired_by=employer, key=key, name=name or quote.name)
        hired.wage = 0 if hired.entry.bought else quote.price.value
        if hired.entry.bought:
            spend(employer, quote.price.value, Kind.DUES, f"Took on {hired}", by)
        hired.save()
        return log(by.campaign, f"{employer or 'The crew'} took on {hired}.", by)


def set_wage(*, retainer: Retainer, wage: int, by: Member) -> Activity:
    by.require_gm()
    with locked(by.campaign, retainer) as campaign:
        retainer.wage = wage
        retainer.save()
        return log(by.campaign, f"{retainer} now asks {campaign.money(wage)} a day.", by)


def charge_wages(*, days: int, by: Member) -> Activity:
    """Pay every retainer for so many days. What a purse cannot cover stays owed."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        unpaid = 0
        for retainer in campaign.retainers.exclude(wage=0):
            retainer.owed += days * retainer.wage
            retainer.save()
            with suppress(Shortfall):
                pay(retainer=retainer, by=by)
            unpaid += retainer.owed
            if retainer.owed and retainer.employer:
                said = f"{retainer} is owed {campaign.money(retainer.owed)}."
                notify(
                    retainer.employer.player_id,
                    said,
                    reverse("machinations:holdings", args=[campaign.pk]),
                )
        said = f"Wages fell due for {counted(days, 'day')}."
        return log(
            by.campaign, f"{said} {campaign.money(unpaid)} is unpaid." if unpaid else said, by
        )


def pay(*, retainer: Retainer, by: Member, at_most: int | None = None, part: int = 0) -> Activity:
    """Pay what is owed, or only a `part` of that, as far as the employer's purse goes."""
    with locked(by.campaign, retainer) as campaign:
        employer = retainer.employer
        require_payer(employer, by)
        if not (owed := retainer.owed):
            raise Conflict(f"{retainer} is owed nothing.")
        require_price(campaign, owed, at_most)
        paid = pay_towards(employer, min(owed, part or owed), f"Wages for {retainer}", by)
        retainer.owed -= paid
        retainer.save()
        said = f"{employer or 'The crew'} paid {retainer} {campaign.money(paid)}"
        if retainer.owed:
            said += f", and still owes {campaign.money(retainer.owed)}"
        return log(by.campaign, f"{said}.", by)


def dismiss(*, retainer: Retainer, by: Member) -> Activity:
    """Delete a retainer. Any wages that it is owed are never paid."""
    with locked(by.campaign, retainer) as campaign:
        require_payer(retainer.employer, by)
        retainer.delete()
        grudge = f", still owed {campaign.money(retainer.owed)}" if retainer.owed else ""
        return log(by.campaign, f"{retainer} has left{grudge}.", by)
