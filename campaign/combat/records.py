"""Between a fight and the campaign's rows: reading a roster, and writing back what it changed."""

from collections.abc import Iterable

from django.core import serializers
from django.db.models import Q
from django.utils.functional import SimpleLazyObject

from campaign.characters.models import Character, Status
from campaign.combat import dice, hooks
from campaign.combat.models import Fight
from campaign.core.dice import app_dice
from campaign.crews.models import Member
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market.models import Item
from rules.fights.roster import Change, Person, Roster
from rules.fights.scene import Scene, Seat
from rules.fights.state import Combatant, State, plus
from rules.parsing import Json
from rules.registry import SCENES


def scene_of(fight: Fight, me: Member) -> Scene:
    campaign = me.campaign
    state = State.model_validate(fight.state)
    present = [each.character or each.master for each in state.combatants]
    rows = campaign.characters.filter(Q(status=Status.ACTIVE) | Q(pk__in=present))
    characters = {
        each.pk: each for each in rows.select_related("revision", "purse", "xp").with_sheets()
    }
    attending = campaign.sessions.in_play().values_list("attendances__character", flat=True)
    roster = Roster(
        campaign.rules,
        {pk: person(each, not attending or pk in attending) for pk, each in characters.items()},
        [each.held for each in campaign.items.filter(holder=None, pawned_for=0)],
        SimpleLazyObject(lambda: hooks.library_of(campaign)),  # type: ignore[arg-type]
        campaign.house_rules,
    )
    own = [pk for pk, each in characters.items() if each.player_id == me.pk]
    house = dice.house(me, f"fight {fight.pk}", fight.lines.all())
    scene = SCENES[campaign.game](state, roster, Seat(me.roll, me.is_gm, own, house, app_dice))
    for each in [*scene]:
        if each.item and each.item not in roster.items:
            scene.remove(each)
        elif each.character and not characters[each.character].is_active:
            each.out = characters[each.character].status
        elif each.character and _was_brought_back(scene, each):
            each.out = ""
    return scene


def _was_brought_back(scene: Scene, who: Combatant) -> bool:
    """Whether an active character is still out for a death or retirement since taken back.

    In a game with no pool of life, "dead" may instead be an old fight's killing blow, and stays.
    """
    if who.out == Status.DEAD:
        return scene.life(who) is not None
    return who.out in Status.values


def write(changes: Iterable[Change], buried: list[Json], fight: Fight, by: Member) -> None:
    """A stack that runs out goes into `buried`, and comes back from there. Needs the lock."""
    for change in changes:
        if change.kind in ("spent", "condition", "balance"):
            _change_character(by.campaign.characters.get(pk=change.row), change, fight, by)
        elif item := by.campaign.items.filter(pk=change.row).first():
            _change_item(item, change, buried)
        elif change.kind == "quantity":
            _dig_up(change.row, buried)


def person(character: Character, expected: bool) -> Person:
    balances = {key: account.balance for key, account in character.accounts.items()}
    situation = character.situation
    return Person(character.name, character.build, situation, character.spent, balances, expected)


def _change_character(character: Character, change: Change, fight: Fight, by: Member) -> None:
    kind, _, key, amount = change
    if kind == "spent":
        character.spent = plus(character.spent, key, amount)
        character.save(update_fields=["spent"])
    elif kind == "balance":
        reason = f"{'Spent' if amount < 0 else 'Taken back'} in {fight}"
        ledger.post(character.accounts[key], amount, kind=Kind.EXCHANGE, reason=reason, by=by)
    elif amount > 0:
        label = by.campaign.rules.catalogues["conditions"][key].name
        for _ in range(amount):
            character.conditions.create(key=key, label=label)
    else:
        for condition in character.conditions.filter(key=key).reverse()[:-amount]:
            condition.delete()


def _change_item(item: Item, change: Change, buried: list[Json]) -> None:
    kind, _, key, amount = change
    if kind == "quantity" and item.quantity + amount <= 0:
        buried += serializers.serialize("python", [item])
        item.delete()
        return
    if kind == "wear":
        item.wear = plus(item.wear, key, amount)
    else:
        setattr(item, kind, item.quantity + amount if kind == "quantity" else amount > 0)
    item.save()


def _dig_up(pk: int, buried: list[Json]) -> None:
    for row in serializers.deserialize("python", [each for each in buried if each["pk"] == pk]):
        row.save()
