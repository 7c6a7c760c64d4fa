from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.http import require_POST

from campaign.sessions.views import departures, ending, planning, session, shore_leave, story

of_session = [
    path("", session.detail, name="session"),
    path("edit/", planning.edit, name="edit-session"),
    path("reply/", planning.reply, name="reply"),
    path("cancel/", planning.cancel, name="cancel-session"),
    path("open/", planning.open_session, name="open-session"),
    path("take-back/", planning.take_back, name="take-back"),
    path("log/<slug:kind>/", require_POST(session.detail), name="log-award"),
    path("awards/<int:award>/strike/", session.strike, name="strike"),
    path("end/", ending.end_or_correct, {"correcting": False}, name="end-session"),
    path("correct/", ending.end_or_correct, {"correcting": True}, name="correct-session"),
    path("recap/", story.edit, name="edit-recap"),
    path("recap/reset/", story.reset, name="reset-recap"),
    path("deadline/", shore_leave.deadline, name="deadline"),
    path("close/", shore_leave.close, name="close-leave"),
    path("close/then/<int:opening>/", shore_leave.close, name="close-leave"),
    path("reopen/", shore_leave.reopen, name="reopen-leave"),
    path("retry/", session.retry, name="retry-step"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("sessions/", session.session_list, name="sessions"),
    path("sessions/start/", planning.start, name="start-session"),
    path("sessions/new/", planning.plan, name="plan-session"),
    path("sessions/<int:pk>/", include(of_session)),
    path("items/<int:pk>/fence/", session.fence_treasure, name="fence"),
    path("characters/<int:pk>/farewell/", departures.farewell, name="farewell"),
    path("characters/<int:pk>/bring-back/", departures.bring_back, name="bring-back"),
    path("characters/<int:pk>/discard/", departures.discard, name="discard"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
