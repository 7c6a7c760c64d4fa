"""Compels, in a battle or out of one. The GM invents the trouble, and this moves the points."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.fights.moves import Choice, Move, Option, options_from
from rules.fleet.ship_state import ARREARS, Vessel


def compel_move(ship: Vessel, say: Callable[[str], None], enemies: Sequence[Vessel] = ()) -> Move:
    """Return the GM's move that compels one of a ship's aspects, which an enemy may pay for."""
    aspects = options_from({text: text for text in ship.aspects + ship.troubles})
    answers = [Option("accept", "Accepts the trouble", True)]
    if ship.condition.fate:
        answers.append(Option("refuse", "Pays to refuse", False))
    payers = [Option(str(each.id), each.name, each) for each in enemies if each.condition.fate]
    asks = [Choice("aspect", "Aspect", aspects), Choice("accepts", "The ship", answers)]
    if payers:
        asks.append(Choice("payer", "Proposed by", [Option("story", "The story", None), *payers]))
    price = "Accepting earns a fate point and refusing costs one. An enemy pays one to propose it."
    return Move("compel", "Compel an aspect", partial(_compel, ship, say), asks, help=price)


def _compel(
    ship: Vessel,
    say: Callable[[str], None],
    aspect: str,
    accepts: bool,
    payer: Vessel | None = None,
) -> None:
    """Move the fate points of a compel. The last aspect of arrears is compelled for free."""
    is_free = aspect == ARREARS[-1] and ship.condition.upkeep.missed == len(ARREARS)
    gain = -1
    if accepts:
        gain = 0 if is_free else 1
    ship.condition.fate += gain
    if ship.faction and aspect not in ship.troubles:
        aspect = "one of its aspects"
    if payer and not is_free:
        payer.condition.fate -= 1
        say(f"{payer} spends a fate point on a compel.")
    ending = {1: "gains a fate point", 0: "gets nothing for it", -1: "pays a fate point to refuse"}
    say(f"{ship} is compelled by {aspect}, and {ending[gain]}.")
