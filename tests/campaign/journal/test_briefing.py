import re
from dataclasses import asdict, replace

from campaign.characters.services import health
from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.galaxy.services import travelling
from campaign.games.machinations.services import enemies, retainers
from campaign.journal.services.notes import write
from campaign.market.services import loans, pawn
from campaign.sessions.services import planning as sessions
from campaign.story.services import contacts, standing
from rules.machinations.sessions.carousing import ROWS, Carouser, table_of
from tests.campaign.journal.pages import read
from tests.table import FIGHTER, fresh, gp


def sections(table):
    found = re.findall(r"(?s)<h2>(.*?)</h2>(.*?)</section>", read(table.gm, table.url("briefing")))
    return {title: " ".join(re.sub(r"<[^>]*>", " ", text).split()) for title, text in found}


def hook(table, session, outcome):
    night = table.campaign.carousing_results.create(
        session=session,
        character=table.ace,
        lost=1,
        stored_outcome=asdict(outcome),
        verdict="accepted",
    )
    enemies.make_for(table.campaign.story_hooks.create(result=night, owed=outcome.debt))


def test_empty_sections_are_left_out(table):
    assert [*sections(table)] == [
        "Next session",
        "Hurt, or with choices waiting",
    ]  # Skill points are unspent.


def test_the_briefing_gathers_what_is_open(table, world):
    gm = table.gm
    ace = table.ace
    write(title="Notes for tonight", session=table.plan(), secret=True, by=gm)
    travelling.travel(world=world, by=gm)
    write(title="Find the cat", kind="job", gm_part="It is a bomb.", by=gm)
    write(title="Lose the dog", kind="job", done=True, by=gm)
    tracker.prepare(kind=Fight, name="Ambush", by=gm)
    pawn.pawn(item=table.buy(ace), by=table.ann)
    retainers.hire(employer=ace, key="pilot", name="Wash", by=table.ann)
    table.campaign.retainers.update(owed=gp(30))
    health.change_pools(character=ace, changes={"hit-points": -3}, by=gm)
    found = sections(table)
    assert found["Next session"].startswith("Run it on the screen A Heist Notes for tonight")
    assert found["Where the crew is"].endswith("The moon is an egg.")
    assert found["Open jobs"] == "Find the cat Only you know: It is a bomb."
    assert found["Prepared fights"] == "Ambush"
    assert "Ace pawned it for" in found["In pawn"]
    assert found["Unpaid retainers"] == "Wash Works for Ace. 30 gp"
    most = fresh(ace).gauges["hit-points"].maximum
    assert f"Ace · Hit Points {most - 3}/{most}" in found["Hurt, or with choices waiting"]


def test_contacts_are_listed_as_patrons_or_enemies(table):
    ada, bo, cy = (contacts.add(name=name, by=table.gm) for name in ("Ada", "Bo", "Cy"))
    ada.jobs.add(write(title="Move a crate", kind="job", by=table.gm).job)
    standing.move(contact=bo, steps=-1, by=table.gm)
    standing.move(contact=cy, steps=-2, by=table.gm)
    found = sections(table)
    assert found["Open jobs"] == "Move a crate Offered · For Ada"
    assert found["Enemies made"] == "Cy Hostile Bo Unfriendly"


def test_a_missed_instalment_is_in_arrears(table):
    loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann)
    session = table.close(table.play())
    found = sections(table)
    # Twice 2,000 gp, less a deposit of a tenth. One more tenth has fallen due.
    assert "200 gp in arrears Ace has 3,800 gp left to pay" in found["Loans"]
    assert found["Previously…"].startswith(session.recap.splitlines()[0])


def test_an_insult_or_a_duel_makes_an_enemy_and_a_fine_does_not(table):
    session = table.plan()
    night = Carouser(table.ace.sheet, lambda sides: 1)
    fine, duel, insult = (table_of(ROWS)[face].roll_outcome(night) for face in (21, 25, 79))
    for outcome in (fine, duel, insult):
        hook(table, session, outcome)
    found = sections(table)
    assert found["Enemies made"] == (
        "The crime lord whom Ace crossed Crime lord Hostile "
        "The duellist whom Ace crossed Duellist Hostile"
    )
    assert found["Hooks, fines and debts"] == f"Ace: {fine.hook} 40 gp The morning after"


def test_a_plan_is_whole_and_formatted_before_the_session_and_on_the_night(table):
    plan = "\n".join(f"{n}. The crew reaches checkpoint number {n}." for n in range(1, 10))
    session = table.plan()
    write(title="Plan", body=plan, gm_part=f"{plan} [[Ace]]", session=session, by=table.gm)
    write(title="Job", kind="job", body=plan, by=table.gm)

    def check():
        page = read(table.gm, table.url("briefing"))
        assert page.count("<li>The crew reaches checkpoint number 8.</li>") == 3
        assert f'number 9. <a href="{table.ace.get_absolute_url()}"' in page

    check()
    sessions.open_session(session=session, by=table.gm)
    check()
    assert sections(table)["In play"].startswith("Run it on the screen A Heist Plan")


def test_the_twelve_newest_hooks_and_enemies_are_listed_and_the_rest_counted(table):
    session = table.plan()
    fine = table_of(ROWS)[21].roll_outcome(Carouser(table.ace.sheet, lambda sides: 1))
    for n in range(10, 24):
        hook(table, session, replace(fine, hook=f"Fine {n}"))
        standing.move(contact=contacts.add(name=f"Foe {n}", by=table.gm), steps=-1, by=table.gm)
    found = sections(table)
    for title, rest in (("Hooks, fines and debts", "And 2 older"), ("Enemies made", "And 2 more")):
        assert [*map(int, re.findall(r"F\w+ (\d\d)", found[title]))] == [*range(23, 11, -1)]
        assert rest in found[title]
