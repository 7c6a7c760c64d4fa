"""What fights plug into the tracker, open pages, sheets and sessions."""

from campaign.characters import hooks as character_hooks
from campaign.combat.fight_or_battle import VARIANTS
from campaign.combat.models import Fight, Phase
from campaign.combat.selectors import recap
from campaign.combat.selectors.scenes import running_fights
from campaign.combat.selectors.turns import turns_in_fight
from campaign.combat.services import awards, fights
from campaign.crews.models import Campaign, Member
from campaign.live.hooks import TURNS
from campaign.sessions import hooks as session_hooks
from campaign.sessions.hooks import RunningFight, UnawardedFight
from campaign.sessions.models import Session


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    VARIANTS[Fight] = fights.FightVariant()
    TURNS.append(turns_in_fight)
    character_hooks.fights = FightsForSheets()
    session_hooks.fights = FightsForSessions()
    session_hooks.STORY[session_hooks.Part.FIGHTS] = recap.fights


class FightsForSheets(character_hooks.Fights):
    def is_in_running_fight(self, campaign: Campaign, kind: str, pk: int) -> bool:
        fights = running_fights(campaign)
        return any(each[kind] == pk for fight in fights for each in fight.state["combatants"])

    def add_to_log(self, text: str, by: Member) -> None:
        by.campaign.lines.create(by=by, text=text, player_text=text)


class FightsForSessions(session_hooks.Fights):
    def running(self, campaign: Campaign) -> RunningFight | None:
        fight = next(iter(running_fights(campaign)), None)
        return RunningFight(fight.pk, fight.name, fight.tracker_url) if fight else None

    def finish(self, fight_id: int, by: Member) -> None:
        fights.finish(fight=by.campaign.fights.get(pk=fight_id), by=by)

    def unawarded(self, by: Member) -> list[UnawardedFight]:
        return [
            UnawardedFight(fight.pk, fight.name, offers, fight.undoable_steps().exists())
            for fight, offers in awards.unawarded(by).items()
        ]

    def mark_awarded(self, fight_id: int, session: Session | None, by: Member) -> None:
        """Close a fight whose offers the session has logged itself, or none."""
        waiting = by.campaign.fights.filter(phase=Phase.OVER, is_awarded=False)
        if fight := waiting.filter(pk=fight_id).first():
            awards.award(fight=fight, chosen=[], by=by)
            if session:
                fight.session = session
                fight.save()
