"""Whole campaigns at once: the demos, export and import, archiving and deletion.

SQLite has one write lock, so an import streams its file, then checks and inserts 250 rows at a
time, resting in between. Until its last step the campaign `is_partial`, and nobody sees it. A
failure erases it the same way. A file lock says which process has the job, so a killed one is taken
up again, three times at most. A file of over half a megabyte gets its own process, as does
shrinking a portrait. An export and an audit read through `snapshot`, which takes no write lock on
SQLite.
"""
