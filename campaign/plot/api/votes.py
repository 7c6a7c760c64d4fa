"""The API of votes on the next job, and of the talk under one."""

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, created_response
from campaign.core.forms import max_length_of
from campaign.crews.access import MemberEndpoint
from campaign.plot.models import Comment
from campaign.plot.services import votes
from campaign.story.api.job_serializers import JobSerializer
from campaign.story.api.jobs import JobEndpoint


class CommentSerializer(serializers.ModelSerializer[Comment]):
    author_name = serializers.CharField(source="author.name")

    class Meta:
        model = Comment
        fields = ["id", "job", "author", "author_name", "text", "at"]


class NewComment(Body):
    text = serializers.CharField(max_length=max_length_of(Comment, "text"))


class Votes(JobEndpoint):
    gm_writes = False

    @extend_schema(request=None, responses={201: JobSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Give this job the caller's one vote. 409 unless it is public and on offer."""
        votes.vote(job=self.subject, by=self.me)
        return created_response(self.show(JobSerializer, self.subject))

    def delete(self, request: Request, id: int) -> Response:
        """Withdraw the caller's vote, if it is for this job."""
        votes.withdraw(job=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Comments(JobEndpoint, ListAPIView[Comment]):
    """The talk under a job, oldest first."""

    serializer_class = CommentSerializer  # type: ignore[assignment]
    gm_writes = False

    def get_queryset(self) -> QuerySet[Comment]:
        return self.subject.comments.select_related("author")

    @extend_schema(request=NewComment, responses={201: CommentSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Say something under a public job."""
        comment = votes.comment(job=self.subject, by=self.me, **self.read(NewComment))
        return created_response(self.show(CommentSerializer, comment))


class CommentDetail(MemberEndpoint[Comment]):
    model = Comment
    serializer_class = CommentSerializer
    has_secrets = True

    def delete(self, request: Request, id: int) -> Response:
        """Delete a comment: the caller's own or, for a GM, any."""
        votes.delete_comment(comment=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("jobs/<int:id>/votes/", Votes.as_view()),
    path("jobs/<int:id>/comments/", Comments.as_view()),
    path("comments/<int:id>/", CommentDetail.as_view()),
]
