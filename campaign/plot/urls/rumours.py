from django.urls import URLResolver, include, path

from campaign.plot.services.rumours import delete, tell
from campaign.plot.views import generators, rumours, votes

in_campaign = [
    path("rumours/", rumours.index, name="rumours"),
    path("rumours/new/", rumours.add, name="add-rumour"),
    path("rumours/<int:pk>/", rumours.edit, name="edit-rumour"),
    path("rumours/<int:pk>/tell/", rumours.step, {"act": tell}, name="tell-rumour"),
    path("rumours/<int:pk>/delete/", rumours.step, {"act": delete}, name="delete-rumour"),
    path("encounters/<int:pk>/findings/<int:finding>/keep/", generators.keep, name="keep-finding"),
    path("encounters/lines/<slug:deck>/", generators.edit_table, name="generator-table"),
    path("jobs/<int:pk>/vote/", votes.vote, name="vote-for-job"),
    path("jobs/<int:pk>/withdraw/", votes.withdraw, name="withdraw-job-vote"),
    path("jobs/<int:pk>/talk/", votes.comment, name="comment-on-job"),
    path("jobs/comments/<int:pk>/delete/", votes.delete_comment, name="delete-comment"),
]
urlpatterns: list[URLResolver] = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
