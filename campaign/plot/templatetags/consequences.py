from django import template

from campaign.plot.selectors import previews

register = template.Library()
register.filter("makes", lambda consequence: list(previews.makes(consequence)))
