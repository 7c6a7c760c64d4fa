"""Adding homebrew to a test's campaign."""

from campaign.homebrew.services import entries


def invent(table, kind, name, *, by=None, is_secret=False, **details):
    shape = table.campaign.rules.homebrew_kinds[kind]
    details |= {"name": name}
    return entries.add(shape=shape, details=details, is_secret=is_secret, by=by or table.gm)
