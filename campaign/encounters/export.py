"""Encounters and animal tables in an export."""

from collections.abc import Iterable
from typing import Literal

from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.sections import Section, add_sections
from campaign.encounters.models import AnimalTable, Encounter, OwnChart, Theme
from rules.encounters.findings import Finding
from rules.encounters.reference import CHARTS

Question = Literal["terrain", "diet", "lifeless", "encounter_on", "law_level", "occasion"]


def register() -> None:
    """Add this app's models to every export and import."""
    texts = checks.of_type(dict[str, str])
    findings = checks.list_of(checks.parses_as(Finding))
    add_sections(
        Section("themes", Theme, "id world text", via="world__campaign"),
        Section(
            "charts",
            OwnChart,
            "id key entries",
            field_checks={"key": checks.one_of(CHARTS), "entries": texts},
        ),
        Section(
            "animal_tables",
            AnimalTable,
            "id world terrain dice is_lifeless findings",
            field_checks={"findings": findings},
            row_checker=checks.each_row(_check_animal_table),
        ),
        Section(
            "encounters",
            Encounter,
            "id world table kind asked title findings at",
            field_checks={
                "asked": checks.of_type(dict[Question, str | int | bool | None]),
                "findings": findings,
            },
            row_checker=checks.each_row(lambda row: check_findings(row.found.values())),
        ),
    )


def _check_animal_table(table: AnimalTable) -> None:
    """Refuse a table that lacks a row for some total, or has a broken one."""
    require(len(table.findings) == 5 * table.dice + 1, "It needs a finding for each total.")
    check_findings(table.rows.values())


def check_findings(findings: Iterable[Finding]) -> None:
    """Refuse a finding, or one that followed from it, with an unknown table or a broken animal."""
    for finding in findings:
        for key in finding.charts:
            require(key in CHARTS, f"There is no table “{key}”.")
        if finding.animal:
            require(finding.animal.stat_block, "Its animal has no figures.")
        check_findings(finding.sequels)
