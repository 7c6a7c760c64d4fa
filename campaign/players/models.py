from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import dateformat

MOMENT = "D j M Y, H:i T"
LONGEST_PASSWORD = 200
TAKEN = "Someone already has that username."


class Player(AbstractUser):
    """Anyone who can sign in. A superuser is a site owner."""

    first_name = last_name = None  # type: ignore[assignment]
    time_zone = models.CharField(max_length=64, default="UTC")
    wants_mail = models.BooleanField("send me my news by mail", default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message=TAKEN
            )
        ]

    def clean(self) -> None:
        super().clean()
        self.email = self.email.lower()  # A password reset looks addresses up in lower case.

    @property
    def gets_mail(self) -> bool:
        return settings.MAIL_IS_SET_UP and self.is_active and self.wants_mail and bool(self.email)

    def local(self, when: datetime) -> str:
        return dateformat.format(when.astimezone(ZoneInfo(self.time_zone)), MOMENT)


class ApiToken(models.Model):
    """Only the key's digest is stored, so a leaked database signs nobody in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
