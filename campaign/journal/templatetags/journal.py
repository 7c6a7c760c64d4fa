from django import template

from campaign.journal import links

register = template.Library()
register.filter(links.mentions)
