import pytest

from tests.browser.person import PHONE

pytestmark = pytest.mark.slow

FACES = {0: "+ - 0 0", 2: "+1, +1, 0, 0", 4: "++++"}


def order(person, name, dice=None, **choices):
    """A move that has a page of its own."""
    person.follow(name)
    for label, option in choices.items():
        person.choose(label, option)
    person.press(name)
    if dice is not None:
        roll(person, dice)


def roll(person, dice):
    person.fill("They show", FACES[dice])
    person.press("Next")


def hand_over(first, second, to_second, on):
    first.press(f"Pass to {to_second}")
    second.press(on)


def test_two_players_fight_an_exchange_through_six_phases_and_board(gm, someone):
    link = gm.invite()
    ann = someone(PHONE).sign_up(link, "ann")
    bob = someone().sign_up(link, "bob")
    gm.tab("Home")
    gm.follow("Settings")
    gm.tick("Fleet battles")
    gm.press("Save")

    for person in (ann, bob):
        person.tab("Table")
        person.press("Use real dice")
    ann.follow("The fleet", "Build a ship", "Magpie")
    ann.choose("Hull", "4: Large (cruiser)")
    ann.sees("The column needs two skills at +4, and has 0.", within=".dock")
    ann.choose("First skill at +4", "Beams")
    ann.choose("Second skill at +4", "Repair Drones")
    ann.choose("First skill at +1", "Crew")
    ann.fill("Name", "Shrike")
    ann.press("Save")
    ann.sees("Range 0–2 · 4 Boosts")

    gm.follow("The fleet", "Build a ship", "Wren")
    gm.fill("Faction", "Smugglers")
    gm.press("Save")
    gm.follow("The fleet")
    gm.press("New battle")
    for ship, commander, zone in (("Shrike", 2, "A2"), ("Wren", 3, "B2")):
        gm.follow("Add a ship")
        gm.choose("Ship", ship)
        gm.page.get_by_label("Commanded by").select_option(index=commander)
        gm.choose("Zone", zone)
        gm.press("Add a ship")
    gm.press("Start the battle")
    for person in (ann, bob):
        person.tab("Home")
        person.follow("To the battle")

    # Neither of them reloads the page from here on, except by acting.
    bob.sees("Waiting for Shrike")
    order(ann, "Create an advantage", 4)
    bob.sees("One Step Ahead", "2 free for The crew")
    hand_over(ann, bob, "Wren", "On to Sensors: Shrike")

    assert "honest courier" not in ann.page.content()
    order(ann, "Scan", 0)
    ann.press("Accept the roll")
    bob.press("Accept the roll")
    order(ann, "Read the scan")
    ann.sees("Scanned: Tactics +1 · No Shields · “An honest courier, mostly”")
    hand_over(ann, bob, "Wren", "On to Movement: Wren")

    bob.follow("Move to A2")
    bob.press("Move")
    hand_over(bob, ann, "Shrike", "On to Weapons: Shrike")

    order(ann, "Fire Beams", 4)
    ann.press("Accept the roll")
    bob.follow("Invoke an aspect")
    bob.choose("For", "A reroll")
    bob.press("Invoke an aspect")
    roll(bob, 2)
    ann.sees("Succeeds with style, by 5 shifts")  # 4 and 4, against 1 and 2.
    bob.press("Accept the roll")
    ann.press("Accept the roll")
    bob.press("Take box 3 and Mild consequence")
    order(bob, "Name the consequence")
    ann.sees("Scorched Plating (Mild)")
    hand_over(ann, bob, "Wren", "On to Boarding: Shrike")

    order(ann, "Launch boarders", 4)  # An 8, which no defence of Wren's can reach.
    bob.press("Accept the roll")
    bob.sees("Marines on Wren")
    hand_over(ann, bob, "Wren", "On to Special: Shrike")

    order(ann, "Launch")
    hand_over(ann, bob, "Wren", "On to Strategy: Wren")
    ann.sees("Exchange 2", "Repair Drones out", "Waiting for Wren")

    order(gm, "Set the turn", Phase="Boarding")
    ann.press("Marines: attack the defenders")
    bob.sees("Shrike’s Marines attack the defenders")
    gm.press("Undo: Shrike: Marines: attack the defenders")
    ann.sees("Marines: withdraw", "The last step was undone.")
    gm.press("End the battle")
    gm.follow("The fleet", "Wren")
    order(gm, "Repair")
    gm.sees("It takes")
