"""Checking a page with axe."""

# Every default rule, best practices included, and WCAG 2.2's, which axe leaves off.
RULES = {"rules": {"target-size": {"enabled": True}}}
