"""What spares a phone a trip to the site: files that it keeps, and redirects followed for it."""

import re

from django.contrib.staticfiles import finders
from django.test import Client

from campaign.core.joined_files import JOINED, contents_of
from campaign.core.paths import StaticFiles
from tests.table import browser_of, fresh, purse

IN_ONE_TRIP = {"HX-Request": "true", "Follow-Redirect": "true"}


def test_a_browser_keeps_each_of_a_pages_files_for_good(table):
    page = browser_of(table.ann).get(table.ace.get_absolute_url()).text
    files = set(re.findall(r'(?:href|src)="(/static/[^"#]+)', page))
    assert len(files) > 10
    for address in files:
        assert "?" in address or "/emblems/" in address
        assert "immutable" in Client().head(address)["Cache-Control"]
    assert "immutable" not in Client().head("/static/map/board.js")["Cache-Control"]


def test_a_files_address_changes_with_its_contents(tmp_path, monkeypatch):
    file = tmp_path / "app.js"
    monkeypatch.setattr(finders, "find", lambda name: str(file))
    file.write_text("123456789")
    assert StaticFiles().url("app.js") == "/static/app.js?cbf43926"  # CRC-32's check value.
    file.write_text("12345678")
    assert StaticFiles().url("app.js") != "/static/app.js?cbf43926"


def test_a_joined_file_is_its_parts_in_order_and_its_address_follows_them(tmp_path, monkeypatch):
    monkeypatch.setattr(finders, "find", lambda name: str(tmp_path / name))
    (tmp_path / "app.js").write_text("12345")
    (tmp_path / "place.js").write_text("6789")
    assert StaticFiles().url("every-page.js") == "/static/every-page.js?cbf43926"
    answer = Client().get("/static/every-page.js")
    assert (answer.text, answer["Content-Type"]) == ("123456789", "text/javascript; charset=utf-8")


def test_every_part_of_a_joined_file_is_there_and_ends_its_last_line():
    for parts in JOINED.values():
        assert [part for part in parts if not contents_of(part).endswith(b"\n")] == []


def test_a_part_that_is_edited_is_served_at_once_while_debugging(tmp_path, monkeypatch, settings):
    settings.DEBUG = True
    monkeypatch.setattr(finders, "find", lambda name: str(tmp_path / "part"))
    browser = Client()
    for text in ("a", "b"):
        (tmp_path / "part").write_text(text)
        answer = browser.get("/static/every-page.js")
        assert (answer.text, answer["Cache-Control"]) == (text * 2, "no-cache")


def test_a_script_gets_the_page_that_its_form_leads_to(table):
    wound = {"pool": "hit-points", "amount": 3, "sign": -1}
    url = table.url("change-pool", table.ace)
    answer = browser_of(table.ann).post(url, wound, headers=IN_ONE_TRIP)
    assert answer["Content-Location"] == table.ace.get_absolute_url()
    assert '<span class="big">5</span>' in answer.text
    assert "data-posted" not in answer.text
    assert browser_of(table.ann).post(url, wound).status_code == 302
    assert fresh(table.ace).health.current == 2


def test_its_message_is_shown_once_and_a_repeat_buys_nothing(table):
    ann = browser_of(table.ann)
    order = {"buy": "ranged-weapon/pistol-high-calibre@10000", "buyer": table.ace.pk}
    order |= {"terms": 0, "once": "key"}
    first, second = (ann.post(table.url("shop"), order, headers=IN_ONE_TRIP) for _ in range(2))
    assert "That leaves 650 gp" in first.text
    assert "sent twice, and done once" in second.text
    assert "That leaves" not in second.text
    assert purse(table.ace) == 650


def test_someone_who_is_signed_out_is_still_redirected(table):
    answer = Client().post(table.url("shop"), headers=IN_ONE_TRIP)
    assert answer.url.startswith("/sign-in/")
