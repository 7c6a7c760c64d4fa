from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.http import require_POST

from campaign.sessions import views

of_session = [
    path("", views.session, name="session"),
    path("edit/", views.edit, name="edit-session"),
    path("reply/", views.reply, name="reply"),
    path("cancel/", views.cancel, name="cancel-session"),
    path("open/", views.open_session, name="open-session"),
    path("take-back/", views.take_back, name="take-back"),
    path("log/<slug:kind>/", require_POST(views.session), name="log-award"),
    path("awards/<int:award>/strike/", views.strike, name="strike"),
    path("end/", views.report, {"correcting": False}, name="end-session"),
    path("correct/", views.report, {"correcting": True}, name="correct-session"),
    path("deadline/", views.deadline, name="deadline"),
    path("close/", views.close, name="close-leave"),
    path("close/then/<int:opening>/", views.close, name="close-leave"),
    path("reopen/", views.reopen, name="reopen-leave"),
    path("retry/", views.retry, name="retry-step"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("sessions/", views.sessions, name="sessions"),
    path("sessions/start/", views.start, name="start-session"),
    path("sessions/new/", views.plan, name="plan-session"),
    path("sessions/<int:pk>/", include(of_session)),
    path("items/<int:pk>/fence/", views.fence_treasure, name="fence"),
    path("characters/<int:pk>/farewell/", views.farewell, name="farewell"),
    path("characters/<int:pk>/bring-back/", views.bring_back, name="bring-back"),
    path("characters/<int:pk>/discard/", views.discard, name="discard"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
