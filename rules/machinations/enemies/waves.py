"""The three fights of the sample adventure, The Siege of the Proxima Bar."""

from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.enemies.stat_block import Squad


@dataclass(frozen=True)
class Wave(Entry):
    clones_each: int
    """For each character in the crew."""
    least_clones: int
    leader: str = ""

    def squads(self, crew_size: int) -> list[Squad]:
        """Return the enemies to set against a crew of this size."""
        leaders = [Squad(ENEMIES[self.leader].block)] if self.leader else []
        clones = max(self.least_clones, self.clones_each * crew_size)
        return [*leaders, Squad(ENEMIES["clone-mercenary"].block, clones)]


WAVES = Catalogue(
    "The Siege of the Proxima Bar",
    Wave(
        "wave-one",
        "Wave One",
        "Clones rush the bar, and the crew's contact dies before naming the job. They shoot at "
        "everybody, Captain Kanan's table most of all. A lull follows, but the corridor is "
        "covered.",
        clones_each=2,
        least_clones=4,
    ),
    Wave(
        "wave-two",
        "Wave Two",
        "Darmok comes to parley: give up Kanan's party and their case, and walk away. He is "
        "lying. Refuse him or stall, and he opens with a free shot from his false hand.",
        clones_each=0,
        least_clones=2,
        leader="darmok-feldcarp",
    ),
    Wave(
        "wave-three",
        "Wave Three",
        "The lights go out, and a few minutes later Galton charges in with every clone he has "
        "left. Beat them and the siege is over.",
        clones_each=3,
        least_clones=6,
        leader="galton-boudrey",
    ),
)
