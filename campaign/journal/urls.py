from django.urls import include, path

from campaign.journal import views

in_journal = [
    path("", views.journal, name="journal"),
    path("notes/new/", views.new, name="new-note"),
    path("notes/<int:pk>/", views.note, name="note"),
    path("notes/<int:pk>/edit/", views.edit, name="edit-note"),
    path("notes/<int:pk>/delete/", views.delete, name="delete-note"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/journal/", include(in_journal))]
