"""People, factions and jobs: the notes that have numbers and ties as well as text.

A `Contact`, a `Job` and a `Scene` each own a `Note`, which has their name, text, secrecy, history
and pictures, and is their page. `journal.hooks` keeps the two in step. A deleted note stays in the
bin, so read through `kept` or `seen_by`.

- A player reads a `Revision` only if it `is_public`. A `PictureUse` says who is served a picture.
- A story reward is an `Award` whose effects `sessions.hooks.rewards` gives and takes back.
- Each app tells its part of a recap through `sessions.hooks.STORY`, and calls `stories.retell` when
  that changes.
- The GM screen has few routes of its own. Its forms post to other apps, and `screen/middleware.py`
  sends the answer back to it. Its links open in a frame, which closes on reaching a page that the
  screen already shows.
"""
