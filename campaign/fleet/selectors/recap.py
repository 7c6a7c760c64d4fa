"""The fleet battles of a session, for its recap."""

from collections.abc import Iterator

from campaign.combat.models import Phase
from campaign.sessions.models import Session
from campaign.sessions.selectors.story import escaped
from rules.fleet.battle.state import State
from rules.fleet.ship_state import THE_CREW
from rules.wording import listed


def battles(session: Session) -> Iterator[str]:
    """Yield a paragraph on each battle, with the ships that left it or were lost."""
    for battle in session.battles.exclude(phase=Phase.PREPARED).reverse():
        ships = State.model_validate(battle.state).ships
        others = dict.fromkeys(ship.side for ship in ships if ship.side != THE_CREW)
        against = f" against {listed(others)}" if others else ""
        said = [f"The fleet gave battle{against}: {battle}."]
        for ship in ships:
            if ship.conceded and ship.loss != "destroyed":
                said.append(f"{ship.name} conceded, and got away.")
            elif ship.loss:
                said.append(f"{ship.name} was {ship.loss}.")
        yield escaped(" ".join(said))
