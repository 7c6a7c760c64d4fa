"""The pages of people, factions and jobs."""

from campaign.story.urls import contacts, jobs

urlpatterns = [*contacts.urlpatterns, *jobs.urlpatterns]
