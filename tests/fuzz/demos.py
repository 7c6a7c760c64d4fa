"""Demo campaigns for the fuzzer to reach into, and what makes sense in each."""

import json
from importlib import import_module
from io import BytesIO
from random import Random

from campaign.archive.character_file import export_character
from campaign.archive.services import newcomers
from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.crews.services import membership as crews
from campaign.games.machinations.services import downtime
from campaign.homebrew.services import publishing
from campaign.journal.services import notes
from campaign.maps import services as maps
from campaign.plot.services import rumours, votes
from campaign.screen.services import scenes, showings
from campaign.sessions.services import awards, evaporation
from campaign.sessions.services import planning as sessions
from campaign.starships.services import hold, voyages
from campaign.story.services import contacts, favours, jobs, layers, ties
from rules.machinations.downtime.actions import ACTIONS
from tests.campaign.fleet.routes import WREN
from tests.campaign.homebrew.inventing import invent
from tests.campaign.pictures import picture
from tests.campaign.plot.filling import a_consequence
from tests.table import BUILDS, PASSWORD, PISTOL, xp_each

STAGES = [
    *(("machinations", stage) for stage in ("shore-leave", "settled", "planned", "open")),
    *((game, "open") for game in ("nameless", "mother")),
]


class Demo:
    def __init__(self, game, stage, user, player):
        self.gm = gm = import_module(f"campaign.archive.demos.{game}").load(user)
        self.game = game
        self.campaign = campaign = gm.campaign
        session = campaign.sessions.under_way().first()
        award = None
        if game == "machinations":
            downtime.choose(character=campaign.characters.active()[0], action="lie-low", by=gm)
        if session and stage != "shore-leave":
            evaporation.close(session)
        if stage in ("planned", "open"):
            session = campaign.sessions.planned().get()
        if stage == "open":
            sessions.open_session(session=session, by=gm)
            award = awards.log_award(session=session, award=xp_each(1), by=gm)
        fight = tracker.prepare(kind=Fight, name="A Scuffle", by=gm)
        maps.use_picture(fight=fight, picture=BytesIO(picture((90, 60))), width=30, by=gm)
        tracker.make_move(combat=fight, move="start", by=gm)
        invitation = crews.invite(by=gm)
        sector = campaign.sectors.first()
        self.character, self.other, *_ = campaign.characters.order_by("id")
        items = campaign.items.exclude(holder=None).order_by("id")
        rows = {
            **{kind: getattr(campaign, kind).first() for kind in ("loans", "notes", "battles")},
            **{"campaigns": campaign, "characters": self.character, "sessions": session},
            **{"fights": fight, "invitations": invitation, "items": items.last(), "award": award},
            "members": crews.join(invitation=invitation, user=player),
            "imports": user.imports.create(key=invitation.code, state="done", campaign=campaign),
            "starships": campaign.starships.first(),
            "worlds": sector and sector.worlds.last(),
            **{"sectors": sector, "lots": campaign.cargo.first()},
        }
        job = jobs.add(title="An Errand", reward=100, by=gm)
        rows |= {"jobs": job, "layer": layers.add(job=job, text="It is a trap.", by=gm)}
        rows["comments"] = votes.comment(job=job, text="Why not?", by=gm)
        rows["rumours"] = rumours.add(text="It is hollow.", is_true=False, by=gm)
        rows["consequences"] = a_consequence(gm, "The tide")
        rows["clocks"] = campaign.clocks.first()
        rows["headlines"] = campaign.headlines.create(text="It is late.", after_session=1)
        rows["scenes"] = scenes.add(session=session, title="A Door", by=gm)
        rows["showings"] = showings.show(thing=notes.write(title="A Map", by=gm), by=gm)
        if ship := campaign.ships.first():
            party = hold.book_passengers(ship=ship, name="Nuns", by=gm)
            home = campaign.legs.first().world
            proposal = voyages.set_out(to=home, ship=ship, by=rows["members"]).voyage
            rows |= {"ships": ship, "party": party, "voyages": proposal}
        contact = contacts.add(name="A Stranger", by=gm)
        rows |= {"contacts": contact, "favours": favours.add(contact=contact, text="A lift", by=gm)}
        rows["ties"] = ties.add(source=contact, target=self.character, label="knows", by=gm)
        rows["downtimes"] = campaign.downtimes.first()
        rows["homebrew"] = omens = invent(self, "table", "Omens", rows="A comet\nAn eclipse")
        rows["packs"] = publishing.publish(name="Portents", entries=[omens.key], by=gm)
        file = json.dumps(export_character(character=self.character, by=gm)).encode()
        rows["newcomers"] = newcomers.send(file=file, by=rows["members"])
        self.ids = {noun: row.pk for noun, row in rows.items() if row}
        self.ids |= {"code": invitation.code, "system": game, "who": 1}
        chart = campaign.pictures.create(name=f"{'a' * 32}.webp", webp=b"", uploader=gm)
        self.ids |= {"stem": chart.name.removesuffix(".webp")}
        self.ids |= {"table": "rulings", "chapter": "stunts"}
        if gm.rules.hideable:
            self.ids["hideable"] = min(gm.rules.hideable)
        self.goods = PISTOL if game == "machinations" else items.first().goods

    def grafted(self, body, path, api, random: Random):
        """The generated body, with most of what only this campaign could supply put right."""
        ace = self.character
        sound = {
            **dict.fromkeys(("giver", "payer", "character"), ace.pk),
            **dict.fromkeys(("amount", "money", "value"), "1"),
            **{"to": self.other.pk, "attending": [ace.pk], "player": self.gm.pk, "quantity": 1},
            **{"session": self.ids["sessions"], "pool": min(ace.sheet.pools, default="")},
            **{"build": BUILDS[self.game], "goods": self.goods, "design": WREN.as_json()},
            **{"expression": "2d6", "deposit": None, "password": PASSWORD},
        }
        mended = {key: sound[key] for key in body if key in sound and random.random() < 0.8}
        match path.split("/")[-2]:
            case "purchases" | "quotes" | "upgrade":
                mended |= self.goods
            case "end" | "correct" | "preview" if self.game == "machinations":
                mended |= {"hours": 1}
            case "awards" if "sessions" in path:
                mended |= xp_each(1)
            case "cargo":
                mended |= {"tons": 1, "destination": None, "owner": None}
            case "voyages" if "worlds" in self.ids:
                mended |= {"to": self.ids["worlds"]}
            case "deck-plan" if "ships" in self.ids:
                mended |= {"ship": self.ids["ships"]}
            case "contacts":
                mended |= {"kind": "person", "world": None, "faction": None, "stat_block": {}}
            case "favours":
                mended |= {"contact": self.ids["contacts"]}
            case "ties":
                mended |= {"source": f"character/{ace.pk}", "target": f"job/{self.ids['jobs']}"}
            case "downtime":
                mended |= {"action": random.choice(ACTIONS.choices)[0]}
            case "tokens":
                mended |= {"username": "gm"}
            case "between-fights" if self.game == "machinations":
                mended |= {"move": "crew-save", "answers": {}}
            case "moves":
                mended |= _a_move(api, path.removesuffix("moves/"), [*body.values()], random)
        return body | mended


def _a_move(api, subject, values, random):
    """One that is on offer, with one of its questions given a generated value."""
    shown = api.get(subject).json()
    offered = [({}, move) for move in shown["moves"]]
    if "fights" in subject:
        theirs = api.get(f"{subject}combatants/1/").json()["moves"]
        offered += [({"combatant": 1}, move) for move in theirs]
    who, move = random.choice(offered)
    asks = random.sample(move["asks"], min(1, len(move["asks"]), len(values)))
    answers = {ask["name"]: random.choice(values) for ask in asks}
    nobody = {"ship": None} if "battles" in subject else {"combatant": None}
    return nobody | who | {"move": move["key"], "answers": answers}
