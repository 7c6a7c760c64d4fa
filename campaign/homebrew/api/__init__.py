"""The API of homebrew."""

from campaign.homebrew.api import entries, hiding, rolling

urlpatterns = [*entries.urlpatterns, *hiding.urlpatterns, *rolling.urlpatterns]
