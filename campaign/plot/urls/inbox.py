from django.urls import include, path

from campaign.plot.views import inbox

in_campaign = [
    path("inbox/", inbox.show, name="inbox"),
    path("inbox/accept/", inbox.accept_all, name="accept-all"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
