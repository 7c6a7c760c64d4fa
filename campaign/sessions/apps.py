from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "campaign.sessions"
    label = "game_sessions"  # Django's own app is already called "sessions".

    def ready(self) -> None:
        from campaign.characters import services as characters
        from campaign.sessions import attendance, levels

        characters.seated.connect(attendance.seat)
        characters.rolled_back.connect(levels.correct_recaps)
