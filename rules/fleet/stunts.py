"""What sets one ship apart. A stunt with no `adds` is applied by name, or is for the story."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from rules.catalogue import Catalogue, Entry

BRAIN = "psyberbrain"
"""The one stunt that is also a system."""
BRAIN_ACTIONS = 2


@dataclass(frozen=True)
class Stunt(Entry):
    adds: Mapping[str, int] = field(default_factory=dict)
    """To a total on the sheet, or to a roll: a skill's key and what it is doing."""
    _: KW_ONLY
    least_hull: int = 1
    most: int = 1

    @property
    def facts(self) -> list[str]:
        facts = []
        if self.least_hull > 1:
            facts.append(f"Hull {self.least_hull} or more")
        if self.most > 1:
            facts.append("Can be taken twice")
        return facts


# fmt: off
STUNTS = Catalogue(
    "Ship stunts",
    Stunt("advanced-drive", "Advanced Drive",
          "The free move is two zones, and difficulty 1 needs no roll."),
    Stunt("advanced-guidance-systems", "Advanced Guidance Systems", "Torpedoes attack at +1.",
          {"torpedoes attack": 1}),
    Stunt("advanced-shield-systems", "Advanced Shield Systems", "One more Shields Boost a battle.",
          {"shields boosts": 1}),
    Stunt("advanced-targeting-system", "Advanced Targeting System", "Beams roll at +1.",
          {"beams attack": 1, "beams advantage": 1, "beams replenish": 1}),
    Stunt("advanced-tracking-systems", "Advanced Tracking Systems",
          "One more Flack Boost a battle.", {"flack boosts": 1}),
    Stunt("armed-crew", "Armed Crew", "The crew, but not the marines, fights boarders at +1.",
          {"crew attack": 1, "crew defend": 1}),
    Stunt("armoured-carriers", "Armoured Carriers", "Marines get aboard at +2.",
          {"marines board": 2}),
    Stunt("armoured-plating", "Armoured Plating", "One more Structure box.", {"structure": 1}),
    Stunt("atmospheric", "Atmospheric", "It can land on a world that has air."),
    Stunt("auxiliary-systems", "Auxiliary Systems",
          "Once a battle, backups suspend a Mild or Moderate consequence."),
    Stunt("colourful-history", "Colourful History", "One more aspect, about its long past.",
          {"aspects": 1}),
    Stunt("dependable", "Dependable", "Refresh goes up by 1.", {"refresh": 1}, most=2),
    Stunt("drop-pods", "Drop Pods", "Its marines can be on the ground within minutes."),
    Stunt("escape-pods", "Escape Pods",
          "If it is destroyed, everyone rolls Athletics against 4 to get clear. Failing costs a "
          "Moderate consequence, or a Severe one when it is by 3 or more."),
    Stunt("ew-specialists", "EW Specialists", "Electronic warfare attacks at +1.",
          {"sensors jam": 1}),
    Stunt("experienced-crew", "Experienced Crew", "One more free crew action.", {"actions": 1}),
    Stunt("external-cargo-pods", "External Cargo Pods",
          "Two more units of cargo and one more Structure box. Structure stress spills the pods.",
          {"cargo": 2, "structure": 1}),
    Stunt("firewalls", "Firewalls", "+1 to defend against electronic warfare.",
          {"sensors defend": 1}),
    Stunt("gravitic-net", "Gravitic Net",
          "Sensors against Engines hauls a smaller ship in sensor range a zone nearer, or two."),
    Stunt("gravity-disturbance-generator", "Gravity Disturbance Generator",
          "Puts Gravity Disturbances on as many zones as its hull size. Jumping out is perilous.",
          least_hull=4),
    Stunt("hardened-systems", "Hardened Systems", "One more Systems box.", {"systems": 1}),
    Stunt("hotshot-bomber-crews", "Hotshot Bomber Crews", "Bombers attack and defend at +1.",
          {"bombers attack": 1, "bombers defend": 1}),
    Stunt("hotshot-fighter-pilots", "Hotshot Fighter Pilots", "Fighters attack and defend at +1.",
          {"fighters attack": 1, "fighters defend": 1}),
    Stunt("master-engineers", "Master Engineers", "Repairs are rolled at +2.",
          {"repair": 2, "repair-drones mend": 2}),
    Stunt("orbital-beams", "Orbital Beams",
          "Picks out targets on a planetoid or anything larger, rolling Sensors.", least_hull=4),
    Stunt("pin-point-accuracy", "Pin Point Accuracy",
          "Bid a fate point to name a consequence that this ship deals. Its victim can bid back."),
    Stunt("powered-marines", "Powered Marines", "Marines board, attack and defend at +1.",
          {"marines board": 1, "marines attack": 1, "marines defend": 1}),
    Stunt("psyberbrain", "Psyberbrain",
          "A mind of its own takes two actions an exchange at +3. Its quirk is one more aspect, "
          "and it can be disabled like any system.", {"actions": 2, "aspects": 1}),
    Stunt("rod-from-god", "Rod From God",
          "Drops rods on a planetoid or anything larger, up to a zone away, with Sensors at +2.",
          least_hull=4),
    Stunt("sensor-decoy", "Sensor Decoy",
          "Once a battle, +2 to defence for an exchange. For a fate point it draws every hit."),
    Stunt("shuttles", "Shuttles", "One ferry for every two sizes of hull.", least_hull=3),
    Stunt("stealth-package", "Stealth Package", "+2 against being scanned or spotted.",
          {"sensors hide": 2}),
    Stunt("superluminal", "Superluminal", "It outruns light between the worlds.", least_hull=3),
    Stunt("tactical-genius", "Tactical Genius",
          "+2 on a Tactics advantage each exchange, which the captain can lend to an ally."),
)
# fmt: on
