from django import template

from campaign.journal import links, prose

register = template.Library()
register.filter(links.mentions)
register.filter(prose.plain)
