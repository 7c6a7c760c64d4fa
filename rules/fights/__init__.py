"""The combat tracker that every game shares. `play` is the way in. A game subclasses `Scene`."""
