"""The carousing table, which says where the money went (M28, M53).

Each row has a function that rolls its details. A story follows its character's name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from rules.catalogue import Catalogue, Entry, RollTable
from rules.dice import Roller, choose
from rules.machinations.character.sheet import Sheet
from rules.machinations.content.stats import Save
from rules.money import coins, show
from rules.wording import counted


@dataclass(frozen=True)
class Outcome:
    """One result of a night out, with whatever it costs or brings."""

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
    enemy: str = ""
    """Who now has it in for the character, such as "crime lord"."""

    @property
    def needs_the_gm(self) -> bool:
        """Whether it changes the character, so that the GM has to accept it first."""
        return self != Outcome(self.story, self.hook, venture=self.venture, enemy=self.enemy)


class Carouser(NamedTuple):
    """The character who is carousing, and the dice."""

    sheet: Sheet
    roll: Roller

    def choose(self, *options: str) -> str:
        """Return one of the options at random."""
        return choose(options, self.roll)

    def roll_save(self, save: Save) -> bool:
        """Roll one of the character's saves, and return whether it passed."""
        return self.sheet.roll_save(save, self.roll)


LOSSES = {
    "clothes": "every stitch of clothing",
    "weapon": "the most obvious weapon",
    "keepsake": "a treasured possession",
    "dearest": "whatever looked most expensive",
}
BIGWIGS = ("crime lord", "gang boss", "minister", "police chief", "noble", "bruiser")


def _treasure(carouser: Carouser) -> Outcome:
    """Roll a prize that the character comes away with."""
    prize = carouser.choose(
        "a map to some treasure or other",
        "the deeds to a wreck of a space station",
        "the deeds to an asteroid",
        "the deeds to the roughest bar in port",
    )
    return Outcome(f"somehow came away with {prize}.", gains=prize.capitalize())


def _battle(carouser: Carouser) -> Outcome:
    """Roll a brawl or a gunfight, which costs hit points if a save fails."""
    is_brawl = carouser.roll(10) <= 8
    what, save, die = (
        ("a brawl", Save.TOUGHNESS, 2) if is_brawl else ("a gunfight", Save.REFLEXES, 6)
    )
    if carouser.roll_save(save):
        return Outcome(f"walked out of {what} without a scratch.")
    lost = carouser.roll(die)
    return Outcome(f"came second in {what}, and starts {lost} HP down.", hit_points=lost)


def _captured(carouser: Carouser) -> Outcome:
    """Roll where the character wakes up as a prisoner."""
    where = carouser.choose(
        "an admirer's scented palace",
        "a slaver's cage",
        "a pirate ship's brig",
        "a collector's menagerie",
        "the town jail",
        "a dungeon in somebody's house",
    )
    return Outcome(f"came to behind a locked door, in {where}.", f"Held in {where}.")


def _intoxicated(carouser: Carouser) -> Outcome:
    """Roll Toughness against a hangover."""
    if carouser.roll_save(Save.TOUGHNESS):
        return Outcome("tried everything behind the bar, and feels unfairly well.")
    return Outcome(
        "tried everything behind the bar, and will pay for it all session.", hangover=True
    )


def _boast(carouser: Carouser) -> Outcome:
    """Roll a feat that the character swears to do."""
    feat = carouser.choose(
        "rid these lanes of pirates",
        "sweep a haunted hulk clean",
        "lift the city's most famous exhibit",
        "topple the local crime lord",
    )
    return Outcome(f"stood on a table and swore to {feat}.", f"Swore in public to {feat}.")


def _vandalism(carouser: Carouser) -> Outcome:
    """Roll some damage to the town, and the fine for it."""
    crimes = [
        ("improving a monument", 2, 10, 20),
        ("a street's worth of broken glass", 1, 6, 20),
        ("a fire that got away", 1, 10, 100),
        ("signing the town hall", 1, 10, 10),
    ]
    crime, dice, sides, each = choose(crimes, carouser.roll)
    fine = coins(each * sum(carouser.roll(sides) for _ in range(dice)))
    return Outcome(f"was fined {show(fine)} gp for {crime}.", f"A fine for {crime}.", debt=fine)


def _duel(carouser: Carouser) -> Outcome:
    """Roll the level of someone whom the character has challenged to a duel."""
    side = carouser.choose("lower", "lower", "", "", "higher", "higher")
    gap = carouser.roll(4) if side else 0
    who = f"someone {counted(gap, 'level')} {side}" if side else "someone of equal level"
    return Outcome(
        f"demanded a duel with {who}, who accepted.", f"Owes a duel to {who}.", enemy="duellist"
    )


def _possession(carouser: Carouser) -> Outcome:
    """Roll a thing that turns up in the character's pocket."""
    thing = carouser.choose(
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


def _charity(carouser: Carouser) -> Outcome:
    """Roll the cause that the money was given to."""
    cause = carouser.choose(
        "a swindler with sad eyes", "a space whale sanctuary", "a stranger in need", "the needy"
    )
    return Outcome(f"had a fit of decency and gave it all to {cause}.")


def _embarrassment(carouser: Carouser) -> Outcome:
    """Roll a public mishap, and Charm to carry it off."""
    slips = ("made a remarkable noise", "had an accident", "keeled over mid-sentence")
    slip = (*slips, "burst a vital seam", "saw dinner again")[(carouser.roll(10) - 1) // 2]
    if carouser.roll_save(Save.CHARM):
        return Outcome(f"{slip} in company, and carried it off.")
    return Outcome(f"{slip} in company, and is now a local joke.", "Is the joke of the port.")


def _company(carouser: Carouser) -> Outcome:
    """Roll whom or what the character wakes beside."""
    face = carouser.roll(12)
    if face <= 4:
        who = ("a dead stranger", "part of an animal", "a whole live animal", "a crewmate")[
            face - 1
        ]
        return Outcome(f"woke beside {who}.", "Woke beside a dead stranger." if face == 1 else "")
    best = max(Save.CHARM, Save.LOOKS, key=lambda save: carouser.sheet.saves[save].value)
    looks = (
        "dazzling"
        if carouser.roll_save(best)
        else carouser.choose(*["plain"] * 3, *["alarming"] * 2, "ghastly")
    )
    if face == 11:
        said = f"woke beside someone {looks} with a marriage certificate."
        return Outcome(said, "Is apparently married.")
    if face == 12:
        whose = carouser.choose(*BIGWIGS)
        said = f"woke beside someone {looks} who is very dear to the local {whose}."
        return Outcome(said, f"Has an enemy in the local {whose}.", enemy=whose)
    return Outcome(f"woke beside someone {looks}.")


def _befuddlement(carouser: Carouser) -> Outcome:
    """Roll the state or place in which the character wakes."""
    how = carouser.choose(
        "entirely hairless",
        "as an exhibit at the zoo",
        "among the cargo of a strange ship",
        *["nose down in a drain"] * 6,
        "on the wrong planet",
        "on a roof",
        "a bright new colour",
    )
    return Outcome(f"greeted the morning {how}.")


def _theft(carouser: Carouser) -> Outcome:
    """Roll what is stolen from the character."""
    loss = carouser.choose(*LOSSES)
    return Outcome(f"was robbed of {LOSSES[loss]}.", loses=loss)


def _tattoo(carouser: Carouser) -> Outcome:
    """Roll how good the character's new tattoo is."""
    art = carouser.choose(
        "that moves and glows",
        *["to be proud of"] * 2,
        *["with one small slip"] * 2,
        "that is spelt wrong",
    )
    return Outcome(f"has a new tattoo {art}.")


def _gambling(carouser: Carouser) -> Outcome:
    """Roll a bet, and any winnings."""
    sport = carouser.choose(
        *("arm wrestling", "cards", "an eating match", "fighting beasts", "racing beasts"),
        *("the speedway", "hyper-wrestling", "the arena"),
    )
    if (luck := carouser.roll(6)) <= 3:
        return Outcome(f"put it all on {sport}, and lost.")
    won = coins(carouser.roll(6) * 100 if luck == 6 else carouser.roll(10) * 10)
    return Outcome(
        f"put it all on {sport}, and won it back with {show(won)} gp more.", winnings=won
    )


def _follower(carouser: Carouser) -> Outcome:
    """Roll who starts following the character about."""
    who = carouser.choose(
        "a grubby child", "a homeless beast", "a peculiar robot", "a one-person cult"
    )
    return Outcome(f"has been adopted by {who}.", f"Is followed everywhere by {who}.")


def _poor_taste(carouser: Carouser) -> Outcome:
    """Roll something hideous that the character buys."""
    thing = carouser.choose(*["outfit"] * 3, *["jewel"] * 3, "weapon", *["ornament"] * 3)
    return Outcome(f"bought a hideous {thing}.", gains=f"A hideous {thing}")


def _insult(carouser: Carouser) -> Outcome:
    """Roll a local power whom the character makes an enemy of."""
    who = carouser.choose(*BIGWIGS)
    said = f"shared a frank opinion of the local {who} with the whole street."
    return Outcome(said, f"Has an enemy in the local {who}.", enemy=who)


def _venture(carouser: Carouser) -> Outcome:
    """Roll a trading venture. Its story hides whether it pays, which only the GM learns."""
    months = carouser.roll(6) + carouser.roll(6)
    pays = coins(carouser.roll(10) * 100) if carouser.roll(6) <= 3 else 0
    said = f"backed a trader who swears to be home in {months} months."
    return Outcome(said, f"Backed a trader, due home in {months} months.", venture=pays)


def _debts(carouser: Carouser) -> Outcome:
    """Roll a debt to a crime lord, which doubles every month."""
    owed = coins(carouser.roll(6) * 100)
    said = f"kept ordering, and now owes a crime lord {show(owed)} gp."
    return Outcome(said, "A crime lord's loan, which doubles every month.", debt=owed, doubles=True)


def _showing_off(carouser: Carouser) -> Outcome:
    """Roll a stunt, and the save that says how it goes."""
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
    stunt, save = choose(stunts, carouser.roll)
    end = "brought the house down" if carouser.roll_save(save) else "should not have"
    return Outcome(f"had a go at {stunt}, and {end}.")


@dataclass(frozen=True)
class Row(Entry):
    """A row of the table, with so many `faces` of its die. With no function, it is "roll twice"."""

    faces: int
    roll_outcome: Callable[[Carouser], Outcome] | None

    @property
    def facts(self) -> list[str]:
        return [counted(self.faces, "face")]


ROWS = Catalogue(
    "Carousing",
    Row("a-windfall", "A windfall", "A deed or a map, from who knows where.", 2, _treasure),
    Row("a-fight", "A fight", "A brawl or a shoot-out, which may leave a mark.", 6, _battle),
    Row("captured", "Captured", "The morning finds them under lock and key.", 2, _captured),
    Row(
        "far-too-much",
        "Far too much",
        "Toughness decides whether there is a hangover.",
        6,
        _intoxicated,
    ),
    Row("a-boast", "A boast", "A rash promise, in front of witnesses.", 4, _boast),
    Row("a-fine", "A fine", "Something got broken, and the port wants paying.", 4, _vandalism),
    Row("a-duel", "A duel", "Somebody expects them at dawn.", 2, _duel),
    Row(
        "something-in-a-pocket",
        "Something in a pocket",
        "An odd keepsake that was not there before.",
        2,
        _possession,
    ),
    Row("charity", "Charity", "It all went to a good cause.", 2, _charity),
    Row(
        "embarrassment",
        "Embarrassment",
        "A public mishap, which Charm may carry off.",
        6,
        _embarrassment,
    ),
    Row("company", "Company", "They did not wake up alone.", 8, _company),
    Row(
        "a-strange-awakening",
        "A strange awakening",
        "An odd place, or an odd state, to come round in.",
        4,
        _befuddlement,
    ),
    Row("robbed", "Robbed", "Something of theirs is missing.", 8, _theft),
    Row("a-tattoo", "A tattoo", "Permanent, and of uncertain quality.", 6, _tattoo),
    Row("a-bet", "A bet", "The tables may pay some of it back.", 8, _gambling),
    Row("a-follower", "A follower", "Someone has attached themselves.", 2, _follower),
    Row("bad-taste", "Bad taste", "An awful purchase, with no refund.", 6, _poor_taste),
    Row("an-insult", "An insult", "A local power is now an enemy.", 4, _insult),
    Row("a-venture", "A venture", "A stake in a trader, who may even return.", 2, _venture),
    Row("debts", "Debts", "A loan from the wrong person.", 4, _debts),
    Row("showing-off", "Showing off", "A stunt, and a save to see how it went.", 8, _showing_off),
    Row("roll-twice", "Roll twice", "Two of the others, in one night.", 4, None),
)


def table_of(rows: Catalogue[Row]) -> RollTable[Row]:
    """Return the table of these rows. Its die has as many faces as they do: 100 in the book."""
    ends = list(accumulate(row.faces for row in rows))
    spans = (((end - row.faces + 1, end), row) for end, row in zip(ends, rows, strict=True))
    return RollTable(rows.title, ends[-1], *spans)


def carouse(sheet: Sheet, roll: Roller, offered: Catalogue[Row] = ROWS) -> list[Outcome]:
    """Roll a night out for this character: one outcome, or two different ones."""
    table = table_of(offered)
    rows = [table.roll(roll)]
    if not rows[0].roll_outcome:
        rows = []
        while len(rows) < min(2, len(offered) - 1):
            row = table.roll(roll)
            if row.roll_outcome and row not in rows:
                rows.append(row)
    return [row.roll_outcome(Carouser(sheet, roll)) for row in rows if row.roll_outcome]
