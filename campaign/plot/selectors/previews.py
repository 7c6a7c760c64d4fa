"""What accepting a consequence would make, to tell the GM beforehand."""

from collections.abc import Iterator

from campaign.plot.models import Consequence
from campaign.story.models import JobState
from rules.wording import mid_sentence


def fee_for(consequence: Consequence, usual_fee: int) -> int:
    """Return what its job pays: the usual fee or, from a friend, half as much again."""
    return usual_fee * 3 // 2 if consequence.thread.arc.is_good else usual_fee


def makes(consequence: Consequence, usual_fee: int) -> Iterator[str]:
    """Yield a sentence for each thing besides the news, saying who will see it."""
    thread = consequence.thread
    seen = "It is secret." if thread.is_hushed else "Players see it."
    names = thread.current_names
    person, contact = (mid_sentence(names.get(blank, "")) for blank in ("person", "contact"))
    if consequence.needs_a_person:
        role = thread.rolled_person.role.lower()
        yield f"A page for {person}, {role}. {seen} Only you see its stat block."
    elif thread.living_person and not (thread.living_person.stat_block or consequence.is_last_word):
        yield f"A stat block for {person}, which only you see."
    match consequence.plan.makes:
        case "job":
            fee = consequence.campaign.money(fee_for(consequence, usual_fee))
            yield f"The job “{consequence}”, for {fee}. Its text is what you read aloud. {seen}"
        case "fight":
            yield f"A prepared fight with {person} and hired guns. Players see it when it starts."
        case "favour":
            yield f"A favour, owed to the crew by {contact}. {seen}"
    if consequence.is_last_word:
        if thread.job and thread.job.state == JobState.OFFERED:
            yield f"“{thread.job}” leaves the job board, and goes to the bin."
        is_cleared = any(stage.makes in ("job", "fight") for stage in thread.arc.stages)
        cleared = " Any job or fight of its own that nobody used is cleared away."
        yield f"The end of this thread.{cleared if is_cleared else ''}"
