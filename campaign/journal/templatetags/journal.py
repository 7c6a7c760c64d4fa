from django import template

from campaign.journal import selectors

register = template.Library()
register.filter(selectors.mentions)
