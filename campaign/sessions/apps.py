from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "campaign.sessions"
    label = "game_sessions"  # Django's own app is already called "sessions".
