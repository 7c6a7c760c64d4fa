"""Hoses: troubles taken on in return for Development Points."""

from rules.catalogue import Catalogue
from rules.nameless.traits import MOST_DICE, Hose, Tier, flat


def _reach(outsiders: int, everyone: int) -> tuple[Tier, ...]:
    """Return the tiers "To other species" and "To all", with these bonuses."""
    return Tier("species", "To other species", outsiders), Tier("universal", "To all", everyone)


_IMPAIRMENTS = (
    Tier("blind", "Blind"),
    Tier("missing-an-arm", "Missing an arm"),
    Tier("wheelchair-user", "Wheelchair user"),
)

# fmt: off
HOSES = Catalogue(
    "Hoses",
    Hose("aging-aunt-betty", "Aging Aunt Betty",
        "There is someone frail for whom you would die, and no check will stop you.", flat(12),
        shared=True),
    Hose("bad-odor", "Bad Odor", "You reek. Charm and Guile never roll a critical.", _reach(6, 8),
        shared=True),
    Hose("broke", "Broke", "No starting Cash, and no Quick Cash.", flat(16), shared=True),
    Hose("cant-speak", "Can't Speak", "Not a word.", flat(8)),
    Hose("cant-swim", "Can't Swim", "Either you sink, or you drown unless someone helps.",
        (Tier("sinks", "Does not float", 6), Tier("never-learned", "Never learned", 8))),
    Hose("disabled", "Physical Impairment",
        "Tasks that lean on what you lack take a penalty, from −5 to −20 if it is sight. With one "
        "arm, even a jar takes a check.", flat(16),
        asks="Kind", kinds=_IMPAIRMENTS),
    Hose("fate-bound", "Fate-Bound", "No Second Chance to start with, and never any Yin or Yang.",
        flat(20), shared=True),
    Hose("forgetful", "Forgetful", "It was on the tip of your tongue.", flat(8), shared=True),
    Hose("grotesque-appearance", "Grotesque Appearance",
        "You are hard to look at. Charm and Guile never roll a critical.", _reach(4, 6)),
    Hose("illiterate", "Illiterate", "Writing is so many squiggles.", flat(4), shared=True),
    Hose("inept", "Inept", "Each point adds a die to every check, and you keep the worst.",
        flat(16), MOST_DICE),
    Hose("killer-looks", "Killer Looks", "Whoever sees you passes Power or Focus, or dies.",
        _reach(16, 20)),
    Hose("malignant-gift", "Malignant Gift",
        "Taken with a new Paranormal Ability. After each use, pass Power or Focus, or faint.",
        flat(8), asks="Ability", shared=True),
    Hose("midas-complex", "Midas Complex",
        "Whoever you touch passes Power or Focus, or suffers something dreadful.", flat(16),
        shared=True),
    Hose("naive", "Naïve", "Your free skills start at 1, and the modern world is a puzzle.",
        flat(16), shared=True),
    Hose("narcolepsy", "Narcolepsy",
        "A 5 may send you to sleep instead. Further points add 4, 3 and 2.", flat(12), 4,
        shared=True),
    Hose("no-hands", "No Hands",
        "With no thumbs you can still grip. On four legs you have no arms, and as a snake no "
        "limbs at all.",
        (Tier("thumbless", "Thumbless", 4), Tier("four-legged", "Four-legged", 8),
         Tier("snake-like", "Snake-like", 12))),
    Hose("language-barrier", "Language Barrier",
        "You do not speak the common tongue, even with Polyglot.", flat(8), creation_only=True,
        shared=True),
    Hose("odd", "Odd", "People stare. Charm and Guile are at −1.", flat(8)),
    Hose("regimen", "Regimen", "Half of the DP that you earn can go only on one Rating.", flat(6),
        asks="Rating", shared=True),
    Hose("scary", "Scary", "Whoever meets you passes Focus or panics.", _reach(6, 8), shared=True),
    Hose("stalked", "Stalked", "Someone wants you caught or, at worst, ruined or dead.",
        (Tier("wanted", "Wanted", 8), Tier("marked", "Marked for ruin", 12)), asks="Pursuer"),
    Hose("unlucky", "Unlucky", "Each point adds a face that confirms a fumble: 5, then 4, 3 and 2.",
        flat(16), 4, shared=True),
    Hose("weakness", "Weakness", "Doused in one everyday substance, pass Power or Focus, or die.",
        flat(20), asks="Substance", shared=True),
)
# fmt: on
