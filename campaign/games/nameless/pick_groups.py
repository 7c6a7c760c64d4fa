"""How the builders of The Game With No Name group their longer lists."""

from campaign.core.pick_groups import Groups

GROUPS: Groups = {
    "trait": {
        "Body": (
            "ambidexterity armor bad-odor cant-speak cant-swim disabled extra-arm grasper "
            "grotesque-appearance hold-breath killer-looks narcolepsy natural-weapon no-hands "
            "padding pouch prehensile-feet regeneration weakness"
        ),
        "Mind and senses": (
            "forgetful gifted illiterate inept language-barrier naive polyglot quick-draw regimen "
            "see-in-the-dark sixth-sense skeptic"
        ),
        "Luck and magic": "fate-bound lucky magical malignant-gift midas-complex unlucky",
        "People and things": (
            "affiliation aging-aunt-betty broke companion driver-training habitat in "
            "mechanic-training object odd quick-cash reputation rich scary special-effect stalked "
            "vehicle"
        ),
        "Movement": "burrow flight jump setae speedy swim",
        "Changing shape": (
            "alter-state amass demass doppelgang enlarge imperceptibility jekyll-and-hyde "
            "malleability multiply shape-change shrink"
        ),
    },
}
