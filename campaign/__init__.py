"""The Django project: one app for each noun in a campaign."""

import gc

# Python's default, 700, spends a quarter of start-up looking for garbage among the catalogues.
gc.set_threshold(20_000)
