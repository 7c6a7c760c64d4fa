"""The fights of a session and who got away, for its recap."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from campaign.combat.models import Fight, Phase
from campaign.combat.selectors.scenes import scene_of
from campaign.crews.models import Member, Role
from campaign.sessions.models import Session
from campaign.sessions.selectors.story import escaped, link
from rules.fights.state import Combatant
from rules.wording import listed, with_count

NUMBERED = re.compile(r" \d+$")
ENDINGS = {"fled": "got away", "surrendered": "surrendered", "": "remained standing"}
"""How a recap tells of an enemy who did not fall, by their fate."""


def fights(session: Session) -> Iterator[str]:
    """Yield a paragraph on each fight, as players saw it."""
    player = Member(campaign=session.campaign, role=Role.PLAYER)
    for fight in session.fights.exclude(phase=Phase.PREPARED).reverse():
        yield " ".join(_sentences(fight, player))


def _sentences(fight: Fight, player: Member) -> Iterator[str]:
    """Yield what a recap says of a fight, as a player may read it."""
    scene = scene_of(fight, player)
    foes = [each for each in scene.foes if not scene.is_hidden(each)]
    fates = {scene.fate(each) for each in foes}
    if not foes:
        yield f"There was a fight: {link(fight)}."
    elif fight.phase == Phase.RUNNING:
        yield f"In {link(fight)}, the crew was still fighting {_counted(foes)}."
    elif fates.isdisjoint(ENDINGS):
        yield f"In {link(fight)}, the crew beat {_counted(foes)}."
    elif len(fates) == 1:
        yield f"In {link(fight)}, the crew fought {_counted(foes)}, who {ENDINGS[fates.pop()]}."
    else:
        yield f"In {link(fight)}, the crew fought {_counted(foes)}."
        for fate, ending in ENDINGS.items():
            if these := [each for each in foes if scene.fate(each) == fate]:
                yield f"{_counted(these)} {ending}."


def _counted(foes: Sequence[Combatant]) -> str:
    """Return enemies' names, with those that differ only by a number counted together."""
    kinds = Counter(NUMBERED.sub("", each.name) for each in foes)
    names = Counter(
        kind if kinds[kind] > 1 else each.name
        for each in foes
        if (kind := NUMBERED.sub("", each.name))
    )
    return escaped(listed(with_count(name, count) for name, count in names.items()))
