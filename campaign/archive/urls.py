from django.urls import include, path

from campaign.archive import views

in_campaign = [
    path("export/", views.export, name="export"),
    path("characters/<int:pk>/export/", views.character, name="export-character"),
    path("seats/", views.seats, name="seats"),
    path("seats/<int:pk>/invite/", views.invite, name="invite-to-seat"),
    path("seats/<int:pk>/remove/", views.remove, name="remove-seat"),
]
urlpatterns = [
    path("demo/", views.load_demo, name="demo"),
    path("import/", views.import_file, name="import"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
