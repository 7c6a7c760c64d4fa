"""The `mentions` filter, by which any page lists the notes that link to its subject."""

from django import template

from campaign.journal.selectors import link_targets

register = template.Library()
register.filter(link_targets.mentions)
