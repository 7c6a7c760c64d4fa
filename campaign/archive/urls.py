from django.urls import path

from campaign.archive import views

urlpatterns = [path("demo/", views.load_demo, name="demo")]
