"""The `mentions` filter, by which any page lists the notes that link to its subject."""

from django import template

from campaign.journal import selectors

register = template.Library()
register.filter(selectors.mentions)
