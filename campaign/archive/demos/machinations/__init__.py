"""A campaign in the middle of its second shore leave, with its third session ready to run."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from campaign.archive.demos import play, recruit
from campaign.archive.demos.machinations import week
from campaign.archive.demos.machinations.story import Story
from campaign.characters.models import Character
from campaign.combat.services import tracker
from campaign.crews.models import Member
from campaign.dashboard.services.campaign_setup import configure, start_campaign
from campaign.fleet.models import Battle
from campaign.fleet.services import ships as fleet
from campaign.games.machinations.selectors.content import content_of
from campaign.games.machinations.services import retainers
from campaign.market.services import grants, loans, purses, standing_orders
from campaign.market.services import trade as market
from campaign.players.models import Player
from campaign.sessions.services import evaporation
from campaign.sessions.services import planning as sessions
from campaign.starships.models import Ship
from campaign.starships.services import hold, identity, stations
from rules.dice import KeptDice, roller
from rules.fleet.ready_made_ships import STOCK
from rules.game import Situation
from rules.machinations.character import random_characters
from rules.machinations.character.sheet import Sheet
from rules.machinations.game import Machinations
from rules.money import coins
from rules.parsing import Json

WELCOME = "You are the GM of this demo, and you play Vesper. Go shopping, and visit the port."
ENDING = {"hours": 4, "outcome": "win"}
PILOT = "Juno Sixpence"
CREW = [
    ("Vesper Quill", "psion", "Saw this trip end badly, and came anyway for the food."),
    ("Brick Halloran", "killer", "Has been thrown out of three armies and one book club."),
    (PILOT, "expert", "Can fly anything. Landing is quoted separately."),
    ("Dr Oolong", "scholar", "Tenured at a university that is now a crater. Unrelated, he says."),
]
BAD_PENNY = {
    "kind": "ship",
    "base": "frigate-transport",
    "name": "The Bad Penny",
    "options": {
        "warp-drive": 1,
        "cargo-storage": 1,
        "automatic-systems": 6,
        "medical-bay": 1,
        "shuttle-bay": 1,
        "shields-deflector": 1,
    },
    "weapons": [{"kind": "ranged-weapon", "base": "carbine-medium-calibre"}],
}


def load(user: Player) -> Member:
    """Create the demo campaign, and return the user's seat as its GM."""
    gm = start_campaign(name="The Crew of the Bad Penny", game=Machinations.key, user=user)
    source = Random(7)
    vesper, brick, juno, _ = crew = [_recruit(gm, *details, source) for details in CREW]
    story = Story(gm)

    first = play(
        gm,
        crew,
        "The Duchess's Missing Moon",
        {"kind": "kill", "name": "Moon rustlers", "hit_dice": 2, "count": 12},
        {"kind": "trap", "name": "Plasma mine", "disarm": -2, "effect": "d12"},
        events=story.find_the_moon,
        **ENDING,
    )
    market.buy(buyer=brick, goods={"kind": "armour", "base": "very-heavy"}, by=gm)
    market.buy(buyer=juno, goods={"kind": "gear", "base": "jet-pack", "quality": "flash"}, by=gm)
    market.buy(buyer=vesper, goods={"kind": "gear", "base": "antigravity-harness"}, by=gm)
    ship = _take_on_a_ship(gm, crew)
    evaporation.close(first)

    second = play(
        gm,
        crew,
        "Last Orders at the Event Horizon",
        {"kind": "kill", "name": "Bouncer-bots", "hit_dice": 5, "count": 6},
        {"kind": "kill", "name": "The landlady", "hit_dice": 8, "grade": "hard-bastard"},
        {"kind": "loot", "name": "The till", "amount": "9600"},
        {"kind": "xp", "name": "The karaoke distraction", "amount": 500, "each": True},
        events=story.wreck_the_bar,
        **ENDING,
    )
    purses.give(giver=juno, to=None, amount=60_000, note="for the next bail", by=gm)
    market.buy(buyer=None, goods={"kind": "gear", "base": "autodoc", "quality": "good"}, by=gm)
    market.buy(
        buyer=brick, goods={"kind": "ranged-weapon", "base": "heavy-weapon-high-calibre"}, by=gm
    )
    retainers.hire(employer=None, key="engineer", name="Sprocket", by=gm)
    loan = gm.campaign.loans.get()
    label = standing_orders.loan_label("instalment", loan)
    standing_orders.place(owner=juno, kind="instalment", label=label, loan=loan, by=gm)
    evaporation.set_deadline(session=second, deadline=timezone.now() + timedelta(days=3), by=gm)
    hold.load_cargo(ship=ship, name="Moon dust", kilograms=60_000_000, by=gm)
    story.prepare(sessions.plan(title="A Fistful of Palladium", attending=crew, by=gm), ship, crew)
    week.begin(story, crew)
    _raise_a_fleet(gm, juno)
    return gm


def _take_on_a_ship(gm: Member, crew: list[Character]) -> Ship:
    """Give the crew a second-hand ship with the last of its loan, and have each pay a share."""
    deed = grants.grant_item(to=None, goods=BAD_PENNY, reason="won at cards, debts and all", by=gm)
    terms = {"remaining": coins(8_800), "instalment": coins(440), "owed": coins(440)}
    loans.enter_paper_loan(item=deed, by=gm, **terms)
    ship = deed.ship
    for each, role in zip(crew, ("sensors", "gunner", "pilot", "medic"), strict=True):
        loans.pay(loan=gm.campaign.loans.get(), payer=each, amount=coins(110), by=gm)
        stations.assign(ship=ship, who=each, role=role, by=gm)
    quirks = "The airlock whistles in B flat.\nPulls to the left at warp."
    identity.edit(ship=ship, registry="TR-0451", motto="Always turns up", quirks=quirks, by=gm)
    return ship


def _raise_a_fleet(gm: Member, gunner: Character) -> None:
    """Switch the fleet on, and prepare a battle between two ships."""
    configure(has_fleet=True, by=gm)
    own = fleet.save(name="Borrowed Time", design=STOCK["halberd"].design, by=gm)
    fleet.take_station(ship=own, character=gunner, skill="beams", rank=4, by=gm)
    foe = fleet.save(name="Final Notice", faction="Bailiffs", design=STOCK["magpie"].design, by=gm)
    battle = tracker.prepare(kind=Battle, name="The Bailiffs Call", by=gm)
    fog = {"zone": "C2", "terrain": "nebula", "aspect": "Pink Fog"}
    tracker.make_move(combat=battle, move="zone", answers=fog, by=gm)
    for ship in (own, foe):
        tracker.make_move(combat=battle, move="add-ship", answers={"vessel": ship.pk}, by=gm)


def _recruit(gm: Member, name: str, class_key: str, biography: str, source: Random) -> Character:
    """Create a random character of this class, and buy it some kit."""
    rolls: Json = {}
    content = content_of(gm.campaign)
    build = random_characters.random_build(
        class_key, "heroic", Situation(), content, KeptDice(roller(source), rolls)
    )
    if name == PILOT:
        trained = build.model_copy(update={"skills": {"pilot-starship": 2}, "companions": {}})
        build = random_characters.random_skills(
            Sheet(trained, Situation(), content), roller(Random(1))
        )
    character = recruit(gm, name, biography, build.as_json(), rolls)
    for goods in random_characters.random_kit(Sheet(build, Situation(), content), roller(source)):
        market.buy(buyer=character, goods=goods, by=gm)
    return character
