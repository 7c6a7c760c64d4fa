"""Putting a change to a campaign's catalogues in force, whichever feature makes it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack

from campaign.characters.models import Condition
from campaign.characters.services.health import no_knockout
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.crews.news import log, notify
from campaign.homebrew.hooks import Impact
from campaign.homebrew.models import OwnEntry, keys_in
from campaign.homebrew.selectors.impacts import fingerprint_of, impacts_of
from campaign.homebrew.selectors.trials import rules_with
from campaign.market.models import Homebrew
from rules.catalogue import words
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.homebrew.games import ChangeableGame
from rules.registry import GAMES
from rules.wording import listed, with_article

MOST_ENTRIES = 1_000
UNSEEN = "This changes what is listed below. Look it over, and then save again."


def put_in_force(
    entries: Collection[OwnEntry], *, by: Member, seen: str | None = None
) -> list[Impact]:
    """Save new or changed entries as part of the rules, all or none. Return what that changed.

    `seen` is the fingerprint of the impacts that a page showed, and any others are refused. Call
    inside locked().
    """
    campaign = by.campaign
    require_sound(campaign, entries)
    then = rules_with(campaign, entries)
    require_something_to_choose(then)
    impacts = impacts_of(campaign, then)
    if impacts and seen not in (None, fingerprint_of(impacts)):
        raise Conflict(UNSEEN)
    changed = {each.url for each in impacts}
    characters = [each for each in campaign.characters.kept() if each.get_absolute_url() in changed]
    with ExitStack() as keeping_alive:
        for character in characters:
            keeping_alive.enter_context(no_knockout(character))
        for entry in entries:
            entry.save()
            if "conditions" in entry.shape.catalogues:
                suffered = Condition.objects.filter(character__campaign=campaign, key=entry.key)
                suffered.update(label=entry.name)
        campaign.next_edition()
    for character in characters:
        if character.is_active and character.player_id != by.pk:
            said = f"A change to the campaign’s homebrew has changed {character}’s sheet."
            notify(character.player_id, said, character.get_absolute_url())
    return impacts


def require_sound(campaign: Campaign, entries: Collection[OwnEntry]) -> None:
    """Refuse entries that are too many, that repeat a name, or that would give a secret away."""
    everything = {each.key: each for each in (*campaign.own_entries.all(), *entries)}
    if len(everything) > MOST_ENTRIES:
        raise Conflict(f"A campaign holds at most {MOST_ENTRIES:,} homebrew entries.")
    accepted = [each for each in everything.values() if each.is_accepted]
    refuse(_repeated_names(entries, accepted))
    for entry in accepted:
        for named in filter(None, map(everything.get, entry.keys_named)):
            if named.is_secret and not entry.is_secret:
                raise Invalid(f"{entry} would give away {named}. Keep both secret, or neither.")
    if secrets := [each for each in entries if each.is_secret]:
        for ware in campaign.homebrew.all():
            require_no_secret_in(ware, secrets)


def require_no_secret_in(ware: Homebrew, secrets: Iterable[OwnEntry]) -> None:
    """Refuse a plain ware that names one of these entries, since every player can read it."""
    named = keys_in([ware.like, ware.modifiers])
    for secret in secrets if named else ():
        if secret.key in named:
            raise Invalid(
                f"The shop’s {ware} would give away {secret}. A ware in the shop cannot name a "
                "secret, but a secret homebrew entry can."
            )


def _repeated_names(entries: Collection[OwnEntry], accepted: Sequence[OwnEntry]) -> Iterator[Fault]:
    """Yield a fault for each accepted entry whose name another of its kind has.

    A proposal is not compared, or its author would learn the names of secrets.
    """
    keys_by_name: dict[tuple[str, str], set[str]] = {}
    for each in accepted:
        keys_by_name.setdefault(name_key(each), set()).add(each.key)
    for each in entries:
        if each.is_accepted and len(keys_by_name[name_key(each)]) > 1:
            label = with_article(each.shape.label.lower())
            yield Fault("name", f"This campaign already has {label} called {each}.")


def name_key(entry: OwnEntry) -> tuple[str, str]:
    """Return what two entries share if they are of one kind and have the same name."""
    return entry.kind, words(entry.name) or entry.name


def require_something_to_choose(game: ChangeableGame) -> None:
    """Refuse rules in which one of the book's lists has nothing left to roll or choose."""
    book = GAMES[game.key].catalogues
    for key in game.hideable:
        if book[key] and not game.catalogues[key] and key not in game.can_be_emptied:
            raise Conflict(f"{book[key].title} has to keep at least one entry on offer.")


def hide(*, catalogue: str, hidden: Collection[str], shown: Collection[str], by: Member) -> None:
    """Hide some of a catalogue's book entries, and bring others back. Whoever has one keeps it."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        if catalogue not in campaign.rules.hideable:
            can = ", ".join(sorted(campaign.rules.hideable))
            raise Invalid(Fault("catalogue", f"Entries can be hidden in {can}."))
        book = GAMES[campaign.game].catalogues[catalogue]
        refuse(
            Fault("hidden", f"{book.title} has no “{key[:80]}”.")
            for key in (*hidden, *shown)
            if key not in book
        )
        before = hidden_in(campaign, catalogue)
        after = (before | {*hidden}) - {*shown}
        others = [each for each in campaign.hidden_entries if not each.startswith(f"{catalogue}/")]
        campaign.hidden_entries = sorted([*others, *(f"{catalogue}/{key}" for key in after)])
        campaign.next_edition()
        require_something_to_choose(campaign.rules)
        for keys, how in ((after - before, "No longer"), (before - after, "Again")):
            if keys:
                log(campaign, f"{how} on offer: {listed(e.name for e in book.among(keys))}.", by)


def hidden_in(campaign: Campaign, catalogue: str) -> set[str]:
    """Return the keys of the book's entries that the campaign hides in one catalogue."""
    places = (each.partition("/") for each in campaign.hidden_entries)
    return {key for where, _, key in places if where == catalogue}
