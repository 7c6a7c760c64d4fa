"""Small campaigns that, between them, have a row in every section."""

import json
from io import BytesIO

from campaign.archive.character_file import export_character
from campaign.archive.services import newcomers
from campaign.characters.services import biography, health, portraits
from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.combat.services.rolls import log_card
from campaign.dashboard.services.campaign_setup import configure
from campaign.encounters.services import charts, wildlife
from campaign.fleet.models import Battle
from campaign.fleet.services import ships as fleet
from campaign.galaxy.services import charting as galaxy
from campaign.galaxy.services import travelling
from campaign.games.machinations.models import Lifestyle
from campaign.games.machinations.services import bestiary, designs, races, sheet_actions
from campaign.games.nameless.services import growth, rolls
from campaign.homebrew.services import editions, publishing
from campaign.journal.services import notes as journal
from campaign.maps import services as maps
from campaign.market.models import Homebrew
from campaign.market.services import (
    funds,
    grants,
    loans,
    running_the_shop,
    standing_orders,
    upgrades,
)
from campaign.market.services import trade as market
from campaign.screen.services import scenes, showings
from campaign.sessions.services import awards, departures, replies, selling_treasure
from campaign.sessions.services import planning as sessions
from campaign.starships.services import hold, stations, voyages
from rules.fleet.ready_made_ships import STOCK
from rules.machinations.enemies.designs import Design
from rules.machinations.house_rules import NO_CAROUSING
from rules.nameless import check_planning
from rules.roll_card import RollCard
from tests.campaign.homebrew.inventing import invent
from tests.campaign.pictures import picture
from tests.campaign.plot import filling as plot
from tests.campaign.story import filling as story
from tests.table import FIGHTER, PISTOL, ROPE, Table, gp, loot, xp_each


def ware(table, name, price, **more):
    made = Homebrew(name=name, shelf="Oddments", price=price, **more)
    running_the_shop.save_homebrew(wares=[made], by=table.gm)
    return made


def start_a_fight(table, **enemy):
    fight = tracker.prepare(kind=Fight, name="Brawl", by=table.gm)
    tracker.make_move(combat=fight, move="add-enemies", answers=enemy, by=table.gm)
    tracker.make_move(combat=fight, move="start", by=table.gm)
    return fight


def machinations():
    """On its second shore leave, with a fight and a battle running.

    The crew's ship cost 2,400 gp, so 240 went down, and 240 more from the 1,200 of loot. The rest
    is 480 each, beside a stipend of 50, and Ace was granted 100. Each has 200 + 40 + 60 = 300 XP.
    """
    table = Table()
    gm = table.gm
    ace = table.ace
    bolt = table.bolt
    campaign = table.campaign
    configure(house_rules=[NO_CAROUSING.key], has_fleet=True, by=gm)
    biography.write(character=ace, biography="Łucja 🚀", notes="Owes Bolt.", version=0, by=gm)
    ace.earlier_notes.create(author=table.bob, text="Was mine once.")
    portraits.set_portrait(character=ace, picture=BytesIO(picture()), by=gm)
    sheet_actions.add_book_condition(character=bolt, key=None, by=gm)
    gun = ware(table, "Zap Gun", gp(50), like=PISTOL, modifiers=[("ranged_attack", 1)])
    table.buy(ace, gun.goods)
    table.buy(bolt, (dropped := ware(table, "Fad", gp(1))).goods)
    running_the_shop.drop_homebrew(ware=dropped, by=gm)
    running_the_shop.set_offer(listing=gun.listing, stock=3, by=gm)
    market.return_purchase(item=table.buy(ace), by=gm)
    upgrades.upgrade(item=table.buy(bolt), goods=PISTOL | {"options": {"vicious": 1}}, by=gm)
    funds.start(buyer=None, goods=ROPE, by=gm)
    funds.pledge(fund=(fund := campaign.funds.get()), payer=ace, amount=1, by=gm)
    funds.pledge(fund=fund, payer=bolt, amount=gp(100), by=gm)
    rope = funds.complete(fund=fund, by=gm)
    cara = table.recruit("Cara", table.ann)
    departures.record_departure(character=cara, status="dead", heir=bolt, epitaph="Oops", by=gm)
    table.close(first := table.play(xp_each(200)))

    sessions.undo_opening(session=(false_start := table.open()), by=gm)
    sessions.cancel(session=false_start, by=gm)
    table.grant(None, coins=240)
    craft = loans.buy_on_loan(buyer=None, goods=FIGHTER | {"weapons": [PISTOL]}, by=gm)
    stations.assign(ship=craft.ship, who=ace, role="gunner", by=gm)
    hold.stow(item=rope, ship=craft.ship, by=gm)
    hold.load_cargo(ship=craft.ship, name="Ore", kilograms=1_500, owner=ace, overrule=True, by=gm)
    hold.book_passengers(ship=craft.ship, name="Nuns", count=3, overrule=True, by=gm)
    second = table.open()
    idol = grants.grant_item(to=None, goods=gun.goods, treasure=True, reason="Found", by=gm)
    selling_treasure.fence(item=idol, amount=gp(200), by=gm)
    awards.log_find(session=second, to=ace, name="Key", by=gm)
    table.end(second, loot(1000), xp_each(40), loans_first=True)
    table.grant(ace, coins=100)
    replies.reply(session=table.plan(), answer="yes", by=table.ann)

    funds.start(buyer=ace, goods=gun.goods, by=table.ann)
    funds.pledge(fund=campaign.funds.get(), payer=ace, amount=gp(5), by=gm)
    standing_orders.place_purchase(owner=bolt, goods=gun.goods, by=table.bob)
    _holdings(table, first)
    _story(table)
    _homebrew(table)
    _fleet(table)
    fight = start_a_fight(table)
    tracker.make_move(combat=fight, move="launch", answers={"item": craft.pk}, by=gm)
    maps.use_picture(fight=fight, picture=BytesIO(picture((90, 60))), width=30, by=gm)
    tracker.make_move(combat=fight, move="cover-area", answers={"x": 28}, by=gm)
    return table


def _holdings(table, session):
    gm = table.gm
    ace = table.ace
    campaign = table.campaign
    races.save(name="Lumps", traits={"tough": 1}, by=gm)
    designs.save(goods=PISTOL | {"name": "Old Faithful"}, by=gm)
    bestiary.save(plan=Design(kind="goon", name="Bailiff", powers=["esp"]), by=gm)
    log_card(RollCard(title="Augury", verdict="It works", text="Augury.", prompt="Answer."), gm)
    campaign.retainers.create(hired_by=ace, key="pilot", name="Sprocket", wage=gp(10))
    campaign.businesses.create(founder=ace, level=1, name="Ace Hardware")
    Lifestyle.objects.create(character=ace)
    result = {"story": "drank.", "hook": "Owes.", "debt": 1}
    table.campaign.discounts.create(character=table.ace, amount=30, least_price=120)
    table.campaign.downtimes.create(
        session=session,
        character=table.ace,
        action_key="nurse",
        crewmate=table.bolt,
        grade="success",
        story="fed {target} soup.",
        verdict="waiting",
    )
    night = session.carousing_results.create(
        campaign=campaign, character=ace, lost=1, stored_outcome=result, verdict="accepted"
    )
    campaign.story_hooks.create(result=night, owed=1)
    paper = {"xp": 0, "money": 5, "gear": "Idol @ 300"}
    table.ann.drafts.create(name="Dot", build=table.bolt.build, paper=paper, submitted=True)


def _homebrew(table):
    gm = table.gm
    skill = invent(table, "skill", "Glaring")
    trait = invent(table, "trait", "Odd", effects="+2 Glaring")
    cursed = invent(table, "condition", "Cursed", effects="-2 Will", is_secret=True)
    invent(table, "power", "Hex", effects="2d6 damage", by=table.ann)
    editions.hide(catalogue="classes", hidden=["scholar"], shown=[], by=gm)
    odd = table.recruit("Oddity", traits={trait.key: 1})
    health.add_condition(character=odd, key=cursed.key, label="Cursed", by=gm)
    health.add_modifier(character=odd, target=f"skill:{skill.key}", amount=1, label="Shades", by=gm)
    publishing.publish(name="Oddities", entries=[trait.key], by=gm)
    newcomers.send(file=json.dumps(export_character(character=odd, by=gm)).encode(), by=table.ann)


def _story(table):
    gm = table.gm
    sector = galaxy.create_sector(
        name="The Reach", seed="wilds", is_sample=True, quadrant=True, by=gm
    )
    world = sector.worlds.first()
    sector.worlds.exclude(pk=world.pk).delete()
    world.name = "Kelax"
    world.types = ["plains"]
    world.save()
    travelling.travel(world=world, by=gm)
    galaxy.reveal(world=(port := galaxy.add_world(sector=sector, square="J10", by=gm)), by=gm)
    voyages.set_out(to=port, tickets=[voyages.Ticket(table.ace, "bunk", table.ace)], by=table.ann)
    voyages.set_rates(fuel=gp(2), by=gm)
    wildlife.set_theme(world=world, text="Six legs", by=gm)
    wildlife.meet(
        table=wildlife.table_for(world=world, terrain="hills", dice=1, by=gm), total=1, by=gm
    )
    charts.rewrite(key="random", entries={"11": "Geese"}, by=gm)
    story.fill(table, world)
    scenes.add(session=table.campaign.sessions.first(), title="Landing", body="[[Kelax]]", by=gm)
    showings.show(thing=world, by=gm)
    plot.fill(table, world)
    journal.write(title="Plot", body="[[The Duchess]] has a moon.", secret=True, by=gm)
    journal.write(
        title="Log", body="[[Ace]] took the [[Key]] to [[Kelax]].", gm_part="[[Plot]]", by=gm
    )


def _fleet(table):
    gm = table.gm
    fleet.set_tables(rows={"station": [3]}, by=gm)
    own = fleet.save(name="Wren", design=STOCK["wren"].design, by=gm)
    fleet.take_station(ship=own, character=table.ace, skill="beams", rank=2, by=gm)
    foe = fleet.save(name="Final Notice", faction="Bailiffs", design=STOCK["wren"].design, by=gm)
    battle = tracker.prepare(kind=Battle, name="The Bailiffs Call", by=gm)
    for answers in ({"vessel": own.pk, "commander": table.ann.pk}, {"vessel": foe.pk}):
        tracker.make_move(combat=battle, move="add-ship", answers=answers, by=gm)
    tracker.make_move(combat=battle, move="start", by=gm)


def nameless():
    table = Table("nameless")
    gm = table.gm
    ace = table.ace
    table.play({"kind": "xp", "amount": 3, "characters": [ace.pk]}, loot(10))
    planned = check_planning.plan_attempts(
        ace.sheet, ace.sheet.me, "power", check_planning.Circumstances()
    )
    rolls.roll_checks(character=ace, attempts=planned, by=gm)
    growth.ask_for_picks(character=ace, picks=[{"key": "unlucky"}], by=table.ann)
    advance = {"character": ace, "is_advance": True, "based_on": ace.current.number}
    table.ann.drafts.create(name="Ace", build={"picks": [{"key": "shoot"}]}, **advance)
    hat = ware(table, "Hat", gp(1))
    table.campaign.player_requests.create(
        character=ace, by=table.ann, label="A hat", goods=hat.goods
    )
    start_a_fight(table)
    return table


def mother():
    table = Table("mother")
    table.play({"kind": "xp", "amount": 200, "each": True})
    for kind, base in (("weapon", "shotgun"), ("weapon", "pistol"), ("equipment", "auto-turret")):
        table.buy(table.ace, {"kind": kind, "base": base})
    table.campaign.items.update(equipped=True)
    defeat = {"kind": "defeat", "enemy": "facehugger", "characters": [table.bolt.pk]}
    awards.log_award(session=table.open(), award=defeat, by=table.gm)
    start_a_fight(table, enemy="drone")
    return table


EVERY_GAME = [machinations, nameless, mother]
