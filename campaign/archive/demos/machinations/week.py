"""The week that the demo opens in: clocks, rumours, a job board and the crew's plans in port."""

from campaign.archive.demos.machinations.story import Story
from campaign.characters.models import Character
from campaign.games.machinations.services import downtime
from campaign.plot.services import clocks, rumours, votes
from campaign.story.services import jobs
from rules.money import coins


def begin(story: Story, crew: list[Character]) -> None:
    """Fill the port, and choose for everyone but the first character, who is the visitor's."""
    gm = story.gm
    week = story.script["week"]
    _, brick, juno, oolong = crew
    for owner, clock in week["clocks"].items():
        clocks.add(note=story.cast[owner].note, **clock, by=gm)
    for rumour in week["rumours"]:
        rumours.add(world=story.worlds["port"], is_heard=True, **rumour, by=gm)
    for patron, offer in week["jobs"].items():
        job = jobs.add(
            title=offer["title"],
            body=offer["body"],
            reward=coins(offer["fee"]),
            patron=story.cast[patron],
            by=gm,
        )
        votes.comment(job=job, text=offer["comment"], by=gm)

    thesis = clocks.add(name="Get tenure back", segments=6, filled=2, character=oolong, by=gm)
    downtime.choose(character=oolong, action="project", target=thesis.pk, by=gm)
    downtime.choose(character=juno, action="ask-around", by=gm)
    downtime.choose(character=brick, action="gamble", by=gm)
