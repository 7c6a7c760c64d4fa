"""What a fleet battle does in its own way. `combat.services.tracker` runs it."""

from campaign.combat.fight_or_battle import Variant
from campaign.combat.models import Phase, Step
from campaign.crews import news
from campaign.crews.models import Campaign, Member
from campaign.fleet.models import Battle
from campaign.fleet.selectors import scenes
from campaign.starships.models import Station
from rules.errors import Conflict
from rules.fleet.battle import play
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Ship, State
from rules.parsing import Json


class BattleVariant(Variant[Battle]):
    """A battle holds copies of its ships, whose rows follow every step."""

    CONTROLLER = "its crew"

    scene_of = staticmethod(scenes.scene_of)
    find_move = staticmethod(play.find_move)
    make_move = staticmethod(play.make_move)

    def is_enabled(self, campaign: Campaign) -> bool:
        return campaign.has_fleet

    def find_actor(self, scene: Scene, pk: int) -> Ship | None:
        return scene.get(pk)

    def move_count(self, scene: Scene) -> int:
        return scene.state.moves

    def move_count_for(self, scene: Scene, actor: Ship | None, key: str) -> int | None:
        """Return the count of moves, except for the GM's overrides, which never go stale."""
        is_override = any(move.key == key for move in play.gm_moves(scene, actor))
        return None if is_override else scene.state.moves

    def apply_changes(self, combat: Battle, scene: Scene, by: Member) -> Json:
        """Empty the stations of ships that change hands as it ends, and keep them for undoing."""
        emptied: list[Json] = []
        for ship in scene.state.ships:
            if scene.state.over and ship.prize_crew:
                stations = Station.objects.filter(fate_ship=ship.id)
                stations = stations.exclude(fate_ship__faction=ship.faction)
                emptied += map(
                    dict, stations.values("fate_ship_id", "character_id", "role", "rank")
                )
                stations.delete()
        return {"deleted_items": emptied}

    def take_back(self, combat: Battle, step: Step, by: Member) -> State:
        """Return the earlier state. Its count of moves goes up, so open pages go stale."""
        before = State.model_validate(step.before)
        now = State.model_validate(combat.state)
        if before.started:
            _require_ships_unchanged(by.campaign, before, now)
        _restore_stations(by.campaign, step.deleted_items)
        before.moves = now.moves + 1
        return before

    def before_saving(self, combat: Battle, state: State, by: Member) -> None:
        """Save the ships' rows, and send or withdraw the call to stations."""
        if state.started:
            _save_ships(combat, state)
        url = combat.get_absolute_url()
        if Phase.of(state) != Phase.RUNNING:  # The call to stations is no longer news.
            news.withdraw(by.campaign_id, url)
        elif combat.phase == Phase.PREPARED:
            news.tell_everyone(f"To your stations: {combat}.", url, by)

    def before_deleting(self, combat: Battle) -> None:
        """Refuse a running battle. Otherwise, delete its log and its steps."""
        if combat.phase == Phase.RUNNING:
            raise Conflict(f"{combat} is still running. End it first.")
        combat.lines.all().delete()
        combat.steps.all().delete()


def _require_ships_unchanged(campaign: Campaign, before: State, now: State) -> None:
    """Refuse an undo that would bring back a ship which has changed since it left the battle."""
    rows = campaign.starships.in_bulk([ship.id for ship in before.ships])
    ships_now = {ship.id: ship for ship in now.ships}
    for ship in before.ships:
        last_seen = ships_now.get(ship.id, ship)
        expected = (last_seen.faction, last_seen.design.as_json(), last_seen.condition.model_dump())
        row = rows.get(ship.id)
        if not row or (row.faction, row.design, row.condition) != expected:
            raise Conflict(f"That cannot be undone, because {ship} has changed since.")


def _restore_stations(campaign: Campaign, emptied: list[Json]) -> None:
    """Put characters back at these stations, except any who have since taken another."""
    for station in emptied:
        if character := campaign.characters.filter(pk=station["character_id"]).first():
            Station.objects.get_or_create(character=character, ship=None, defaults=station)


def _save_ships(battle: Battle, state: State) -> None:
    """Write each ship's damage and owner to its row."""
    running = scenes.battles_by_ship(battle.campaign)
    for ship in state.ships:
        other = running.get(ship.id, battle)
        if other != battle:
            raise Conflict(f"{ship} is still fighting in {other}.")
        row = battle.campaign.starships.filter(pk=ship.id)
        row.update(faction=ship.faction, condition=ship.condition.model_dump())
