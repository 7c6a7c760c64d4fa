"""Sessions, with their attendances, replies and awards, in an export."""

from functools import partial
from typing import Annotated

from pydantic import Field

from campaign.characters.export import KEPT_ROLL
from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.ids import IdOf, InDocument, InText
from campaign.core.export.sections import Section, add_sections
from campaign.crews.export import NOTICE_ADDRESS
from campaign.crews.models import Campaign
from campaign.ledger.export import EFFECT
from campaign.market import export as market
from campaign.sessions import hooks
from campaign.sessions.models import Attendance, Award, Moment, Reply, Session, State
from campaign.sessions.services import payout, selling_treasure
from campaign.sessions.services.old_exports import fill_in_order
from rules.parsing import Json

IdAsText = Annotated[str, Field(pattern=r"^[0-9]+$")]


def register() -> None:
    """Add this app's models to every export and import."""
    NOTICE_ADDRESS.add_page(r"sessions/(?P<sessions>\d+)/")
    KEPT_ROLL.add(r"session (?P<sessions>\d+) .+")
    EFFECT.add(
        r"session/(?P<sessions>\d+)/[a-z-]+/(?:crew|(?P<characters>\d+))",
        r"loan/(?P<loans>\d+)/session/(?P<sessions>\d+)",
    )
    add_sections(
        Section(
            "sessions",
            Session,
            "id title state number planned_for ended_at ending division continued deadline "
            "reminded closed_at loans_first closing_notes recap",
            optional="ended_after closed_after correction_waits closing_warnings "
            "story story_is_edited story_for_players",
            left_out="queued_at failures failure retry_at",
            circular="ended_after closed_after",
            embedded_ids={"loans_first": InDocument({"@": InText(r"(?P<loans>\d+)")})},
            may_be_deleted=True,
            field_checks={
                "ending": checks.unless_empty(_check_ending),
                "loans_first": checks.of_type(dict[IdAsText, checks.Count]),
                "closing_notes": checks.of_type(list[str]),
                "closing_warnings": checks.of_type(list[str]),
            },
            after_import=fill_in_order,
            row_checker=lambda gm: partial(_check_session, gm.campaign.sessions.played().count()),
        ),
        Section(
            "attendances",
            Attendance,
            "id session character xp_share loot_share loot_by_hand level_reached",
            via="session__campaign",
        ),
        Section("replies", Reply, "id session member answer outdated", via="session__campaign"),
        Section(
            "moments",
            Moment,
            "id notice kind character session xp money level story is_correction",
            via="character__campaign",
            is_new=True,
        ),
        Section(
            "awards",
            Award,
            "id session label data loot item found fenced",
            optional="reward",
            via="session__campaign",
            embedded_ids={
                "data": InDocument(
                    {
                        "characters.*": IdOf("characters"),
                        "shares.@": InText(r"(?P<characters>\d+)"),
                    }
                ),
                "fenced": InDocument({"listing": market.LISTING}),
            },
            field_checks={
                "data": checks.unless_empty(_check_award),
                "fenced": checks.unless_empty(_check_fenced_treasure),
            },
        ),
    )


def _check_ending(ending: Json, campaign: Campaign) -> None:
    """Refuse a session's ending that the campaign's game cannot read."""
    campaign.rules.ending.model_validate(ending)


def _check_award(data: Json, campaign: Campaign) -> None:
    """Refuse an award that is not one of the game's kinds, or has broken shares."""
    award = dict(data)
    if campaign.rules.pays_at_once:
        for parts in checks.validate(Json, award.pop("shares")).values():
            checks.validate(list[tuple[str, int]], [tuple(part) for part in parts])
    hooks.GAMES[campaign.game].award_documents[data["kind"]].model_validate(award)


def _check_fenced_treasure(item: Json, campaign: Campaign) -> None:
    """Refuse the stored copy of fenced treasure, if it could not be made an item again."""
    require(
        item.keys() == {*selling_treasure.KEPT},
        f"Expected exactly {', '.join(selling_treasure.KEPT)}.",
    )
    market.check_item_copy(item, selling_treasure.KEPT)
    market.check_quantity(item["quantity"], campaign)
    market.check_modifiers(item["modifiers"], campaign)
    if item["goods"] != {}:
        market.check_game_goods(item["goods"], campaign)


def _check_session(played: int, session: Session) -> None:
    """Refuse a session whose state does not go with its number, its times or its game."""
    is_planned = session.state == State.PLANNED
    is_numbered = session.number in ([None] if is_planned else range(1, played + 1))
    require(is_numbered, "Sessions are numbered from 1, as they are opened.")
    is_over = session.state == State.SETTLED
    require(is_planned or is_over or session.number == played, "Only the last can be under way.")
    has_ended = session.state not in (State.PLANNED, State.OPEN)
    require(has_ended == bool(session.ended_at), "Its ended_at does not go with its state.")
    if has_ended:
        _check_ending(session.ending, session.campaign)
    if session.state == State.PAYING_OUT:
        payout.current_payout(session)
    is_ashore = session.closed_at or session.state in (State.SHORE_LEAVE, State.CLOSING)
    require(session.campaign.rules.evaporates or not is_ashore, "This game has no shore leave.")
