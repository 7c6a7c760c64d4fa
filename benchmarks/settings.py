"""The real settings, with one more page: the floor that the others are measured against."""

from campaign.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
# Nobody signs in with a password here, and the benchmark registers thousands of people.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
