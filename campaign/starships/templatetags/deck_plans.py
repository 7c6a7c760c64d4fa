"""What `starships/deck.html` needs besides the ship."""

from django import template

from campaign.starships.selectors.stations import deck_of

register = template.Library()
register.simple_tag(deck_of)
