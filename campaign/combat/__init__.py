"""The table: the dice log, fights, and the tracker that fights and fleet battles share.

`tracker.py` and `undoing.py` in `combat/services` run both fights and fleet battles. A `Variant`
joins each to its own engine, `rules/fights` or `rules/fleet`.

A fight's move changes a `Scene` and its `Roster`, a working copy of the campaign's characters and
items. Hit points and ammunition are never copied into the fight, so a sheet and the tracker cannot
disagree. The roster's differences are written to the rows and kept in a `Step`, and undo posts
their opposites. What must outlast a fight, such as being stable or dead, is a count in
`Character.spent`, beside its lost hit points.

A battle's state holds a copy of each ship and a queue of what is pending, so it always waits for
exactly one ship. Each step writes the damage back, and nothing else may change a ship in a running
battle.

- Secrets. A line of the log has a text for the GM and one for players. Pages and the API get only a
  board: the fight as one member may see it. Enemies' ids are random, and their numbers are given as
  they come into sight, so that no gap tells of a hidden one.
- One reading. A page reads the scene to check a move's form. Under the lock, `make_move` uses that
  same scene if the campaign's version shows no write since, and otherwise reads it again.
- Refreshing. A tracker is fetched after each change, naming the `version` that it shows. If that is
  still the campaign's, the answer is a 204.
- In place. `static/tracker.js` posts the tracker's plain forms, and opens its links in a dialog. A
  button with `one-tap` sends only some answers, and `rules/fights/quick_attacks.py` works out its
  odds from the move itself.
- Between fights, the crew stand in a scene that lasts one move, so that healing and hazards have
  one set of rules.
- Real dice. `Member.roll` raises when it runs out of typed faces, the transaction rolls back, and
  the request is sent again with one more.
- Powers. A Machinations power lists its effects as data, from `content/power_effects.py`, and
  `combat/powers/effects.py` names the function for each kind. What only a person can judge is a
  `Prompt`.
"""
