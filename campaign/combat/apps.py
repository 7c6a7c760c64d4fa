from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "campaign.combat"
    label = "fights"  # Existing databases and backups name its tables and migrations by this.
