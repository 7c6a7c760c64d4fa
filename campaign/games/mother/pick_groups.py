"""How the builders of Mother group their longer lists."""

from campaign.core.pick_groups import Groups

GROUPS: Groups = {
    "trait": {
        "Fighting": (
            "clumsy critical-strike dexterous expert lucky opportunist strategist uncoordinated "
            "unlucky visually-impaired weapon-jammer"
        ),
        "Body and mind": (
            "agile efficient fast feeble-minded fragile indecisive inefficient infirm overweight "
            "self-improvement slow weak"
        ),
        "Gear": (
            "backpack costly debt destructive holster inventory-access low-encumbrance mechanic "
            "minimalist modifications poor-packer reduced-rations resourceful"
        ),
        "Teamwork": "camaraderie first-aid leader triage",
    },
}
