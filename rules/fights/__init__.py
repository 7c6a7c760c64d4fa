"""The combat tracker, which every game shares. A game's own rules subclass `scene.Scene`."""
