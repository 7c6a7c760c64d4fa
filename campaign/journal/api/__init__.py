"""The journal's routes in the API."""

from campaign.journal.api import files, notes

urlpatterns = [*notes.urlpatterns, *files.urlpatterns]
