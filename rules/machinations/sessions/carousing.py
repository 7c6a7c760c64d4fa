"""Where the money went (M28, M53). A story follows its character's name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.catalogue import RollTable
from rules.dice import Roller, choose
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.stats import Save
from rules.money import coins, show
from rules.wording import counted


@dataclass(frozen=True)
class Outcome:
    story: str
    hook: str = ""
    """A loose end for the GM to pull on."""
    hit_points: int = 0
    hangover: bool = False
    winnings: int = 0
    """These come with the stake."""
    debt: int = 0
    doubles: bool = False
    venture: int = 0
    loses: str = ""
    """One of `LOSSES`."""
    gains: str = ""

    @property
    def needs_the_gm(self) -> bool:
        return self != Outcome(self.story, self.hook, venture=self.venture)


class Night(NamedTuple):
    sheet: Sheet
    roll: Roller

    def one(self, *options: str) -> str:
        return choose(options, self.roll)

    def saved(self, save: Save) -> bool:
        return self.sheet.saved(save, self.roll)


LOSSES = {
    "clothes": "every stitch of clothing",
    "weapon": "the most obvious weapon",
    "keepsake": "a treasured possession",
    "dearest": "whatever looked most expensive",
}
BIGWIGS = ("crime lord", "gang boss", "minister", "police chief", "noble", "bruiser")


def _treasure(night: Night) -> Outcome:
    prize = night.one(
        "a map to some treasure or other",
        "the deeds to a wreck of a space station",
        "the deeds to an asteroid",
        "the deeds to the roughest bar in port",
    )
    return Outcome(f"somehow came away with {prize}.", gains=prize.capitalize())


def _battle(night: Night) -> Outcome:
    is_brawl = night.roll(10) <= 8
    what, save, die = (
        ("a brawl", Save.TOUGHNESS, 2) if is_brawl else ("a gunfight", Save.REFLEXES, 6)
    )
    if night.saved(save):
        return Outcome(f"walked out of {what} without a scratch.")
    lost = night.roll(die)
    return Outcome(f"came second in {what}, and starts {lost} HP down.", hit_points=lost)


def _captured(night: Night) -> Outcome:
    where = night.one(
        "an admirer's scented palace",
        "a slaver's cage",
        "a pirate ship's brig",
        "a collector's menagerie",
        "the town jail",
        "a dungeon in somebody's house",
    )
    return Outcome(f"came to behind a locked door, in {where}.", f"Held in {where}.")


def _intoxicated(night: Night) -> Outcome:
    if night.saved(Save.TOUGHNESS):
        return Outcome("tried everything behind the bar, and feels unfairly well.")
    return Outcome(
        "tried everything behind the bar, and will pay for it all session.", hangover=True
    )


def _boast(night: Night) -> Outcome:
    feat = night.one(
        "rid these lanes of pirates",
        "sweep a haunted hulk clean",
        "lift the city's most famous exhibit",
        "topple the local crime lord",
    )
    return Outcome(f"stood on a table and swore to {feat}.", f"Swore in public to {feat}.")


def _damage(night: Night) -> Outcome:
    crimes = [
        ("improving a monument", 2, 10, 20),
        ("a street's worth of broken glass", 1, 6, 20),
        ("a fire that got away", 1, 10, 100),
        ("signing the town hall", 1, 10, 10),
    ]
    crime, dice, sides, each = choose(crimes, night.roll)
    fine = coins(each * sum(night.roll(sides) for _ in range(dice)))
    return Outcome(f"was fined {show(fine)} gp for {crime}.", f"A fine for {crime}.", debt=fine)


def _duel(night: Night) -> Outcome:
    side = night.one("lower", "lower", "", "", "higher", "higher")
    gap = night.roll(4) if side else 0
    who = f"someone {counted(gap, 'level')} {side}" if side else "someone of equal level"
    return Outcome(f"demanded a duel with {who}, who accepted.", f"Owes a duel to {who}.")


def _possession(night: Night) -> Outcome:
    thing = night.one(
        "a baffling piece of ExoTech",
        "a chip full of somebody's secrets",
        "a paste jewel",
        "a genuine jewel",
        "an unfamiliar close weapon",
        "an unfamiliar gun",
    )
    return Outcome(
        f"found {thing} in a pocket, with no idea why.", gains=thing[0].upper() + thing[1:]
    )


def _charity(night: Night) -> Outcome:
    cause = night.one(
        "a swindler with sad eyes", "a space whale sanctuary", "a stranger in need", "the needy"
    )
    return Outcome(f"had a fit of decency and gave it all to {cause}.")


def _embarrassment(night: Night) -> Outcome:
    slips = ("made a remarkable noise", "had an accident", "keeled over mid-sentence")
    slip = (*slips, "burst a vital seam", "saw dinner again")[(night.roll(10) - 1) // 2]
    if night.saved(Save.CHARM):
        return Outcome(f"{slip} in company, and carried it off.")
    return Outcome(f"{slip} in company, and is now a local joke.", "Is the joke of the port.")


def _company(night: Night) -> Outcome:
    face = night.roll(12)
    if face <= 4:
        who = ("a dead stranger", "part of an animal", "a whole live animal", "a crewmate")[
            face - 1
        ]
        return Outcome(f"woke beside {who}.", "Woke beside a dead stranger." if face == 1 else "")
    best = max(Save.CHARM, Save.LOOKS, key=lambda save: night.sheet.saves[save].value)
    looks = (
        "dazzling" if night.saved(best) else night.one(*["plain"] * 3, *["alarming"] * 2, "ghastly")
    )
    if face == 11:
        said = f"woke beside someone {looks} with a marriage certificate."
        return Outcome(said, "Is apparently married.")
    if face == 12:
        whose = night.one(*BIGWIGS)
        said = f"woke beside someone {looks} who is very dear to the local {whose}."
        return Outcome(said, f"Has an enemy in the local {whose}.")
    return Outcome(f"woke beside someone {looks}.")


def _befuddlement(night: Night) -> Outcome:
    how = night.one(
        "entirely hairless",
        "as an exhibit at the zoo",
        "among the cargo of a strange ship",
        *["nose down in a drain"] * 6,
        "on the wrong planet",
        "on a roof",
        "a bright new colour",
    )
    return Outcome(f"greeted the morning {how}.")


def _theft(night: Night) -> Outcome:
    loss = night.one(*LOSSES)
    return Outcome(f"was robbed of {LOSSES[loss]}.", loses=loss)


def _tattoo(night: Night) -> Outcome:
    art = night.one("that moves and glows", *["to be proud of"] * 2, *["with one small slip"] * 2,
                    "that is spelt wrong")  # fmt: skip
    return Outcome(f"has a new tattoo {art}.")


def _gambling(night: Night) -> Outcome:
    sport = night.one(
        *("arm wrestling", "cards", "an eating match", "fighting beasts", "racing beasts"),
        *("the speedway", "hyper-wrestling", "the arena"),
    )
    if (luck := night.roll(6)) <= 3:
        return Outcome(f"put it all on {sport}, and lost.")
    won = coins(night.roll(6) * 100 if luck == 6 else night.roll(10) * 10)
    return Outcome(
        f"put it all on {sport}, and won it back with {show(won)} gp more.", winnings=won
    )


def _follower(night: Night) -> Outcome:
    who = night.one("a grubby child", "a homeless beast", "a peculiar robot", "a one-person cult")
    return Outcome(f"has been adopted by {who}.", f"Is followed everywhere by {who}.")


def _poor_taste(night: Night) -> Outcome:
    thing = night.one(*["outfit"] * 3, *["jewel"] * 3, "weapon", *["ornament"] * 3)
    return Outcome(f"bought a hideous {thing}.", gains=f"A hideous {thing}")


def _insult(night: Night) -> Outcome:
    who = night.one(*BIGWIGS)
    said = f"shared a frank opinion of the local {who} with the whole street."
    return Outcome(said, f"Has an enemy in the local {who}.")


def _venture(night: Night) -> Outcome:
    """The story is the same whatever was rolled: only the GM learns how it ends."""
    months = night.roll(6) + night.roll(6)
    pays = coins(night.roll(10) * 100) if night.roll(6) <= 3 else 0
    said = f"backed a trader who swears to be home in {months} months."
    return Outcome(said, f"Backed a trader, due home in {months} months.", venture=pays)


def _debts(night: Night) -> Outcome:
    owed = coins(night.roll(6) * 100)
    said = f"kept ordering, and now owes a crime lord {show(owed)} gp."
    return Outcome(said, "A crime lord's loan, which doubles every month.", debt=owed, doubles=True)


def _showing_off(night: Night) -> Outcome:
    stunts = [
        ("arm wrestling", Save.POWER),
        ("a drinking match", Save.TOUGHNESS),
        ("an eating match", Save.TOUGHNESS),
        ("knife juggling", Save.REFLEXES),
        ("crossing the bar by its tables", Save.REFLEXES),
        ("taking punches from all comers", Save.TOUGHNESS),
        ("lifting occupied furniture", Save.POWER),
        ("a tall story", Save.CHARM),
        ("the knife-and-fingers game", Save.REFLEXES),
        ("holo chess", Save.LOGIC),
    ]
    stunt, save = choose(stunts, night.roll)
    end = "brought the house down" if night.saved(save) else "should not have"
    return Outcome(f"had a go at {stunt}, and {end}.")


class Row(NamedTuple):
    name: str
    tell: Callable[[Night], Outcome] | None


CAROUSING_TABLE = RollTable(
    "Carousing",
    100,
    ((1, 2), Row("A windfall", _treasure)),
    ((3, 8), Row("A fight", _battle)),
    ((9, 10), Row("Captured", _captured)),
    ((11, 16), Row("Far too much", _intoxicated)),
    ((17, 20), Row("A boast", _boast)),
    ((21, 24), Row("A fine", _damage)),
    ((25, 26), Row("A duel", _duel)),
    ((27, 28), Row("Something in a pocket", _possession)),
    ((29, 30), Row("Charity", _charity)),
    ((31, 36), Row("Embarrassment", _embarrassment)),
    ((37, 44), Row("Company", _company)),
    ((45, 48), Row("A strange awakening", _befuddlement)),
    ((49, 56), Row("Robbed", _theft)),
    ((57, 62), Row("A tattoo", _tattoo)),
    ((63, 70), Row("A bet", _gambling)),
    ((71, 72), Row("A follower", _follower)),
    ((73, 78), Row("Bad taste", _poor_taste)),
    ((79, 82), Row("An insult", _insult)),
    ((83, 84), Row("A venture", _venture)),
    ((85, 88), Row("Debts", _debts)),
    ((89, 96), Row("Showing off", _showing_off)),
    ((97, 100), Row("Roll twice", None)),
)


def carouse(sheet: Sheet, roll: Roller) -> list[Outcome]:
    rows = [CAROUSING_TABLE.roll(roll)]
    if not rows[0].tell:
        rows = []
        while len(rows) < 2:
            row = CAROUSING_TABLE.roll(roll)
            if row.tell and row not in rows:
                rows.append(row)
    return [row.tell(Night(sheet, roll)) for row in rows if row.tell]
