"""The API of homebrew."""

from campaign.homebrew.api import entries, hiding, packs, rolling

urlpatterns = [*entries.urlpatterns, *hiding.urlpatterns, *packs.urlpatterns, *rolling.urlpatterns]
