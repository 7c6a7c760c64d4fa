"""Bringing enemies and companions into a fight."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from rules.fights import joining
from rules.fights.joining import new_enemy_asks
from rules.fights.moves import Choice, Move, Number, Option, Outlook, options_from
from rules.machinations.combat import followers
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.enemies.stat_block import Block
from rules.machinations.enemies.waves import WAVES, Wave
from rules.machinations.sessions.awards import GRADE_NAMES, GradeKey


def gm_moves(scene: BaseFight) -> Iterator[Move]:
    """Yield the GM's moves that add enemies or followers.

    The roster's library can hold the campaign's own `blocks` and `retainers`.
    """
    own: Mapping[str, Block] = scene.roster.library.get("blocks", {})
    blocks = [
        *(_enemy_option(key, block, "Your bestiary") for key, block in own.items()),
        *(_enemy_option(each.key, each.block, each.section) for each in ENEMIES),
    ]
    grade = Choice("grade", "Grade", options_from({"": "As it is"} | GRADE_NAMES))
    is_first = not any(each.hostile for each in scene)
    asks = [Choice("block", "Enemy", blocks), grade, *new_enemy_asks()]
    yield Move("add-enemies", "Add enemies", partial(_add_enemies, scene), asks, urgent=is_first)

    waves = [Option(each.key, each.name, each) for each in WAVES]
    crew = sum(1 for each in scene if each.character)
    size = Number("crew", "For a crew of", 1, 15, initial=min(15, max(1, crew)))
    yield Move(
        "add-wave",
        "Add a wave",
        partial(_add_wave, scene),
        [Choice("wave", WAVES.title, waves), size],
        outlook=lambda wave, crew: Outlook(notes=[wave.summary, _describe_wave(wave, crew)]),
    )

    yield followers.add_companions_move(scene)


def _enemy_option(key: str, block: Block, section: str) -> Option:
    """Return a stat block as an option in the list of enemies."""
    return Option(key, f"{block.name} ({block.hit_dice} HD, {block.xp:,} XP)", block, section)


def _add_enemies(scene: BaseFight, block: Block, grade: GradeKey | None = None, **how: Any) -> None:
    """Add enemies with this stat block, at another grade if one is chosen."""
    block = block.regraded(grade, scene.content) if grade else block
    joining.add_enemies(scene, {"block": block.as_json()}, block.name, **how)


def _add_wave(scene: BaseFight, wave: Wave, crew: int) -> None:
    """Add one of the sample adventure's waves, sized for the crew."""
    scene.tell_gm(f"{wave.name}. {wave.summary}")
    for squad in wave.squads(crew):
        _add_enemies(scene, squad.block, count=squad.count)


def _describe_wave(wave: Wave, crew: int) -> str:
    """Return the number and name of each kind of enemy in the wave."""
    return ", ".join(f"{each.count} × {each.block.name}" for each in wave.squads(crew))
