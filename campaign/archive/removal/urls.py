from django.urls import include, path

from campaign.archive.removal import views

in_campaign = [
    path("archive/", views.archive, name="archive-campaign"),
    path("unarchive/", views.bring_back, name="unarchive-campaign"),
    path("delete/", views.delete_campaign, name="delete-campaign"),
]
urlpatterns = [
    path("account/delete/", views.delete_account, name="delete-account"),
    path("deleted/<int:pk>/undo/", views.undelete, name="undelete-campaign"),
    path("deleted/<int:pk>/erase/", views.erase, name="erase-campaign"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
