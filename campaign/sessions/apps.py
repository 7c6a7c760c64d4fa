from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "campaign.sessions"
    label = "game_sessions"  # Django's own app is already called "sessions".

    def ready(self) -> None:
        from campaign.sessions import export, plugins, search

        export.register()
        plugins.register()
        search.register()
