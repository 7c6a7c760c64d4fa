"""The story between sessions: rumours, votes, clocks, and the consequences of play.

A closing rolls downtime in `Upkeep.before_evaporating`, and then runs
`sessions.hooks.AFTER_SETTLING`, where `plot` ticks clocks and proposes. Both run again after a
reopening, so each records the session that it has dealt with. They only write proposals: the
effects happen when a GM accepts. A game adds its own causes, and its own tray in the inbox, through
`plot/hooks.py`. The words are TOML tables in `rules/plot/`, filled in by a seeded grammar.
"""
