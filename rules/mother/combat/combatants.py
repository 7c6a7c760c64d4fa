"""The state of each combatant. An enemy is given a sheet, so one set of rules serves everyone."""

from abc import ABC
from collections.abc import Iterator

from rules.catalogue import Catalogue, Entry
from rules.dice import roll_total
from rules.explained import Explained
from rules.fights.life_and_conditions import Life, ManualCount
from rules.fights.lineup import WAITING
from rules.fights.roster import Change
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.game import Modifier, Situation
from rules.goods import Held
from rules.maps.shapes import METRES_A_FOOT
from rules.mother import attack_rolls, rolls
from rules.mother.attack_rolls import AttackOption
from rules.mother.bestiary import ENEMIES, TURRETS, turret_block
from rules.mother.build import ABILITIES, ENDURANCE, Build
from rules.mother.catalogues import Content
from rules.mother.enemy import Enemy, Group
from rules.mother.game import Mother
from rules.mother.kit import CarriedItem
from rules.mother.sheet import LOSS, STABILITY, Sheet
from rules.mother.weapons_and_equipment import ACID, EXO_SUIT, PHYSICAL, Mode, Turret
from rules.mother.wounds import Struggle

ENEMIES_AND_TURRETS = {each.key: each for each in ENEMIES} | TURRETS
SPARE_MAGAZINES = 5
AT_ONCE = "at_once"
SUITED = "suited"
MIRED = "mired by "


class BaseFight(Scene, ABC):
    """A fight's answers about each combatant: its sheet, endurance, weapons and wear.

    An enemy's `stats` are its `enemy` key, its rolled `endurance`, and whether it is `suited`. A
    character's turret has those too, and keeps its damage and its rounds on its `item`.
    """

    CONDITIONS = Catalogue(
        "Conditions in a fight",
        WAITING,
        Entry("reeling", "Reeling", "One action fewer on its next turn, for each."),
        Entry("slowed", "Slowed", "Half speed on its next turn."),
        Entry("rooted", "Rooted", "Its first action cannot be a move."),
        Entry("netted", "Netted", "Can only struggle, and takes 2d2 after each turn."),
        Entry("speared", "Speared", "Two times in three, 1d2 as its turn starts, until it fails."),
        Entry("leading", "Leading", "Its own points count double, for so many rolls."),
        Entry("overbearing", "Overbearing", "The next ally to roll counts half."),
        Entry("rallying", "Rallying", "Allies' points count double, for so many rolls."),
        Entry("distracted", "Distracted", "Its own points count half, for so many rolls."),
        Entry("self-destructing", "Self-destructing", "3d12 across 60 ft, as its turn starts."),
    )
    WAYS_OUT = ("lost", "fled", "surrendered")
    USES_FEET = True
    LIFE_POOL = ENDURANCE, "Endurance"

    @property
    def content(self) -> Content:
        """The assets, liabilities and wares of the campaign that the fight is in."""
        assert isinstance(self.roster.game, Mother)
        return self.roster.game.content

    def enemy(self, who: Combatant) -> Enemy | None:
        """Return its stat block, or None for a character."""
        if who.character:
            return None
        ware = self.content.equipment.get(who.stats["enemy"])
        return turret_block(ware) if isinstance(ware, Turret) else ENEMIES[who.stats["enemy"]]

    def is_in_group(self, who: Combatant, *groups: Group) -> bool:
        """Return whether it is in one of these groups of the bestiary. Characters are Humans."""
        enemy = self.enemy(who)
        return (enemy.group if enemy else "Humans") in groups

    def turret(self, who: Combatant) -> CarriedItem | None:
        """Return the turret that this combatant is, or None if it is no turret."""
        is_turret = who.stats.get("enemy") in self.content.equipment
        return self.sheet(who).kit.things[0] if is_turret else None

    def sheet(self, who: Combatant) -> Sheet:
        """Return a character's sheet, or one made up from an enemy's stat block and wear."""
        if not (enemy := self.enemy(who)):
            sheet = self.roster.sheet(who.character or 0)
            assert isinstance(sheet, Sheet)
            return sheet
        kit = [*(("weapon", key) for key in enemy.weapons), ("equipment", enemy.worn)]
        kit += [("ammunition", key) for key in enemy.weapons]
        if who.stats.get(SUITED):
            kit.append(("equipment", EXO_SUIT))
        found = (_enemy_item(who, at, *each, self.content) for at, each in enumerate(kit, 1))
        items = [held for held in found if held]
        figures = {key: getattr(enemy, key) - 1 for key in ABILITIES} | {"speed": enemy.speed - 8}
        situation = Situation(
            items=[self.roster.items[who.item]] if who.item else items,
            modifiers=[Modifier(enemy.name, *each) for each in figures.items()],
        )
        return Sheet(Build(), situation, self.content, least=0)

    def life(self, who: Combatant) -> Life:
        """Return its endurance now and at most."""
        most = who.stats.get(ENDURANCE) or self.sheet(who).pools[ENDURANCE].maximum
        turret = self.turret(who)
        lost = turret.wear_count("damage") if turret else self.spent(who, ENDURANCE)
        return Life(max(0, most - lost), most)

    def set_life(self, who: Combatant, points: int) -> None:
        """Set its endurance. Anything above 0 clears its stability and loss."""
        if turret := self.turret(who):
            self.add_wear(
                who, turret, "damage", who.stats[ENDURANCE] - points - turret.wear_count("damage")
            )
            if who.item and points and not turret.held.equipped:
                self.roster.apply(Change("equipped", who.item))
            return
        super().set_life(who, points)
        if points > 0:
            for count in (STABILITY, LOSS):
                self.spend(who, count, -self.spent(who, count))

    def kill(self, who: Combatant) -> None:
        """Bring it to 0 endurance, with enough loss to be gone for good."""
        super().kill(who)
        self.spend(who, LOSS, self.sheet(who).struggle_limits[1] - self.spent(who, LOSS))

    def manual_counts(self, who: Combatant) -> Iterator[ManualCount]:
        """Yield each count that Mother can set by hand. A character's kit is set on its sheet."""
        if struggle := self.struggle(who):
            yield self.manual_count(who, STABILITY, "Stability", struggle.revives_at - 1)
            yield self.manual_count(who, LOSS, "Loss", struggle.lost_at)
        if who.character or who.item:
            return
        if not self.turret(who):
            most = who.stats[ENDURANCE]
            yield ManualCount(
                "Most endurance", most, 9999, lambda n: who.stats.update({ENDURANCE: max(1, n)})
            )
        for thing in self.sheet(who).kit.things:
            for gun, rounds in thing.capacities.items():
                name = thing.held.name if gun == thing.key else f"{thing.held.name} {gun}"
                yield self.manual_count(
                    who, f"{thing.held.id}/{gun}", f"{name} rounds fired", rounds
                )
            if thing.key == EXO_SUIT and thing.equipment:
                most = thing.equipment.endurance
                yield self.manual_count(who, f"{thing.held.id}/damage", "Exo-Suit damage", most)
            elif thing.equipment and thing.equipment.uses:
                yield self.manual_count(
                    who, f"{thing.held.id}/uses", "Armor uses spent", thing.equipment.uses
                )

    def struggle(self, who: Combatant) -> Struggle | None:
        """Return its stability and loss while it is at 0 endurance, and otherwise None."""
        if self.life(who).current:
            return None
        return Struggle(
            self.spent(who, STABILITY), self.spent(who, LOSS), *self.sheet(who).struggle_limits
        )

    def fate(self, who: Combatant) -> str:
        """Return how it left the fight, or "" while it is still in."""
        if who.out or not (struggle := self.struggle(who)):
            return who.out
        is_spared = who.character or not (self.state.notes.get(AT_ONCE, True) or self.turret(who))
        return "" if is_spared and not struggle.is_lost else "lost"

    def can_act(self, who: Combatant) -> bool:
        """Return whether it is in the fight and not destabilized."""
        return not (self.fate(who) or self.struggle(who))

    def allies(self, who: Combatant) -> list[Combatant]:
        """Return the others on its side who are still in the fight, turrets apart."""
        return [
            c
            for c in self.standing
            if c.hostile == who.hostile and c is not who and not self.turret(c)
        ]

    def area(self, who: Combatant) -> int:
        """Return its width in feet."""
        if self.sheet(who).kit.exo_suit:
            return 8
        enemy = self.enemy(who)
        return enemy.area if enemy else 4

    def width_of(self, who: Combatant) -> float:
        """Return its width in metres."""
        return self.area(who) * METRES_A_FOOT

    def speed(self, who: Combatant) -> int:
        """Return its feet a move, after Mudbugs' bites and shock grenades."""
        bites = sum(who.marked(f"{MIRED}{each.id}") for each in self if not self.fate(each))
        speed = max(0, self.sheet(who).totals["speed"].value - 2 * bites)
        return min(speed, max(2, speed // 4 * 2)) if who.has("slowed") else speed

    def attack_options(self, who: Combatant) -> Iterator[AttackOption]:
        """Yield what it can attack with: its weapons, and then its body."""
        *weapons, hands = attack_rolls.attack_options(self.sheet(who))
        yield from weapons
        if not (enemy := self.enemy(who)):
            yield hands
        elif enemy.damage:
            for kind in reversed(enemy.damage_type.split(" or ")):
                name = "its body" if kind == PHYSICAL else f"its {kind} attack"
                yield AttackOption(kind, name, Mode("", enemy.damage, enemy.reach), bodily=kind)
            if enemy.key == "spitter":
                yield AttackOption(ACID, "its spit", Mode("", "1d4", 30), bodily=ACID)

    def ability_points(self, who: Combatant, ability: str, times: int = 1) -> Explained:
        """Return what it adds to a roll of this ability, with Leader and Camaraderie counted."""
        sway = [key for _, key in self._leadership_effects(who)]
        times *= 2 ** sum(key in ("leading", "rallying") for key in sway)
        halvings = sum(key in ("distracted", "overbearing") for key in sway)
        return rolls.ability_points(self.sheet(who), ability, times=times, halvings=halvings)

    def count_roll(self, who: Combatant) -> None:
        """Count one roll against each use of Leader or Camaraderie that affected it."""
        for source, key in self._leadership_effects(who):
            self.add_condition(source, key, -1)

    def _leadership_effects(self, who: Combatant) -> list[tuple[Combatant, str]]:
        """Return each Leader or Camaraderie condition that affects its rolls, and who has it."""
        found = [(who, key) for key in ("leading", "distracted") if who.has(key)]
        for key in ("rallying", "overbearing"):
            found += [(ally, key) for ally in self.allies(who) if ally.has(key)][:1]
        return found

    def add_wear(self, who: Combatant, thing: CarriedItem, key: str, amount: int) -> None:
        """Add uses, damage or fired rounds to an object.

        One that breaks is switched off, or is gone.
        """
        is_kept = who.character or who.item
        if is_kept:
            self.roster.apply(Change("wear", thing.held.id, key, amount))
        else:
            who.mark(f"{thing.held.id}/{key}", amount)
        if self.sheet(who).kit[thing.held.id].is_broken and not thing.is_broken:
            is_gone = thing.key == rolls.BOOST
            what = who if self.turret(who) else f"{who}’s {thing.held.name}"
            self.say_openly(who, f"{what} has {'worn off' if is_gone else 'broken'}.")
            if is_gone:
                self.use_up(who, thing)
            elif is_kept and thing.held.equipped:
                self.roster.apply(Change("equipped", thing.held.id, amount=-1))

    def use_up(self, who: Combatant, thing: CarriedItem) -> None:
        """Remove one of this object from what it carries."""
        if who.character:
            self.roster.apply(Change("quantity", thing.held.id, amount=-1))
        else:
            who.mark(f"{thing.held.id}/gone")

    def roll_dice(self, who: Combatant, dice: str, purpose: str) -> Explained:
        """Roll dice such as "1d6" for it, and return the labelled total."""
        return Explained.of((f"{dice}:", roll_total(dice, self.dice(who, purpose))))


def _enemy_item(who: Combatant, at: int, kind: str, key: str, content: Content) -> Held | None:
    """Return one item of an enemy's kit, with the wear in its marks, or None if none is left."""
    prefix = f"{at}/"
    wear = {k.removeprefix(prefix): n for k, n in who.marks.items() if k.startswith(prefix)}
    quantity = (SPARE_MAGAZINES if kind == "ammunition" else 1) - wear.pop("gone", 0)
    goods = {"kind": kind, "base": key}
    if not (key and quantity) or key not in content.shelves[kind]:
        return None
    return Held(content.shelves[kind][key].name, goods, True, quantity, wear, at)
