"""What pip installed, away from the checkout. `.ci/wheel` runs these."""

import os
import re
import stat
import subprocess
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.browser.site import ROOT, SERVICES, Site, until
from tests.campaign.hosting.sites import DUMPS, unpacked
from tests.faults.crew import Crew, make_owner
from tests.faults.servers import set_up

INSTALLED = Path(os.environ["TEST_INSTALLED"])
PLACES = {"campaign": "", "rules": "", "templates": "campaign", "static": "campaign"}


@pytest.fixture
def site(tmp_path):
    (empty := tmp_path / "empty").mkdir()
    site = Site(empty, installed=INSTALLED)
    site.log = tmp_path / "log"
    del site.env["DJANGO_SETTINGS_MODULE"], site.env["SHORELEAVE_DATA_DIR"]
    site.env["XDG_DATA_HOME"] = str(tmp_path / "home")
    return site


def fetch(url):
    with urlopen(url) as answer:
        return answer.read()


def play(site):
    page = fetch(site.setup_link).decode()
    assert "Create the site owner" in page
    files = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
    assert any(each.startswith("/static/every-page.js?") for each in files)
    assert all(fetch(site.url + file) for file in files)
    crew = Crew(site, make_owner(site))
    crew.pay_out()
    assert crew.buy_a_pistol() == 201
    crew.step("close")
    crew.reaches("settled")
    crew.assert_closed_once(pistols=1)
    assert "The books balance" in site.manage("audit")


def passes_its_health_check(site, name):
    check = site.at_its_address(SERVICES[name]["healthcheck"]["test"]).replace("$$", "$")
    check = check.replace("redis-cli", f"redis-cli -p {site.redis.port}")
    env = site.env | {"PGPORT": str(site.postgres.port)}
    return not subprocess.run(check, shell=True, cwd=site.folder, env=env).returncode


def test_no_file_is_left_out():
    [packages] = INSTALLED.parent.glob("lib/*/site-packages")
    wanted = [
        packages / place / file.relative_to(ROOT)
        for folder, place in PLACES.items()
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and file.suffix != ".pyc"
    ]
    assert wanted
    assert [file for file in wanted if not file.exists()] == []


def test_serve_runs_from_an_empty_folder_and_its_data_is_found_from_any_other(site, tmp_path):
    with set_up(site, "serve"):
        play(site)
    assert list(site.folder.iterdir()) == []
    data = tmp_path / "home/shoreleave"
    assert stat.S_IMODE(data.stat().st_mode) == 0o700
    assert f"Database: {data}/shoreleave.sqlite3" in site.log.read_text()
    assert "Traceback" not in site.log.read_text()
    site.folder = tmp_path
    assert "Campaigns checked: 1" in site.manage("audit")


def test_a_site_in_a_data_folder_of_its_own_goes_on_and_is_found_from_any_other(site, tmp_path):
    (data := site.folder / "data").mkdir()
    unpacked(DUMPS / "0.1.0.sql.gz", data / "shoreleave.sqlite3")
    with set_up(site, "serve"):
        pass
    site.folder = tmp_path
    assert "Campaigns checked: 3" in site.manage("audit")

    data.rename(tmp_path / "unplugged")
    assert f"The site's data was in {data}" in site.refusal("serve")
    assert not data.exists()


def test_the_commands_and_health_checks_of_the_compose_file(site):
    site.env["SHORELEAVE_DATA_DIR"] = str(site.folder)  # As the image sets it.
    with set_up(site, "compose"):
        assert SERVICES.keys() == {*site.commands, "migrate", "caddy", "postgres", "redis"}
        play(site)
        for name in SERVICES.keys() - {"migrate", "caddy"}:
            until(lambda name=name: passes_its_health_check(site, name))
        assert "Traceback" not in site.log.read_text()

        site.kill("worker")
        assert not passes_its_health_check(site, "worker")  # Though the courier still answers.
        site.stop(*site.processes)
        for schedule in site.folder.glob("beat-schedule*"):
            os.utime(schedule, (0, 0))
    assert not any(passes_its_health_check(site, n) for n in ("web", "beat", "postgres", "redis"))
