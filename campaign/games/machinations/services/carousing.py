"""Rolling on the carousing table, the GM's verdicts, and settling story hooks (M53)."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

from django.db.models import QuerySet

from campaign.characters.models import SHEET_RELATIONS, Character
from campaign.core.prepared import prefetch, prepared
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member, Notice
from campaign.crews.news import log, notify
from campaign.games.machinations.models import Arrival, CarousingResult, StoryHook, Verdict
from campaign.games.machinations.selectors.carousing import stolen_item
from campaign.games.machinations.selectors.content import tables_of
from campaign.games.machinations.selectors.sheets import sheet_of
from campaign.games.machinations.services import enemies, session_start
from campaign.games.machinations.services.sheet_actions import kept_roller
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market.services import grants, inventory
from campaign.market.services.purses import pay_towards, require_payer
from campaign.market.services.shop import require_price
from campaign.sessions.models import Moment, MomentKind, Session, State
from campaign.sessions.selectors import recap
from campaign.sessions.services import digests, moments
from rules import money
from rules.errors import Conflict
from rules.machinations.sessions.carousing import carouse


def roll_for(session: Session, losses: Mapping[Character, int]) -> None:
    """Roll carousing for each character who lost money. Call inside locked().

    After a reopening, an earlier roll is kept and takes the new loss. If the GM had to accept it,
    its loss cannot grow.
    """
    earlier = results_of(session)
    kept = []
    for result in earlier:
        lost = losses.get(result.character, 0)
        is_settled = result.verdict == Verdict.ACCEPTED and result.outcome.needs_the_gm
        result.lost = min(lost, result.lost) if is_settled else lost
        if lost or is_settled:
            result.save()
            kept.append(result)
        else:
            enemies.unmake(result)
            result.delete()
    has_rolled = {result.character for result in earlier}
    still_to_roll = {who: lost for who, lost in losses.items() if who not in has_rolled}
    new = CarousingResult.objects.bulk_create(_rolled(session, still_to_roll))
    for result in new:
        if result.outcome.hook and not result.outcome.needs_the_gm:
            enemies.make_for(session.campaign.story_hooks.create(result=result))
    for notice in _announce(session, [each for each in kept if each.verdict != Verdict.STRUCK]):
        digests.add_quietly(notice, session)
    _announce(session, new)


@prepared
def results_of(session: Session) -> QuerySet[CarousingResult]:
    return session.carousing_results.select_related("character")


def _rolled(session: Session, losses: Mapping[Character, int]) -> Iterator[CarousingResult]:
    """Yield the unsaved results of these characters' nights out."""
    prefetch([*losses], *SHEET_RELATIONS)
    for character, lost in losses.items():
        dice = kept_roller(character, f"session {session.pk} carousing")
        for outcome in carouse(sheet_of(character), dice, tables_of(session.campaign).carousing):
            yield CarousingResult(
                campaign=session.campaign,
                session=session,
                character=character,
                lost=lost,
                stored_outcome=asdict(outcome),
                verdict=Verdict.WAITING if outcome.needs_the_gm else Verdict.ACCEPTED,
            )


def _announce(session: Session, results: list[CarousingResult]) -> list[Notice | None]:
    """Tell the players of the morning after."""
    shared = {"kind": MomentKind.MORNING_AFTER, "session": session}
    return moments.announce(
        [
            (str(each), Moment(character=each.character, story=each.outcome.story, **shared))
            for each in results
        ]
    )


def accept(*, result: CarousingResult, by: Member) -> Activity:
    """Accept a result. Things and debts arrive now, and winnings and wounds next session."""
    by.require_gm()
    with locked(by.campaign, result) as campaign:
        _set_verdict(result, Verdict.ACCEPTED)
        character = result.character
        outcome = result.outcome
        said = f"Accepted: {result}"
        if outcome.hook:
            campaign.story_hooks.create(result=result, owed=outcome.debt)
        if outcome.gains:
            grants.grant_item(
                to=character.successor, name=outcome.gains, reason="a night out", by=by
            )
        if outcome.loses and (item := stolen_item(result)):
            stolen_entry = inventory.use_up(
                item=item, quantity=1, reason="stolen on a night out", by=by
            )
            said += f" {stolen_entry.text}"
        if arrival := Arrival.objects.filter(
            character=character, session__state=State.OPEN
        ).first():
            session_start.apply_carousing(arrival, by)
        return log(by.campaign, said, by)


def strike(*, result: CarousingResult, by: Member) -> Activity:
    """Reject a result, so that it never happened."""
    by.require_gm()
    with locked(by.campaign, result):
        _set_verdict(result, Verdict.STRUCK)
        recap.rewrite(result.session)
        moments.withdraw(
            MomentKind.MORNING_AFTER,
            session=result.session,
            character=result.character,
            story=result.outcome.story,
        )
        return log(by.campaign, f"Rejected, so it never happened: {result}", by)


def pay_debt(*, hook: StoryHook, by: Member, at_most: int | None = None, part: int = 0) -> Activity:
    """Pay a story hook's debt, or only a `part` of it, as far as the purse goes."""
    with locked(by.campaign, hook) as campaign:
        require_payer(hook.whose, by)
        if not hook.owed:
            raise Conflict("Money will not settle that.")
        require_price(campaign, hook.owed, at_most)
        amount = min(hook.owed, part or hook.owed)
        paid = pay_towards(hook.whose, amount, f"Paid towards a debt: {hook}", by)
        said = f"{hook.whose or 'The crew'} paid {campaign.money(paid)}: {hook}"
        hook.owed -= paid
        if hook.owed:
            hook.save()
            said += f" {campaign.money(hook.owed)} is still owed."
        else:
            hook.delete()
        return log(by.campaign, said, by)


def double_debt(*, hook: StoryHook, by: Member) -> Activity:
    """Double a debt that grows, because a month has passed."""
    by.require_gm()
    with locked(by.campaign, hook) as campaign:
        if not hook.result.outcome.doubles:
            raise Conflict("That debt does not grow.")
        hook.owed = min(2 * hook.owed, money.MOST)
        hook.save()
        owed = campaign.money(hook.owed)
        return log(
            by.campaign, f"A month has passed, and {hook.whose or 'the crew'} owes {owed}.", by
        )


def resolve_hook(*, hook: StoryHook, by: Member) -> Activity:
    """Close a story hook. A venture that succeeded pays its backer, if still active."""
    by.require_gm()
    with locked(by.campaign, hook) as campaign:
        character = hook.result.character
        pays = hook.result.outcome.venture
        said = f"Settled, for {character}: {hook}"
        if pays and character.is_active:
            ledger.post(character.purse, pays, kind=Kind.INCOME, reason="A trader came home", by=by)
            said += f" It paid {campaign.money(pays)}."
        enemies.make_peace(hook, by)
        hook.delete()
        notify(character.player_id, said, character.get_absolute_url())
        return log(by.campaign, said, by)


def _set_verdict(result: CarousingResult, verdict: Verdict) -> None:
    """Save the GM's verdict on a result that is waiting, and whose shore leave has closed."""
    if result.verdict != Verdict.WAITING:
        decided = "accepted" if result.verdict == Verdict.ACCEPTED else "rejected"
        raise Conflict(f"That has already been {decided}.")
    if not result.session.closed_at:
        raise Conflict("Its shore leave is open again, so that has not happened yet.")
    result.verdict = verdict
    result.save()
