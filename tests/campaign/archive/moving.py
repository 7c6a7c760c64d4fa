"""Exporting and importing, as the API does it."""

import json
import re
from pathlib import Path

from django.db import connection

from campaign.core.export.sections import all_sections
from campaign.crews.models import Member
from campaign.players.models import Player
from tests.table import api_of

FIXTURE = Path(__file__).with_name("format-1.json")
IMPORT = "/api/v1/campaigns/import/"
SITE_ID = re.compile(r".{0,60}\b77\d\d0\d{3}\b.{0,30}")


def offset_ids():
    """Each table counts on from a number of its own, which `SITE_ID` finds in any text."""
    with connection.cursor() as cursor:
        for at, section in enumerate(all_sections().values()):
            table = section.model._meta.db_table
            start = 77_000_000 + at * 10_000
            if "id" not in section.fields:
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, start])
            else:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, start]
                )


def export(gm):
    response = api_of(gm).get(f"/api/v1/campaigns/{gm.campaign_id}/export/")
    assert response.status_code == 200
    return response.json()


def newcomer():
    return Player.objects.get_or_create(username="newcomer")[0]


def send(file, **headers):
    body = file if isinstance(file, bytes) else json.dumps(file)
    return api_of(newcomer()).post(IMPORT, body, content_type="application/json", headers=headers)


def imported(file):
    """The seat of the new campaign's GM."""
    response = send(file)
    assert response.status_code == 201, response.text
    return Member.objects.get(campaign=response.json()["id"], user=newcomer(), role="gm")


def moved(gm):
    """Import the campaign, and check that no id of this site left it and that nothing changed."""
    file = export(gm)
    assert SITE_ID.findall(json.dumps(file)) == []
    new = imported(file)
    for seat in file["members"]:
        seat["name"] = "newcomer" if seat["role"] == "gm" else seat["name"]
    assert export(new) == file
    return new


def census():
    return {name: each.model._base_manager.count() for name, each in all_sections().items()}
