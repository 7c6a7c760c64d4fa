from django.urls import include, path

from campaign.core.rate_limits import secret_link
from campaign.crews import views

in_campaign = [
    path("members/", views.members, name="members"),
    path("members/invite/", views.invite, name="invite-players"),
    path("members/<int:pk>/role/", views.set_role, name="set-role"),
    path("invitations/<int:pk>/revoke/", views.revoke, name="revoke-invitation"),
    path("activity/", views.activity, name="activity"),
    path("notices/<int:latest>/dismiss/", views.dismiss_notices, name="dismiss-notices"),
]
urlpatterns = [
    path("join/<slug:code>/", secret_link(views.join), name="join"),
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
