"""Compels, in a battle or out of one. The GM invents the trouble, and this moves the points."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.fights.moves import Choice, Move, Option, asks_among, options_from
from rules.fleet.vessel import ARREARS, Vessel


def move(ship: Vessel, say: Callable[[str], None], enemies: Sequence[Vessel] = ()) -> Move:
    aspects = options_from({text: text for text in ship.aspects + ship.troubles})
    answers = [Option("accept", "Accepts the trouble", True)]
    answers += [Option("refuse", "Pays to refuse", False)] * bool(ship.condition.fate)
    payers = [Option(str(each.id), each.name, each) for each in enemies if each.condition.fate]
    asks = asks_among(
        Choice("aspect", "Aspect", aspects),
        Choice("accepts", "The ship", answers),
        payers and Choice("payer", "Proposed by", [Option("story", "The story", None), *payers]),
    )
    price = "Accepting earns a fate point and refusing costs one. An enemy pays one to propose it."
    return Move("compel", "Compel an aspect", partial(_compel, ship, say), asks, help=price)


def _compel(
    ship: Vessel,
    say: Callable[[str], None],
    aspect: str,
    accepts: bool,
    payer: Vessel | None = None,
) -> None:
    is_free = aspect == ARREARS[-1] and ship.condition.upkeep.missed == len(ARREARS)
    gain = int(not is_free) if accepts else -1
    ship.condition.fate += gain
    if ship.faction and aspect not in ship.troubles:
        aspect = "one of its aspects"
    if payer and not is_free:
        payer.condition.fate -= 1
        say(f"{payer} spends a fate point on a compel.")
    ending = {1: "gains a fate point", 0: "gets nothing for it", -1: "pays a fate point to refuse"}
    say(f"{ship} is compelled by {aspect}, and {ending[gain]}.")
