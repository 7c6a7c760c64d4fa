"""Monthly maintenance, and the aspects that arrears bring."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from rules.dice import Roller
from rules.fights.moves import Choice, Move, Number, Option, Outlook, Tick
from rules.fleet import fate
from rules.fleet.repairs import ask_rank
from rules.fleet.ship_state import ARREARS, Vessel
from rules.wording import counted


@dataclass
class Maintenance:
    """The moves that bill a ship's month and pay for it."""

    ship: Vessel
    roll: Roller
    say: Callable[[str], None]
    payers: Mapping[int, str]
    """The characters who could be rolled for."""

    def __post_init__(self) -> None:
        self.upkeep = self.ship.condition.upkeep

    def moves(self, is_gm: bool) -> Iterator[Move]:
        """Yield the ways to pay what is owed, and the GM's moves to bill or close a month."""
        if owed := self.upkeep.owed:
            names = {pk: name for pk, name in self.payers.items() if pk not in self.upkeep.payers}
            who = Choice("payer", "Who pays", [Option(str(pk), names[pk], pk) for pk in names])
            once = "Each character has one roll a month, and its total comes off the bill."
            asks = [who, ask_rank("Resources")]
            yield Move("pay", "Roll Resources", self._pay, asks, outlook=self._chance, help=once)
            stress = Number("stress", "Wealth stress", 1, owed, initial=owed)
            by_hand = "Each point pays one shift. Note it on the payer’s sheet."
            yield Move("stress", "Take Wealth stress", self._take_stress, [stress], help=by_hand)
        if is_gm and owed:
            yield Move("waive", "Mark it as paid", lambda: self._pay_off(owed))
            yield Move("default", "Leave it unpaid", self._leave_unpaid)
        elif is_gm:
            trading = Tick("trading", "It carried cargo this month")
            yield Move("bill", "Bill a month", self._bill, [trading], outlook=self._cost)

    def _cost(self, trading: bool) -> Outlook:
        """Return the preview of what a month would cost."""
        return Outlook(totals=[("Shifts to pay", self.ship.sheet.maintenance(trading))])

    def _chance(self, payer: int, resources: int) -> Outlook:
        """Return the odds that one Resources roll pays all that is owed."""
        note = f"The chance is of paying all {self.upkeep.owed}."
        return Outlook(fate.odds(self.upkeep.owed - resources), notes=[note])

    def _bill(self, trading: bool) -> None:
        """Start a new month, and set what is owed for it."""
        upkeep = self.upkeep
        upkeep.month += 1
        upkeep.payers = []
        upkeep.owed = self.ship.sheet.maintenance(trading).value
        self.say(f"{self.ship}’s month {upkeep.month} costs {counted(upkeep.owed, 'shift')}.")
        if not upkeep.owed:
            self._pay_off(0)

    def _pay(self, payer: int, resources: int) -> None:
        """Make a character's one Resources roll of the month, and take its total off the bill."""
        self.upkeep.payers.append(payer)
        dice = fate.throw(self.roll)
        total = resources + sum(dice)
        self.say(f"{self.payers[payer]} rolls Resources {fate.faces(dice)}: {fate.rung(total)}.")
        self._pay_off(max(0, total))

    def _take_stress(self, stress: int) -> None:
        """Take a shift off the bill for each point of Wealth stress."""
        self.say(f"{stress} Wealth stress goes on {self.ship}’s bill.")
        self._pay_off(stress)

    def _pay_off(self, shifts: int) -> None:
        """Take shifts off the bill. Paying the last of it clears the arrears."""
        upkeep = self.upkeep
        upkeep.owed = max(0, upkeep.owed - shifts)
        if upkeep.owed:
            self.say(f"{self.ship} still needs {counted(upkeep.owed, 'shift')}.")
            return
        upkeep.lingers = upkeep.missed == len(ARREARS)
        upkeep.missed = 0
        stays = f" {ARREARS[-1]} stays for one more month." if upkeep.lingers else ""
        self.say(f"{self.ship}’s maintenance is paid.{stays}")

    def _leave_unpaid(self) -> None:
        """Write the month off as unpaid, which brings the next aspect of arrears."""
        upkeep = self.upkeep
        upkeep.owed = 0
        upkeep.missed = min(upkeep.missed + 1, len(ARREARS))
        free = ", which is compelled for free" if upkeep.missed == len(ARREARS) else ""
        self.say(f"{self.ship} goes unmaintained, and is {ARREARS[upkeep.missed - 1]}{free}.")
