from django.urls import URLPattern, URLResolver, include, path

from campaign.homebrew.views import editor, entries, hiding, packs, rolling

OFFERS: dict[str, dict[str, object]] = {
    "reveal": {"is_secret": False, "said": "is no longer secret."},
    "conceal": {"is_secret": True, "said": "is secret now."},
    "retire": {"is_retired": True, "said": "is retired. Whoever has it keeps it."},
    "restore": {"is_retired": False, "said": "is back."},
}
of_entry = [
    path("", entries.show, name="own-entry"),
    path("edit/", editor.edit, name="edit-own-entry"),
    path("accept/", entries.accept, name="accept-own-entry"),
    path("decline/", entries.decline, name="decline-own-entry"),
    path("delete/", entries.delete, name="delete-own-entry"),
    *(path(f"{do}/", entries.set_offer, how, f"{do}-own-entry") for do, how in OFFERS.items()),
]
of_packs = [
    path("", packs.index, name="packs"),
    path("new/", packs.publish, name="new-pack"),
    path("import/", packs.confirm, name="import-pack"),
    path("<int:pk>/", packs.publish, name="edit-pack"),
    path("<int:pk>/download/", packs.download, name="download-pack"),
    path("<int:pk>/forget/", packs.forget, name="forget-pack"),
]
pages: list[URLPattern | URLResolver] = [
    path("", entries.index, name="homebrew"),
    path("new/<slug:kind>/", editor.new, name="new-own-entry"),
    path("hide/<slug:table>/", hiding.hide, name="hide-entries"),
    path("roll/", rolling.roll, name="roll-own-table"),
    path("entries/<slug:key>/", entries.by_key, name="own-entry-by-key"),
    path("packs/", include(of_packs)),
    path("<int:pk>/", include(of_entry)),
]
urlpatterns = [path("campaigns/<int:campaign_id>/homebrew/", include(pages))]
