from django.urls import path

from campaign.pictures import views

FACES_FOLDER = "faces/"

urlpatterns = [path(f"{FACES_FOLDER}<code>.svg", views.face, name="face")]
