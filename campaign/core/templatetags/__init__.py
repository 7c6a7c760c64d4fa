"""The tags and scripts that pages are made with.

There is no build step. Every page has these without loading them:

- `{% face who %}`: An upload or a drawn face, for any type that is registered with `face_of`.
- `{% emblem "name" %}`, `{% emblem_of kind key %}`: A game-icons picture. Each game's `emblems.py`
  names them, and `make emblems` copies in those that are used.
- `{% linked text %}`: Markdown, with the `[[links]]` that the reader can follow.
- `{% panel %}`: A comic panel.
- `{% tab_page %}`, `{% roll_row %}`: One tab of a sheet, and a line in it that one tap rolls.
- `{% explained %}`, `{% money %}`, `{% action %}`: A total that opens to its parts; an amount; a
  button that posts.

- `{% url %}` is our own tag, which remembers each path, takes no named arguments, and raises even
  with `as`.
- A slot's `Piece` lists the rows that it `needs`. One query asks for all of a page's `home-…`
  slots, say, and a piece with no rows is left out.
- Colour has four meanings, `--money`, `--danger`, `--success` and `--secret`, each with a `-fill`.
- A picture's address describes it in full, so it is served with no query and cached for a month.
- A rule returns a `RollCard`, and `show_card` floats it over the page.
- A static file's address changes with its contents. `core/joined_files.py` lists those that every
  page has.
- A script's form gets the page that it redirects to in the same answer, from `core/redirects.py`,
  and its button `is-busy` until then. `static/swap-changes.js` puts only what differs into a sheet.
- `static/place.js` keeps the scroll position and the open tab, and asks before typed text is lost.
  That includes what a refused form sent, since only a refusal answers a POST with a page. A form
  with nothing to lose is `data-unguarded`.
"""
