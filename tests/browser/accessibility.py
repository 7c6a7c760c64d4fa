"""Checking a page with axe."""

from axe_playwright_python.sync_playwright import Axe

OPTIONS = {
    # Every default rule, best practices included, and WCAG 2.2's, which axe leaves off.
    "rules": {"target-size": {"enabled": True}},
    "resultTypes": ["violations"],  # Describing all that passes is slow.
}


def violations(page, within=None):
    return Axe().run(page, context=within, options=OPTIONS).response["violations"]
