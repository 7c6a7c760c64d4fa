"""The API of jobs and their layers."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import created_response
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.crews.lock import locked
from campaign.story.api.job_serializers import (
    JobSerializer,
    LayerChanges,
    LayerSerializer,
    Loading,
    NewJob,
    NewLayer,
    Paying,
)
from campaign.story.models import Job
from campaign.story.services import job_loads, jobs, layers


class Jobs(CampaignList):
    """The campaign's jobs, oldest first. Players get only the public ones."""

    serializer_class = JobSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Job]:
        seen = self.me.campaign.jobs.seen_by(self.me)
        return seen.select_related("patron__note", "world").prefetch_related("layers")

    @extend_schema(request=NewJob, responses={201: JobSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Add a job, with the note that is its page."""
        return created_response(self.show(JobSerializer, jobs.add(by=self.me, **self.read(NewJob))))


class JobEndpoint(MemberEndpoint[Job]):
    model = Job
    serializer_class = JobSerializer
    has_secrets = True
    gm_writes = True

    def job_response(self) -> Response:
        """Answer with the job as it now is."""
        return Response(self.show(JobSerializer, self.subject))


class JobDetail(JobEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """A job, as the caller may read it."""
        return self.job_response()

    @extend_schema(request=NewJob)
    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are given. A `state` of `done` closes it without paying."""
        jobs.edit(job=self.subject, by=self.me, **self.read(NewJob, partial=True))
        return self.job_response()


class Take(JobEndpoint):
    gm_writes = False

    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Take a job that is on offer. Any advance goes to the crew purse."""
        jobs.take(job=self.subject, by=self.me)
        return self.job_response()


class Pay(JobEndpoint):
    @extend_schema(request=Paying)
    def post(self, request: Request, id: int) -> Response:
        """Put its pay into a session as an award, and close it. A second time is a 409."""
        jobs.pay(job=self.subject, by=self.me, **self.read(Paying))
        return self.job_response()


class Load(JobEndpoint):
    gm_writes = False

    @extend_schema(request=Loading)
    def post(self, request: Request, id: int) -> Response:
        """Put a taken job's cargo and passengers aboard a ship. 409 if they do not fit."""
        job_loads.load(job=self.subject, by=self.me, **self.read(Loading))
        return self.job_response()


class Unload(JobEndpoint):
    gm_writes = False

    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Hand over its cargo and passengers."""
        job_loads.unload(job=self.subject, by=self.me)
        return self.job_response()


class Layers(JobEndpoint):
    @extend_schema(request=NewLayer, responses={201: LayerSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Put a hidden layer under the others."""
        layer = layers.add(job=self.subject, by=self.me, **self.read(NewLayer))
        return created_response(self.show(LayerSerializer, layer))


class LayerDetail(JobEndpoint):
    @extend_schema(request=LayerChanges, responses=LayerSerializer)
    def patch(self, request: Request, id: int, layer: int) -> Response:
        """Reword a layer, reveal it if it is next, or hide it and those after it."""
        found = get_object_or_404(self.subject.layers, pk=layer)
        changes = self.read(LayerChanges, partial=True)
        with locked(self.me.campaign, found):
            if "text" in changes:
                layers.edit(layer=found, text=changes["text"], by=self.me)
            if changes.get("revealed", found.is_revealed) != found.is_revealed:
                change = layers.hide if found.is_revealed else layers.reveal
                change(layer=found, by=self.me)
        return Response(self.show(LayerSerializer, found))

    def delete(self, request: Request, id: int, layer: int) -> Response:
        """Delete a layer."""
        layers.delete(layer=get_object_or_404(self.subject.layers, pk=layer), by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("campaigns/<int:id>/jobs/", Jobs.as_view()),
    path("jobs/<int:id>/", JobDetail.as_view()),
    path("jobs/<int:id>/take/", Take.as_view()),
    path("jobs/<int:id>/pay/", Pay.as_view()),
    path("jobs/<int:id>/load/", Load.as_view()),
    path("jobs/<int:id>/unload/", Unload.as_view()),
    path("jobs/<int:id>/layers/", Layers.as_view()),
    path("jobs/<int:id>/layers/<int:layer>/", LayerDetail.as_view()),
]
