from django.apps import AppConfig


class LedgerConfig(AppConfig):
    name = "campaign.ledger"

    def ready(self) -> None:
        from campaign.ledger import export

        export.register()
