from django.urls import include, path

from campaign.archive import import_views, views

in_campaign = [
    path("export/", views.export, name="export"),
    path("characters/<int:pk>/export/", views.character, name="export-character"),
    path("seats/", views.seats, name="seats"),
    path("seats/<int:pk>/invite/", views.invite, name="invite-to-seat"),
    path("seats/<int:pk>/remove/", views.remove, name="remove-seat"),
]
urlpatterns = [
    path("demo/", views.load_demo, name="demo"),
    path("import/", import_views.upload, name="import"),
    path("imports/<int:pk>/", import_views.progress, name="import-progress"),
    path("imports/<int:pk>/dismiss/", import_views.dismiss, name="dismiss-import"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
