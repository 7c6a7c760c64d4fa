"""A campaign's own traits, classes, wares and tables, and the book's entries that it hides.

A kind of homebrew is one `Definition` in a game's `homebrew/`. Its fields are the form, the API and
what an `OwnEntry` stores, and it builds the same dataclass as the book's entries. A `Vocabulary`
reads its effects, which are stored as text, so a phrase that was once written must always be read.

- Each change gives the campaign a new random `edition`. Its game is built and cached once for each,
  so nothing is shared between campaigns or left by a roll-back.
- A loop over a `Catalogue` skips what is secret, retired or hidden, and a lookup by key finds it.
  Use `among` for what someone has, and `offered_with` for a form. `Member.rules` lists the secrets
  for a GM.
- Keys are random, so `keys_in` finds what any build or design needs. Never derive words or
  behaviour from one.
- A preview of a pack or a character is the real import, inside `trying_out`, which rolls it back.
"""
