"""A salvage crew after its first fight, with XP to spend."""

from campaign.archive.demos import play, recruit
from campaign.crews.models import Member
from campaign.dashboard.services.campaign_setup import configure, start_campaign
from campaign.games.mother.services import wounds
from campaign.market.services import trade as market
from campaign.players.models import Player
from campaign.sessions.services import planning as sessions
from rules.mother.build import ABILITIES
from rules.mother.game import Mother

WELCOME = "You are Mother in this demo, and you also play Okonkwo, who has XP to spend."
CREW = [
    (
        "Warrant Officer Okonkwo",
        "Read the contract, and came anyway.",
        (3, 1, 1),
        ["slow", "debt"],
        "critical-strike",
        "pulse-rifle",
        "ballistic-armor",
    ),
    (
        "Dr Halvorsen",
        "Would like a closer look.",
        (1, 3, 1),
        ["weak", "clumsy"],
        "triage",
        "pistol",
        "hacking-device",
    ),
    (
        "Tiny Marchetti",
        "Fixes things, some of which he broke.",
        (1, 1, 3),
        ["costly", "unlucky"],
        "mechanic",
        "flamethrower",
        "welding-torch",
    ),
]


def load(user: Player) -> Member:
    """Create the demo campaign, and return the user's seat as its GM."""
    gm = start_campaign(name="The Wreck of the Perpetua", game=Mother.key, user=user)
    configure(options={"starting_xp": 30}, by=gm)
    crew = []
    for name, biography, points, liabilities, asset, weapon, equipment in CREW:
        abilities = dict(zip(ABILITIES, points, strict=True))
        build = {"abilities": abilities, "liabilities": liabilities, "assets": [asset]}
        character = recruit(gm, name, biography, build)
        crew.append(character)
        for kind, base in (("weapon", weapon), ("ammunition", weapon), ("equipment", equipment)):
            market.buy(buyer=character, goods={"kind": kind, "base": base}, by=gm)
    play(
        gm,
        crew,
        "The Distress Call",
        {"kind": "defeat", "enemy": "facehugger", "count": 2},
        {"kind": "defeat", "enemy": "warrior"},
        {"kind": "xp", "name": "Sealing the nest", "amount": 5, "each": True},
    )
    wounds.hurt(character=crew[2], amount=2, kind="acid", by=gm)
    sessions.plan(title="Something in the Vents", attending=crew, by=gm)
    return gm
