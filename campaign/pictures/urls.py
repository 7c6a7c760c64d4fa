from django.urls import path

from campaign.pictures import views

urlpatterns = [path(f"{views.FOLDER}faces/<code>.svg", views.face, name="face")]
