"""How the builders of Machinations group their longer lists."""

from campaign.core.pick_groups import Groups

GROUPS: Groups = {
    "trait": {
        "Fighting": (
            "ambush combat-reflexes extra-action fighter herd-mentality killer-instinct "
            "pack-mentality rapid-reaction soldier weapon"
        ),
        "Natural weapons": (
            "coils dart electroshock engulf fear-attack fire-breathing natural-weapons paralytic "
            "sonic-boom tentacles toxic-gas venom"
        ),
        "Protection": (
            "chitin defensive-cloud no-vitals poisonous rocky scales self-protecting shell "
            "shell-bonus spines stone-body warning-sign"
        ),
        "Strength and grit": (
            "enduring engineered hi-g-adapted painless queen regeneration resilient strong tough "
            "very-strong very-tough worker"
        ),
        "Movement": (
            "3d-thinking fast fast-metabolism fleet flexible flight foot-hands gasbag graceful "
            "swimming tail zero-g"
        ),
        "Senses": (
            "acute-hearing acute-sense-of-smell echo-location electrosense faz infrared-vision "
            "keen-sight night-vision uv-vision vibration-sense"
        ),
        "Stealth": "camouflage cunning fearful intrusive sneaky stalker wary",
        "Mind": (
            "adaptable ascetic confident educated fanatical intimate-of-nature linguist mindful "
            "serene strong-willed thoughtful"
        ),
        "Charm": (
            "beautiful charming consort emotive excess fashionable flowering gregarious sexy "
            "tourist"
        ),
        "Psi and tech": (
            "avatar brother-machine code-body cybernetics interface mind-control power-up "
            "psi-power psi-talent tech-savant tech-zen woo"
        ),
        "Size and shape": (
            "colony goo-body host-powers large limited-shapeshifting live-on narrow parasite "
            "separate shapeshifting small true-shapeshifting"
        ),
        "Strange bodies": (
            "air bioluminescent boiling dead-flesh earth energistic fire frozen immaterial "
            "light-body water"
        ),
        "Survival": (
            "cold-blooded fur poison-resistant radiation-resistant sealed-system slow-metabolism "
            "survival unusual-chemistry water-breathing"
        ),
        "Diet": "chemical-feast fruiting fuel-eater heat-feeder self-sustaining strong-stomach",
        "Drawbacks": "cannot-move non-combat slow",
    },
    "skill": {
        "Attacks": (
            "ambush armour-eater chink deadly-shot double-weapon flurry-of-blows hail-of-bullets "
            "power-attack ready-blow short-controlled-bursts snipe weapon-expert"
        ),
        "Special attacks": (
            "bleeding-cut cripple-attack cripple-defence cripple-movement hold knock-out-blow "
            "stun-attack trip-attack wrestle"
        ),
        "Defence and tactics": (
            "combat-dodge combat-reflexes defensive-gunfighter juggernaut neck-hairs "
            "tactical-command"
        ),
    },
}
