from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "campaign.sessions"
    label = "game_sessions"  # Django's own app is already called "sessions".

    def ready(self) -> None:
        from campaign.characters.services import revisions as characters
        from campaign.sessions.services import attendance, level_corrections

        characters.seated.connect(attendance.seat)
        characters.rolled_back.connect(level_corrections.correct_recaps)
