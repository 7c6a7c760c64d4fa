from django.urls import include, path

from campaign.plot.views import clocks

in_campaign = [
    path("clocks/", clocks.index, name="clocks"),
    path("clocks/new/", clocks.add, name="new-clock"),
    path("clocks/<int:pk>/", clocks.edit, name="edit-clock"),
    path("clocks/<int:pk>/tick/", clocks.advance, {"steps": 1}, name="tick-clock"),
    path("clocks/<int:pk>/untick/", clocks.advance, {"steps": -1}, name="untick-clock"),
    path("clocks/<int:pk>/delete/", clocks.delete, name="delete-clock"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
