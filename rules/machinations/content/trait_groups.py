"""Menus of traits that suit a kind of alien. They only suggest: any traits may be mixed (M4)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.machinations.content.traits import TRAITS


@dataclass(frozen=True)
class TraitGroup(Entry):
    kind: str
    traits: Sequence[str]

    @property
    def section(self) -> str:
        return self.kind

    @property
    def facts(self) -> list[str]:
        return [TRAITS[key].name for key in self.traits]


TRAIT_GROUPS = Catalogue(
    "Trait groups",
    TraitGroup(
        "ammonia-based",
        "Ammonia-Based",
        "Chilly gas-giant life that travels with its own suit and rations.",
        "Exotic",
        ["frozen", "gasbag", "slow-metabolism"],
    ),
    TraitGroup(
        "amoeboid",
        "Amoeboid",
        "Durable blobs with no organs to speak of.",
        "Species",
        ["limited-shapeshifting", "no-vitals"],
    ),
    TraitGroup(
        "amphibian",
        "Amphibian",
        "Frogs and newts, happy wet or dry.",
        "Species",
        ["swimming", "water-breathing"],
    ),
    TraitGroup(
        "aquatic",
        "Aquatic",
        "Sea dwellers who need breathing gear ashore.",
        "Species",
        ["bioluminescent", "electrosense", "night-vision", "swimming", "water-breathing"],
    ),
    TraitGroup(
        "austere",
        "Austere",
        "A people who prize self-denial and distrust luxury.",
        "Cultural",
        ["ascetic", "strong-willed", "tough"],
    ),
    TraitGroup(
        "avian",
        "Avian",
        "Beaks and feathers, with or without the flying.",
        "Species",
        ["flight", "keen-sight", "light-body", "natural-weapons"],
    ),
    TraitGroup(
        "boron-based",
        "Boron-Based",
        "Rare life from frigid, irradiated rocks.",
        "Exotic",
        ["frozen", "radiation-resistant", "rocky", "slow-metabolism"],
    ),
    TraitGroup(
        "canine",
        "Canine",
        "Cousins to the hound, the wolf and the fox.",
        "Species",
        ["acute-hearing", "acute-sense-of-smell", "fur", "natural-weapons", "pack-mentality"],
    ),
    TraitGroup(
        "caste",
        "Caste",
        "Born into a job, with the body to match.",
        "Species",
        ["consort", "queen", "soldier", "worker"],
    ),
    TraitGroup(
        "cephalopod",
        "Cephalopod",
        "Squid and octopus folk.",
        "Species",
        [
            "camouflage",
            "defensive-cloud",
            "limited-shapeshifting",
            "swimming",
            "tentacles",
            "water-breathing",
        ],
    ),
    TraitGroup(
        "cetacean",
        "Cetacean",
        "Air-breathing swimmers who must stay damp.",
        "Species",
        ["acute-hearing", "echo-location", "swimming"],
    ),
    TraitGroup(
        "chemosynthetic",
        "Chemosynthetic",
        "Vent and volcano life, fuelled by raw chemistry.",
        "Exotic",
        ["chemical-feast", "poison-resistant", "boiling"],
    ),
    TraitGroup(
        "chiropteran",
        "Chiropteran",
        "Bat folk, mostly up after dark.",
        "Species",
        ["acute-hearing", "echo-location", "flight"],
    ),
    TraitGroup(
        "cnidarian",
        "Cnidarian",
        "Stinging jellies of the sea or the sky.",
        "Species",
        ["natural-weapons", "no-vitals", "tentacles", "water-breathing"],
    ),
    TraitGroup(
        "criminal",
        "Criminal",
        "A people for whom theft is a respectable career.",
        "Cultural",
        ["ambush", "intrusive", "sneaky", "tech-savant", "wary"],
    ),
    TraitGroup("cyborg", "Cyborg", "Part grown, part manufactured.", "Exotic", ["cybernetics"]),
    TraitGroup(
        "dead",
        "Dead",
        "Still walking, but beyond the help of doctors and psychic healers.",
        "Exotic",
        ["dead-flesh", "fear-attack", "immaterial"],
    ),
    TraitGroup(
        "decadent",
        "Decadent",
        "A people with too much of everything, and a taste for more.",
        "Cultural",
        ["confident", "excess", "fashionable"],
    ),
    TraitGroup(
        "defensive-adaptation",
        "Defensive Adaptation",
        "Former prey who kept their old protections.",
        "Species",
        ["defensive-cloud", "rapid-reaction", "shell", "spines"],
    ),
    TraitGroup(
        "detached",
        "Detached",
        "Newcomers from another age, galaxy or timeline.",
        "Cultural",
        ["tourist", "linguist"],
    ),
    TraitGroup(
        "duplicitous",
        "Duplicitous",
        "A people who admire a well-laid plot.",
        "Cultural",
        ["cunning", "self-protecting", "thoughtful", "wary"],
    ),
    TraitGroup(
        "elemental",
        "Elemental",
        "Air, earth, fire or water come to life. Each takes two slots.",
        "Exotic",
        ["air", "earth", "fire", "water"],
    ),
    TraitGroup(
        "energy",
        "Energy",
        "Living fields in the shape of a body.",
        "Exotic",
        ["bioluminescent", "energistic", "immaterial", "power-up"],
    ),
    TraitGroup(
        "engineer",
        "Engineer",
        "A people who cannot stop building things.",
        "Cultural",
        ["tech-savant", "tech-zen", "thoughtful"],
    ),
    TraitGroup(
        "exotic-attack",
        "Exotic Attack",
        "Built-in surprises, each good once per encounter.",
        "Exotic",
        ["dart", "electroshock", "fire-breathing", "sonic-boom", "toxic-gas"],
    ),
    TraitGroup(
        "feline",
        "Feline",
        "Cat folk, independent to a fault.",
        "Species",
        [
            "acute-hearing",
            "graceful",
            "natural-weapons",
            "night-vision",
            "rapid-reaction",
            "wary",
            "vibration-sense",
        ],
    ),
    TraitGroup(
        "fungal",
        "Fungal",
        "Thinking moulds, often hitching a ride.",
        "Species",
        ["no-vitals", "slow-metabolism"],
    ),
    TraitGroup(
        "giant",
        "Giant",
        "Too big for standard doors and standard kit.",
        "Species",
        ["enduring", "large", "resilient", "strong"],
    ),
    TraitGroup(
        "herbivore",
        "Herbivore",
        "Placid grazers, nervous around meat eaters.",
        "Species",
        ["enduring", "fearful", "herd-mentality", "rapid-reaction", "strong-stomach"],
    ),
    TraitGroup(
        "high-gravity",
        "High Gravity",
        "Natives of worlds where everything is heavy.",
        "Species",
        ["very-strong", "very-tough", "hi-g-adapted"],
    ),
    TraitGroup(
        "humanoid", "Humanoid", "The galaxy's most popular body plan.", "Species", ["adaptable"]
    ),
    TraitGroup(
        "hunter",
        "Hunter",
        "A people who come of age on the chase.",
        "Cultural",
        ["fighter", "weapon", "survival", "stalker"],
    ),
    TraitGroup(
        "insectoid",
        "Insectoid",
        "Many legs, hard cases and strong communities.",
        "Species",
        ["chitin", "extra-action", "faz", "flight", "uv-vision"],
    ),
    TraitGroup(
        "intellectual",
        "Intellectual",
        "A people who honour study above all.",
        "Cultural",
        ["educated", "mindful", "thoughtful"],
    ),
    TraitGroup(
        "libertine",
        "Libertine",
        "A people relaxed about love and pleasure.",
        "Cultural",
        ["beautiful", "charming", "gregarious", "sexy"],
    ),
    TraitGroup(
        "low-gravity",
        "Low Gravity",
        "Willowy natives of lightweight worlds.",
        "Species",
        ["light-body", "flexible"],
    ),
    TraitGroup(
        "metal-oxide-based",
        "Metal-Oxide Based",
        "Furnace life from ore-rich planets that hug their suns.",
        "Exotic",
        ["boiling", "unusual-chemistry", "shell-bonus", "radiation-resistant"],
    ),
    TraitGroup(
        "methane-based",
        "Methane-Based",
        "Cold-moon life on a hydrocarbon diet.",
        "Exotic",
        ["frozen", "fuel-eater", "gasbag", "slow-metabolism"],
    ),
    TraitGroup(
        "molluscan",
        "Molluscan",
        "Snails and clams: unhurried, well armoured and deep.",
        "Species",
        ["mindful", "shell", "slow", "thoughtful", "shell-bonus"],
    ),
    TraitGroup(
        "nocturnal",
        "Nocturnal",
        "Quiet, sharp-sensed creatures of the dark.",
        "Species",
        ["acute-hearing", "infrared-vision", "night-vision", "stalker"],
    ),
    TraitGroup(
        "ophidian",
        "Ophidian",
        "Serpent folk, supple and often venomous.",
        "Species",
        ["coils", "infrared-vision", "natural-weapons", "narrow"],
    ),
    TraitGroup(
        "pacifistic",
        "Pacifistic",
        "A people who would rather talk it over.",
        "Cultural",
        ["serene", "non-combat"],
    ),
    TraitGroup(
        "parasitic",
        "Parasitic",
        "Tenants in other creatures' bodies.",
        "Species",
        ["parasite", "host-powers", "live-on", "mind-control"],
    ),
    TraitGroup(
        "photosynthetic",
        "Photosynthetic",
        "Life that makes lunch out of daylight.",
        "Species",
        ["fruiting", "self-sustaining"],
    ),
    TraitGroup(
        "piscean",
        "Piscean",
        "Fish folk from the crushing deeps.",
        "Species",
        ["bioluminescent", "electrosense", "night-vision", "scales", "swimming", "water-breathing"],
    ),
    TraitGroup(
        "plant",
        "Plant",
        "Branching life, always budding or shedding.",
        "Species",
        [
            "flowering",
            "fruiting",
            "intimate-of-nature",
            "regeneration",
            "self-sustaining",
            "slow-metabolism",
        ],
    ),
    TraitGroup(
        "poisonous",
        "Poisonous",
        "A very bad thing to bite.",
        "Species",
        ["poisonous", "warning-sign"],
    ),
    TraitGroup(
        "predator",
        "Predator",
        "Carnivores who never lost the urge to pounce.",
        "Species",
        [
            "acute-hearing",
            "acute-sense-of-smell",
            "fast",
            "keen-sight",
            "killer-instinct",
            "natural-weapons",
        ],
    ),
    TraitGroup(
        "primate",
        "Primate",
        "Apes and monkeys who kept the useful parts.",
        "Species",
        ["foot-hands", "tail"],
    ),
    TraitGroup(
        "psychic",
        "Psychic",
        "Species with psionics in the blood.",
        "Exotic",
        ["psi-power", "psi-talent"],
    ),
    TraitGroup(
        "reptilian",
        "Reptilian",
        "Scaly egg layers who like a warm rock.",
        "Species",
        ["cold-blooded", "infrared-vision", "scales"],
    ),
    TraitGroup(
        "robotic",
        "Robotic",
        "Machines that woke up.",
        "Species",
        ["interface", "brother-machine", "painless", "engineered", "avatar"],
    ),
    TraitGroup(
        "rodentine",
        "Rodentine",
        "Twitchy gnawers with short, busy lives.",
        "Species",
        ["fast-metabolism", "rapid-reaction", "tail"],
    ),
    TraitGroup(
        "scavenger",
        "Scavenger",
        "Unfairly snubbed eaters of leftovers.",
        "Species",
        ["enduring", "strong-stomach", "tough"],
    ),
    TraitGroup(
        "sessile",
        "Sessile",
        "Rooted life that needs a ride to get anywhere.",
        "Species",
        ["cannot-move", "colony", "shell", "thoughtful", "tough"],
    ),
    TraitGroup(
        "shapeshifter",
        "Shapeshifter",
        "Bodies that treat their outline as a suggestion.",
        "Exotic",
        ["limited-shapeshifting", "shapeshifting", "true-shapeshifting"],
    ),
    TraitGroup(
        "silicon-based",
        "Silicon-Based",
        "Crystal or goo from carbon-poor worlds.",
        "Exotic",
        ["stone-body", "goo-body"],
    ),
    TraitGroup(
        "software",
        "Software",
        "Minds that run as programs, in one body at a time.",
        "Species",
        ["code-body"],
    ),
    TraitGroup(
        "spiritual",
        "Spiritual",
        "A people guided by faith and meditation.",
        "Cultural",
        ["emotive", "fanatical", "serene", "thoughtful", "woo"],
    ),
    TraitGroup(
        "swarm",
        "Swarm",
        "A crowd of mindless small things that adds up to a person.",
        "Exotic",
        ["colony", "engulf", "separate"],
    ),
    TraitGroup(
        "thermosynthetic",
        "Thermosynthetic",
        "Life that feeds on warmth.",
        "Exotic",
        ["boiling", "heat-feeder", "self-sustaining"],
    ),
    TraitGroup(
        "tiny",
        "Tiny",
        "Little folk who live in a hurry.",
        "Species",
        ["fast-metabolism", "fleet", "rapid-reaction", "small"],
    ),
    TraitGroup(
        "vacuum",
        "Vacuum",
        "The rare few at home in open space.",
        "Exotic",
        ["sealed-system", "radiation-resistant"],
    ),
    TraitGroup(
        "venomous",
        "Venomous",
        "A very bad thing to be bitten by.",
        "Species",
        ["venom", "paralytic"],
    ),
    TraitGroup(
        "warrior",
        "Warrior",
        "A people who measure worth in battle.",
        "Cultural",
        ["combat-reflexes", "survival", "tough", "fighter", "weapon"],
    ),
    TraitGroup(
        "zero-gravity",
        "Zero Gravity",
        "Natives of free fall, who find planets a drag.",
        "Exotic",
        ["3d-thinking", "flexible", "light-body", "zero-g"],
    ),
)

ANIMAL_TRAITS = frozenset(
    key
    for group in TRAIT_GROUPS
    # The book lets an animal attack at range by a trait, and those are all exotic.
    if group.kind == "Species" or group.key == "exotic-attack"
    for key in group.traits
    if not TRAITS[key].offset
)
"""The keys of the traits that a Trained Animal can have."""


def groups_of(trait: str) -> list[str]:
    """Return the keys of the groups that suggest this trait."""
    return [group.key for group in TRAIT_GROUPS if trait in group.traits]
