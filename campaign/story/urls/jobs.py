from django.urls import URLPattern, URLResolver, include, path

from campaign.story.services import job_loads, jobs, layers
from campaign.story.views import job_steps, timeline
from campaign.story.views.jobs import board

of_job = [
    path("take/", job_steps.step, {"act": jobs.take}, name="take-job"),
    path("put-back/", job_steps.gm_step, {"act": jobs.put_back}, name="put-back-job"),
    path("pay/", job_steps.pay, name="pay-job"),
    path("fail/", job_steps.gm_step, {"act": jobs.fail}, name="fail-job"),
    path("reopen/", job_steps.gm_step, {"act": jobs.reopen}, name="reopen-job"),
    path("twist/", job_steps.roll_twist, name="roll-twist"),
    path("load/", job_steps.load, name="load-job"),
    path("unload/", job_steps.step, {"act": job_loads.unload}, name="unload-job"),
    path("layers/new/", job_steps.add_layer, name="add-layer"),
]
of_layer = [
    path("", job_steps.edit_layer, name="edit-layer"),
    path("reveal/", job_steps.layer_step, {"act": layers.reveal}, name="reveal-layer"),
    path("hide/", job_steps.layer_step, {"act": layers.hide}, name="hide-layer"),
    path("up/", job_steps.layer_step, {"act": layers.move_up}, name="move-layer"),
    path("delete/", job_steps.layer_step, {"act": layers.delete}, name="delete-layer"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("timeline/", timeline.timeline, name="timeline"),
    path("jobs/", board, name="jobs"),
    path("jobs/<int:pk>/", include(of_job)),
    path("jobs/layers/<int:pk>/", include(of_layer)),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
