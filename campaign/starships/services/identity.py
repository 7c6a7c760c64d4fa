"""A ship's name, registry, motto and quirks."""

from campaign.characters.services.health import require_out_of_the_fight
from campaign.crews import news
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.market.services.naming import rename
from campaign.starships.models import LogLine, Ship
from campaign.starships.services.log import record

LONGEST_NAME = 80
"""As for the name in a design."""


def edit(*, ship: Ship, by: Member, name: str = "", **texts: str) -> None:
    """Change whichever are given. A new name reaches the deed, the loan and its standing orders."""
    with locked(by.campaign, ship) as campaign:
        ship.item.require_control(by)
        for field, text in texts.items():
            setattr(ship, field, text)
        ship.save()
        name = " ".join(name.split())
        if name and name != ship.item.name:
            require_out_of_the_fight(ship, by)
            said = f"{ship} is now called {name}."
            rename(ship.item, name)
            record(ship, LogLine.Kind.NAME, said, by)
            news.log(campaign, said, by)
