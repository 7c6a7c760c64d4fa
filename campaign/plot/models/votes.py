"""The crew's votes on the next job, and its talk under each."""

from django.db import models
from django.utils import timezone

from campaign.crews.models import Campaign, Member
from campaign.story.models import Job


class Vote(models.Model):
    """The job that one member wants to do next."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="job_votes")
    member = models.OneToOneField(Member, models.CASCADE, related_name="job_vote")
    job = models.ForeignKey(Job, models.CASCADE, related_name="votes")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.member} for {self.job}"


class CommentQuerySet(models.QuerySet["Comment"]):
    def seen_by(self, member: Member) -> "CommentQuerySet":
        """Keep those under the jobs that this member may see."""
        return self.filter(job__in=member.campaign.jobs.seen_by(member)).select_related("author")


class Comment(models.Model):
    """Something that a member said under a job."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="job_comments")
    job = models.ForeignKey(Job, models.CASCADE, related_name="comments")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    text = models.CharField(max_length=500)
    at = models.DateTimeField(default=timezone.now)

    objects = CommentQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text
