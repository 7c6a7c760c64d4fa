"""The API of people, factions and jobs."""

from campaign.story.api import contacts, favours, jobs, ties

urlpatterns = [*contacts.urlpatterns, *favours.urlpatterns, *ties.urlpatterns, *jobs.urlpatterns]
