"""A fight's battle map: choosing it, drawing it for each viewer, and the view for a TV.

A `BattleMap` is part of a fight's `State`, so each change to it is a move. Ready-drawn places and
deck plans are the same shapes as the GM's sketches. Pages, the API and the TV view get only a
`SeenMap`, which cuts a player's shapes off at the fog and paints the fog over an upload. The server
draws the SVG afresh with each tracker, and `static/map/` carries over the view, the tool and any
drag. A game's rules ask `rules/fights/positions.py` about the map.
"""
