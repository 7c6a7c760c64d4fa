"""The pictures themselves, and the addresses that describe them."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from campaign.galaxy.picture import RADII, SUN_COLOURS, TYPE_COLOURS, WorldPicture
from campaign.pictures.drawing import draw, parts_of
from campaign.pictures.faces import Face
from campaign.pictures.parts import FEATURES, KINDS, SLOTS
from campaign.pictures.words import KIND_WORDS, PHRASES, features_in, kind_in
from rules.machinations.worlds import planets, stars

EARTH = WorldPicture("medium", 1, 1, ("mixed",), ("yellow-star",), ())


def ground_of(face):
    return ElementTree.fromstring(draw(face))[1].get("fill")


def test_every_kind_is_a_small_well_formed_drawing_of_its_own():
    drawings = {draw(Face(kind, 7)) for kind in KINDS}
    assert len(drawings) == len(KINDS)
    for each in drawings:
        assert ElementTree.fromstring(each).tag == "{http://www.w3.org/2000/svg}svg"
        assert len(each) < 8_000
        assert '=""' not in each


@pytest.mark.parametrize("slot", SLOTS)
def test_every_part_of_a_slot_is_drawn_differently(slot):
    plain = "head-oval eyes-plain hair-bob mouth-smirk nose-none extra-none"
    features = [each for part in SLOTS[slot] if (each := f"{slot}-{part}") in FEATURES]
    drawings = {draw(Face.of("human", 3, each, plain)) for each in features}
    assert len(drawings) == len(features)
    assert all(ElementTree.fromstring(each) is not None for each in drawings)


def test_chance_and_words_use_only_known_parts():
    by_chance = {
        f"{slot}-{part}"
        for kind in KINDS.values()
        for slot, parts in kind.items()
        for part in parts.split()
    }
    assert by_chance | {*" ".join(PHRASES.values()).split()} <= FEATURES
    assert KIND_WORDS.keys() <= KINDS.keys()


def test_a_feature_is_never_crowded_out_and_leaves_the_skin_alone():
    for seed in range(30):
        plain = parts_of(Face("alien", seed))
        horned = parts_of(Face.of("alien", seed, "crown-horns eyes-stalks"))
        assert (horned["crown"], horned["eyes"]) == ("horns", "stalks")
        assert horned["skin"] == plain["skin"]


@pytest.mark.parametrize("kind", ["human", "hound"])
def test_copies_have_different_backgrounds(kind):
    for seed in range(5):
        assert len({ground_of(Face(kind, seed, copy=copy)) for copy in range(4)}) == 4


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("Has BLUE skin, three glowing red eyes", "eyes-three skin-blue"),
        ("one solid gold eye and a stiff green mohawk", "dye-green eyes-one hair-mohawk"),
        ("soft copper scales, no nose", "hide-scales nose-none skin-orange"),
        ("No beard. Thorny, and attentive to detail.", ""),
    ],
)
def test_a_description_gives_features(text, features):
    assert Face.of("alien", 0, *features_in(text)).features == tuple(features.split())


def test_the_last_telling_word_of_a_name_gives_its_kind():
    names = ["Lion-Worm", "Giant RATS", "Catherine"]
    assert [kind_in(name) for name in names] == ["worm", "rodent", None]


def test_every_size_type_and_star_of_the_rules_is_drawn_differently():
    assert RADII.keys() == {each.key for each in planets.SIZES}
    assert TYPE_COLOURS.keys() == {each.key for each in planets.TYPES}
    assert SUN_COLOURS.keys() == stars.COLOURS
    pictures = [
        *(replace(EARTH, size=size, moons=0) for size in RADII),
        *(replace(EARTH, types=(key,)) for key in TYPE_COLOURS),
        *(replace(EARTH, suns=(f"{colour}-giant",)) for colour in SUN_COLOURS),
        replace(EARTH, types=("deathworld", "ice", "tomb"), sights=("rings", "auroras")),
    ]
    drawings = {each.draw() for each in pictures}
    assert len(drawings) == len(pictures)
    assert all(ElementTree.fromstring(each) is not None for each in drawings)


@pytest.mark.django_db
@pytest.mark.parametrize("picture", [Face.of("alien", 7, "eyes-stalks"), EARTH])
def test_a_picture_is_cached_and_needs_no_query(client, django_assert_num_queries, picture):
    client.cookies["sessionid"] = "a" * 32
    with django_assert_num_queries(0):
        response = client.get(picture.url)
    assert response["Content-Type"] == "image/svg+xml"
    assert response["Cache-Control"] == "public, max-age=2592000, immutable"
    assert "Cookie" not in response.get("Vary", "")


@pytest.mark.parametrize(
    "path",
    [
        "faces/dragon.7.0",
        "faces/alien.7.0.eyes-lasers",
        "faces/alien.7.0.skin-none",
        "faces/alien.7.0.eyes-one.eyes-five",
        "faces/alien.007.0",
        "faces/alien.1000000000.0",
        "faces/alien.7.0.<script>",
        "moons/medium",
        "worlds/medium.1.7.mixed.yellow-star",
        "worlds/medium.1.1.cheese.yellow-star",
        "worlds/medium.1.1.mixed",
    ],
)
def test_an_address_outside_the_vocabulary_is_not_found(client, path):
    assert client.get(f"/pictures/{path}.svg").status_code == 404
