"""Checking a page with axe."""

from axe_playwright_python.base import AXE_SCRIPT

OPTIONS = {
    # Every default rule, best practices included, and WCAG 2.2's, which axe leaves off.
    "rules": {"target-size": {"enabled": True}},
    "resultTypes": ["violations"],  # Describing all that passes is slow.
}
RUN = "async ([within, options]) => (await axe.run(within ?? document, options)).violations"


def violations(page, within=None):
    page.evaluate(AXE_SCRIPT)
    return page.evaluate(RUN, [within, OPTIONS])
