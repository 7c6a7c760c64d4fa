from django.urls import include, path

from campaign.plot.views import consequences, inbox

in_campaign = [
    path("inbox/", inbox.show, name="inbox"),
    path("inbox/accept/", inbox.accept_all, name="accept-all"),
    path("inbox/plan/", inbox.plan, name="plan-next-session"),
    path("consequences/<int:pk>/", consequences.edit, name="edit-consequence"),
    path("consequences/<int:pk>/accept/", consequences.accept, name="accept-consequence"),
    path("consequences/<int:pk>/reroll/", consequences.reroll, name="reroll-consequence"),
    path("consequences/<int:pk>/drop/", consequences.drop, name="drop-consequence"),
    path("threads/<int:pk>/end/", consequences.end_thread, name="end-thread"),
    path("headlines/<int:pk>/delete/", consequences.delete_headline, name="delete-headline"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
