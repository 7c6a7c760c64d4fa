from django.core import checks

from rules.catalogue import Catalogue, Entry
from rules.registry import GAMES


def catalogue_errors():
    return [each.msg for each in checks.run_checks() if each.id == "rules.E001"]


def test_the_system_check_reports_a_bad_catalogue(monkeypatch):
    assert catalogue_errors() == []
    bad = Catalogue("Cats", Entry("jones", "Jones", ""))
    monkeypatch.setitem(GAMES["mother"].catalogues, "cats", bad)
    assert catalogue_errors() == ["Cats: 'jones' needs a name and a summary."]
