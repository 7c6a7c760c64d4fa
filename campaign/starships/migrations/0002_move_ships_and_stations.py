from typing import Any

from django.db import migrations


def move(apps: Any, schema_editor: Any) -> None:
    """Give each craft its ship, and bring both games' stations here.

    Room aboard was not counted before, so a craft that is inside another counts as overruled.
    """
    ship = apps.get_model("starships", "Ship")
    station = apps.get_model("starships", "Station")
    deeds = apps.get_model("market", "Item").objects.filter(goods__kind__in=["ship", "vehicle"])
    ship.objects.bulk_create(
        ship(item_id=each.pk, campaign_id=each.campaign_id, is_overruled=bool(each.aboard_id))
        for each in deeds
    )
    station.objects.bulk_create(
        station(
            ship_id=each.item_id,
            role=each.role,
            character_id=each.character_id,
            retainer_id=each.retainer_id,
        )
        for each in apps.get_model("machinations", "Station").objects.order_by("pk")
    )
    station.objects.bulk_create(
        station(
            fate_ship_id=each.ship_id,
            role=each.skill,
            rank=each.rank,
            character_id=each.character_id,
        )
        for each in apps.get_model("fleet", "CrewStation").objects.order_by("pk")
    )


class Migration(migrations.Migration):
    dependencies = [("starships", "0001_initial")]

    operations = [migrations.RunPython(move, migrations.RunPython.noop)]
