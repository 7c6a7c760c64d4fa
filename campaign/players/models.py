from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class Player(AbstractUser):
    """Anyone who can sign in. A superuser is a site owner."""

    first_name = last_name = None  # type: ignore[assignment]
    time_zone = models.CharField(max_length=64, default="UTC")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_in_any_case",
                violation_error_message="Someone already has that username.",
            )
        ]

    def clean(self) -> None:
        super().clean()
        self.email = self.email.lower()  # A password reset looks addresses up in lower case.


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
