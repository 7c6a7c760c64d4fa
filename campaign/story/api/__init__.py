"""The API of people, factions and jobs."""

from campaign.story.api import contacts, jobs

urlpatterns = [*contacts.urlpatterns, *jobs.urlpatterns]
