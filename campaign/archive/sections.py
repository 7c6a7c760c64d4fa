"""What an export holds. This one table drives both the export and the import."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db.models import Field, Model, QuerySet

FORMAT = 1


@dataclass(frozen=True)
class Section:
    name: str
    label: str
    exported: str
    """A field that was added since the format's first release ends in `?`: old files lack it."""
    via: str = "campaign"
    """The path from a row to its campaign."""
    left_out: str = ""
    is_new: bool = False
    """It was added since the format's first release, so old files lack it."""

    @cached_property
    def model(self) -> type[Model]:
        return apps.get_model(self.label)

    @cached_property
    def fields(self) -> dict[str, "Field[Any, Any]"]:
        names = self.exported.replace("?", "").split()
        return {name: self.model._meta.get_field(name) for name in names}  # type: ignore[misc]

    @cached_property
    def targets(self) -> dict[str, str]:
        """The section that each foreign key or many-to-many field refers to."""
        names = {section.model: name for name, section in SECTIONS.items()}
        return {n: names[f.related_model] for n, f in self.fields.items() if f.related_model}

    @cached_property
    def connected_later(self) -> list[str]:
        """Its lists, and its keys to itself or a later section. They wait until every row is in."""
        earlier = list(SECTIONS)[: list(SECTIONS).index(self.name)]
        return [
            name
            for name, target in self.targets.items()
            if target not in earlier or self.fields[name].many_to_many
        ]

    def rows_of(self, campaign: Model) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.via: campaign.pk}).order_by("pk")

    def is_optional(self, field: str) -> bool:
        return f"{field}?" in self.exported.split()


# An id inside a text or a document may only refer to a section above its own: see `ids.py`.
# fmt: off
SECTIONS = {each.name: each for each in (
    Section("campaign", "crews.Campaign",
            "id name game house_rules options newcomer_xp has_fleet era created_at",
            via="pk", left_out="version archived_at deleted_at is_partial"),
    Section("members", "crews.Member", "id name role removed_at real_dice", left_out="user"),
    Section("activity", "crews.Activity", "id by text at"),
    Section("accounts", "ledger.Account", "id owner currency name balance"),
    Section("loans", "market.Loan",
            "id name price paid_before due_at_start taken_at called_in sessions_before?"),
    Section("homebrew", "market.Homebrew", "id name summary shelf price like modifiers"),
    Section("sessions", "game_sessions.Session",
            "id title state number planned_for ended_at ending division continued deadline "
            "reminded closed_at loans_first closing_notes recap ended_after? closed_after? "
            "correction_waits? closing_warnings?",
            left_out="queued_at failures failure retry_at"),
    Section("characters", "characters.Character",
            "id player name status purse xp counters revision veteran rolls spent biography notes "
            "story_version portrait_version epitaph heir left_at"),
    Section("revisions", "characters.Revision", "id character number level build reason by at",
            via="character__campaign"),
    Section("conditions", "characters.Condition", "id character label key target amount",
            via="character__campaign"),
    Section("earlier_notes", "characters.EarlierNotes", "id character author text",
            via="character__campaign", is_new=True),
    Section("portraits", "characters.Portrait", "character webp", via="character__campaign"),
    Section("transfers", "ledger.Transfer",
            "id source destination amount source_balance destination_balance kind reason by at "
            "effect refund_of"),
    Section("items", "market.Item",
            "id holder name goods quantity value equipped receipt era left_by shares upgrades loan "
            "listing summary modifiers fitted treasure wrecked wear pawned_for aboard "
            "earlier_designs?"),
    Section("market", "market.Market", "is_open level hidden version"),
    Section("offers", "market.Offer", "id listing price stock"),
    Section("funds", "market.Fund", "id buyer name goods quantity on_loan by"),
    Section("pledges", "market.Pledge", "id fund payer amount price?", via="fund__campaign"),
    Section("orders", "market.Order",
            "id owner position kind label recipient goods quantity limit loan by"),
    Section("attendances", "game_sessions.Attendance",
            "id session character xp_share loot_share loot_by_hand level_reached",
            via="session__campaign"),
    Section("replies", "game_sessions.Reply", "id session member answer outdated",
            via="session__campaign"),
    Section("awards", "game_sessions.Award", "id session label data loot item found fenced",
            via="session__campaign"),
    Section("fights", "fights.Fight", "id name phase state is_awarded session"),
    Section("lines", "fights.Line", "id by text told total is_typed fight at", left_out="step"),
    Section("fleet_tables", "fleet.HouseTables", "id changed"),
    Section("starships", "fleet.Ship", "id name faction design condition"),
    Section("posts", "fleet.Post", "id ship character skill rank", via="ship__campaign"),
    Section("battles", "fleet.Battle", "id name phase state lines"),
    Section("sectors", "galaxy.Sector", "id name seed full_seed? is_quadrant density stars throws"),
    Section("worlds", "galaxy.World",
            "id sector column row is_revealed name stars size moons types neighbours government "
            "authority individualism allegiance religion believers population culture feature "
            "hook throws description notes price_level"),
    Section("legs", "galaxy.Leg", "id world at usual_level"),
    Section("themes", "encounters.Theme", "id world text", via="world__campaign"),
    Section("charts", "encounters.OwnChart", "id key entries"),
    Section("animal_tables", "encounters.AnimalTable",
            "id world terrain dice is_lifeless findings"),
    Section("encounters", "encounters.Encounter", "id world table kind asked title findings at"),
    Section("people", "encounters.Person",
            "id world name role attitude notes history is_patron job needs reward own_truths "
            "truth encounter? finding?"),
    Section("notes", "journal.Note",
            "id kind title body gm_part secret session done author editor edited_at"),
    Section("links", "journal.Link", "id source name in_gm_part note character world item person",
            via="source__campaign"),
    Section("drafts", "machinations.Draft",
            "id member character based_on name build rolls paper submitted step",
            via="member__campaign", left_out="page"),
    Section("races", "machinations.Race", "id name traits by"),
    Section("designs", "machinations.Design", "id name goods by"),
    Section("menaces", "machinations.Menace", "id name design"),
    Section("retainers", "machinations.Retainer", "id hired_by key name wage owed"),
    Section("businesses", "machinations.Business", "id founder name level"),
    Section("lifestyles", "machinations.Living", "character chosen prepaid",
            via="character__campaign"),
    Section("stations", "machinations.Station", "id item role character retainer",
            via="item__campaign"),
    Section("nights", "machinations.Night", "id session character lost result verdict felt_in"),
    Section("hooks", "machinations.Hook", "id night owed"),
    Section("arrivals", "machinations.Arrival", "id session character prepaid hit_points",
            via="session__campaign"),
    Section("checks", "nameless.Roll", "id character label stored era is_secret at"),
    Section("petitions", "nameless.Petition", "id character by label picks goods"),
    Section("notices", "crews.Notice", "id member text url at",
            via="member__campaign", left_out="tries_left"),
)}
# fmt: on

LEFT_OUT = {
    *("players.Player", "players.ApiToken", "crews.Invitation", "crews.UsedKey"),  # Credentials
    *("crews.Bulletin", "dispatch.Feed", "dispatch.Mailbox", "dispatch.Webhook"),  # Sending news
    *("dispatch.Letter", "dispatch.MailOutage"),  # Sending other mail
    *("fights.Step", "fleet.Step"),  # Undo
    *("crews.Heartbeat", "archive.Import"),  # The site's own
}
