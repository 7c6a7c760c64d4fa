"""Which features each game gives to builds and enemies."""

import pytest

from campaign.games.machinations import faces as machinations
from campaign.games.machinations import looks
from campaign.games.mother import faces as mother
from campaign.games.nameless import faces as nameless
from campaign.pictures.faces import Face, face_of
from campaign.pictures.parts import CREATURES, FEATURES, KINDS
from rules.machinations.catalogues import BOOK
from rules.machinations.content.races import RACES
from rules.machinations.content.witch_marks import WITCH_MARKS
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.enemies.designs import Design
from rules.machinations.enemies.variants import Variant
from rules.mother import bestiary
from rules.nameless.endowments import ENDOWMENTS


def keys(catalogue):
    return {each.key for each in catalogue}


def test_the_tables_name_only_real_things_and_known_features():
    assert {*looks.BODY_TRAITS, *looks.OTHER_TRAITS, *looks.ROBOT_TRAITS} <= keys(BOOK.traits)
    assert looks.WITCH_MARKS.keys() <= keys(WITCH_MARKS)
    assert looks.OUTFITS.keys() == keys(BOOK.classes)
    assert looks.ENEMIES.keys() == keys(ENEMIES)
    assert looks.RACES.keys() == {each.name.lower() for each in RACES}
    assert mother.ENEMY_LOOKS.keys() <= keys(bestiary.ENEMIES)
    assert {*nameless.BODIES, *nameless.TOUCHES} - keys(ENDOWMENTS) == {"liquid", "gas", "winged"}
    tables = [each for m in (looks, mother, nameless) for each in vars(m).items()]
    tables = [table for name, table in tables if name.isupper() and isinstance(table, dict)]
    words = {
        word
        for table in tables
        for each in table.values()
        if isinstance(each, str)
        for word in each.split()
    }
    assert words - FEATURES - KINDS.keys() == set()


def test_every_enemy_of_the_books_has_its_own_face_at_a_valid_address():
    faces = [face_of(each) for each in (*ENEMIES, *bestiary.ENEMIES)]
    assert len({*faces}) == len(faces)
    assert [Face.from_code(each.code) for each in faces] == faces


@pytest.mark.parametrize(
    ("build", "kind", "feature"),
    [
        ({"race": "Human"}, "human", "outfit-armour"),
        ({"race": "URLANTH  Male"}, "human", "skin-blue"),
        ({"traits": {"tentacles": 1}}, "alien", "mouth-tentacles"),
        ({"traits": {"brother-machine": 1}}, "robot", "outfit-armour"),
        ({"traits": {"flight": 1, "keen-sight": 1}}, "alien", "mouth-beak"),
        ({"race": "Catfolk"}, "alien", "hide-fur"),
        ({"witch_mark": "horned"}, "human", "crown-horns"),
        ({"race": "Hesk", "appearance": "Green skin."}, "human", "skin-green"),
    ],
)
def test_a_machinations_build_shows(build, kind, feature):
    face = machinations.character_face({"class": "killer", **build}, 1)
    assert face.kind == kind
    assert feature in face.features


def test_a_variant_keeps_its_bases_body_and_a_beast_is_no_person():
    variant = Variant(name="Rex", base="grun-hound", grade="goon", hit_dice=9)
    assert face_of(variant.stat_block(BOOK)).kind == "hound"
    assert face_of(Design(kind="beast", hit_dice=1).stat_block(BOOK)).kind in CREATURES
    assert face_of(Design(kind="goon", hit_dice=1).stat_block(BOOK)).kind == "human"


def test_only_a_nameless_characters_own_endowments_show():
    wings = {"key": "flight", "tier": "winged"}
    assert nameless.character_face({"advances": [[wings]]}, 1) == Face("alien", 1, ("back-wings",))
    assert nameless.character_face({"picks": [wings | {"on": "Polly"}]}, 1) == Face("human", 1)
