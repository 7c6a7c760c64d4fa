import unicodedata

from django.apps.registry import Apps
from django.db import migrations


def keep_existing_addresses(apps: Apps, schema_editor: object) -> None:
    """Count each account's present address as confirmed, and forget allauth's copies of old ones."""
    apps.get_model("account", "EmailAddress").objects.all().delete()
    for player in apps.get_model("players", "Player").objects.exclude(email=""):
        visible = (letter for letter in player.email if unicodedata.category(letter) != "Cf")
        player.email = "".join(visible)
        player.email_is_confirmed = True
        player.save()


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("players", "0003_confirmed_addresses"),
    ]

    operations = [migrations.RunPython(keep_existing_addresses, migrations.RunPython.noop)]
