"""Four neighbours between sessions, with Development Points to spend."""

from campaign.archive.demos import play, recruit
from campaign.crews.models import Member
from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.games.nameless.services import growth, karma
from campaign.market.services import running_the_shop, ware_import
from campaign.market.services import trade as market
from campaign.players.models import Player
from campaign.sessions.services import planning as sessions
from rules.nameless.game import Nameless
from rules.nameless.samples import SAMPLES

WELCOME = "You are the GM of this demo, and you play Madame Fortescue. She has DP to spend."
WARES = """Name,Price,Shelf,Summary,Skill,Damage,Area,Effects
Cricket Bat,40,Weapons,Has never been near a ball.,Melee Weapons,+1,,
Zap Gun,250,Weapons,Set to “rude”.,Shoot,+2,,
Custard Grenade,120,Weapons,Nobody is laughing.,Thrown Weapons,,15/-2,
Inflatable Waistcoat,300,Clothes,Pull the cord before you land.,,,,"+3 Padding, -1 Charm"
False Moustache,15,Clothes,Fools most relatives.,,,,+1 Guile
"""


def load(user: Player) -> Member:
    """Create the demo campaign, and return the user's seat as its GM."""
    gm = start_campaign(name="The Tenants of Number Nine", game=Nameless.key, user=user)
    fortescue, gravel, dash, null = crew = [recruit(gm, *sample) for sample in SAMPLES]
    wares, _ = ware_import.read_csv(gm.campaign.rules, WARES)
    running_the_shop.save_homebrew(wares=wares, by=gm)
    for buyer, ware in ((gravel, wares[0]), (dash, wares[1]), (fortescue, wares[4])):
        market.buy(buyer=buyer, goods=ware.goods, by=gm)
    reward = {"kind": "loot", "name": "The lost-property office", "amount": "1200"}
    play(gm, crew, "The Laundrette That Ate Tuesday", reward, points=8)
    growth.develop(character=gravel, picks=[{"key": "power"}], by=gm)
    karma.award(character=fortescue, kind="yang", amount=6, reason="gave Tuesday back", by=gm)
    karma.award(character=dash, kind="yin", amount=3, reason="parked on a mime", by=gm)
    bonus = {"kind": "xp", "name": "The speech", "amount": 3, "characters": [null.pk]}
    play(gm, crew, "Geese of Unusual Ambition", bonus)
    growth.ask_for_picks(character=dash, picks=[{"key": "unlucky"}, {"key": "speedy"}], by=gm)
    sessions.plan(title="The Rent Is Due on Mars", attending=crew, by=gm)
    return gm
