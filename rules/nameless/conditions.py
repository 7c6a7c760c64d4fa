"""What a fight leaves on a sheet."""

from rules.catalogue import Catalogue, Entry

HURT = Entry(
    "hurt",
    "Hurt",
    "An injury. The GM says what it costs, and when Doctor, Heal or time has mended it.",
)
LASTING = Catalogue("Conditions", HURT)
