"""The API of the table's log and of fights, and the views that fleet battles share."""

from campaign.combat.api import fights, rolls

urlpatterns = [*rolls.urlpatterns, *fights.urlpatterns]
