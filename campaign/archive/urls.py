from django.urls import include, path

from campaign.archive.views import campaigns, imports, newcomers, removal

in_campaign = [
    path("export/", campaigns.export, name="export"),
    path("characters/<int:pk>/export/", campaigns.character, name="export-character"),
    path("characters/import/", newcomers.upload, name="import-character"),
    path("newcomers/<int:pk>/", newcomers.review, name="newcomer"),
    path("newcomers/<int:pk>/accept/", newcomers.accept, name="accept-newcomer"),
    path("newcomers/<int:pk>/decline/", newcomers.decline, name="decline-newcomer"),
    path("seats/", campaigns.seats, name="seats"),
    path("seats/<int:pk>/invite/", campaigns.invite, name="invite-to-seat"),
    path("seats/<int:pk>/remove/", campaigns.remove, name="remove-seat"),
    path("archive/", removal.archive, name="archive-campaign"),
    path("unarchive/", removal.bring_back, name="unarchive-campaign"),
    path("delete/", removal.delete_campaign, name="delete-campaign"),
]
urlpatterns = [
    path("demo/", campaigns.load_demo, name="demo"),
    path("import/", imports.upload, name="import"),
    path("imports/<int:pk>/", imports.progress, name="import-progress"),
    path("imports/<int:pk>/dismiss/", imports.dismiss, name="dismiss-import"),
    path("account/delete/", removal.delete_account, name="delete-account"),
    path("deleted/<int:pk>/undo/", removal.undelete, name="undelete-campaign"),
    path("deleted/<int:pk>/erase/", removal.erase, name="erase-campaign"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
