"""The API of homebrew."""

from campaign.homebrew.api import entries, hiding

urlpatterns = [*entries.urlpatterns, *hiding.urlpatterns]
