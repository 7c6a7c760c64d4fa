"""The dice that the app rolls for itself. Those that a person may type in are `Member.roll`."""

from random import SystemRandom

from rules.dice import roller

app_dice = roller(SystemRandom())
