"""The drafts of a released database, in its rows and in its sessions, outlast the migration."""

import json

import pytest

from tests.campaign.hosting.sites import DUMPS, figure, run_sql, site_in, unpacked

NEW = {"name": "Zed", "tab": "hoses", "on": "", "hobby": "Darts", "picks": [{"key": "odd"}]}
ADVANCE = {"name": "Gravel", "tab": "skills", "on": "", "based_on": 2, "picks": [{"key": "shoot"}]}
SESSIONS = {
    "2001-01-01": {"bench/2/5/True": ADVANCE},  # Expired.
    "2098-01-01": {"bench/2/None/True": NEW | {"name": "Older"}, "bench/2/6/False": ADVANCE},
    "2099-01-01": {"bench/2/None/True": NEW, "bench/2/999/False": ADVANCE, "theme": "dark"},
    "2099-02-02": {"bench/999/None/True": NEW},  # Its campaign was erased.
}
ENCODE = f"""
import json
from django.contrib.sessions.backends.db import SessionStore
print(json.dumps({{day: SessionStore().encode(data) for day, data in {SESSIONS}.items()}}))
"""
FROM_PAPER = """
INSERT INTO machinations_draft (id, name, build, rolls, paper, submitted, member_id, page, step)
SELECT 40, 'Dot', build, rolls, '{"xp": 0, "money": 500, "gear": "Idol"}', 1, 1, 'tab-a', 'skills'
FROM characters_character c, characters_revision r WHERE c.id = 1 AND r.id = c.revision_id;
"""
READ = """
import json
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from campaign.characters.models import Draft
settings.ALLOWED_HOSTS = ["*"]
client = Client()
client.force_login(Draft.objects.first().member.user)
pages = ["1/drafts/40/", "2/nameless/characters/new/", "2/nameless/characters/6/develop/"]
print(json.dumps({
    "drafts": list(Draft.objects.order_by("member", "name").values()),
    "pages": [client.get(f"/campaigns/{page}").text for page in pages],
    "left": Session.objects.get(pk="2099-01-01").get_decoded(),
}))
"""


@pytest.mark.slow
def test_both_games_drafts_are_carried_over(tmp_path):
    site = site_in(tmp_path / "site")
    old = unpacked(DUMPS / "0.1.0.sql.gz", tmp_path / "backup")
    run_sql(old, FROM_PAPER)
    for day, data in json.loads(site.manage("shell", "--no-imports", "-c", ENCODE)).items():
        run_sql(old, f"INSERT INTO django_session VALUES ('{day}', '{data}', '{day} 00:00:00');")
    site.manage("restore", old)
    found = json.loads(site.manage("shell", "--no-imports", "-c", READ))

    dot, gravel, zed = found["drafts"]
    assert dot == {
        "id": 40,
        "member_id": 1,
        "character_id": None,
        "is_advance": False,
        "based_on": None,
        "name": "Dot",
        "build": json.loads(figure(old, "SELECT build FROM machinations_draft")),
        "rolls": json.loads(figure(old, "SELECT rolls FROM machinations_draft")),
        "paper": {"xp": 0, "money": 500, "gear": "Idol"},
        "submitted": True,
        "step": "skills",
        "subject": "",
        "page": "tab-a",
    }
    assert (gravel["character_id"], gravel["is_advance"], gravel["based_on"]) == (6, True, 2)
    assert (zed["name"], zed["is_advance"], zed["step"]) == ("Zed", False, "hoses")
    assert zed["build"] == {"hobby": "Darts", "picks": [{"key": "odd"}]}
    review, new, advance = found["pages"]
    assert ("Idol" in review, "Remove Odd" in new, "Remove Shoot" in advance) == (True, True, True)
    assert found["left"] == {"theme": "dark"}
