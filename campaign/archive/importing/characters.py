"""Making a character from its file. Call inside locked(), as a GM: a fault undoes it all."""

from base64 import b64decode
from typing import NamedTuple
from zlib import crc32

from campaign.archive.importing import first_character_files
from campaign.archive.importing.character_shapes import COPIED, CharacterFile, ItemInFile
from campaign.characters import export as characters_export
from campaign.characters import hooks
from campaign.characters.models import Character, Portrait
from campaign.characters.services import revisions
from campaign.core import names
from campaign.core.export import checks
from campaign.core.export.error_locations import locating_faults
from campaign.crews.models import Member
from campaign.crews.news import log
from campaign.homebrew.models import OwnEntry
from campaign.homebrew.services.receiving import read_entries, take_in
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market import hooks as market
from campaign.market.export import check_modifiers
from campaign.market.models import Item
from campaign.market.services import loans
from rules.errors import Invalid
from rules.money import MONEY, XP
from rules.parsing import Json
from rules.wording import counted


class Arrived(NamedTuple):
    character: Character
    new_homebrew: list[OwnEntry]


def bring_in(file: CharacterFile, *, sender: Member, player: Member | None, by: Member) -> Arrived:
    """Add a file's character to the crew, with its gear, and any homebrew that is not here yet."""
    campaign = by.campaign
    here = {*campaign.own_entries.accepted().values_list("key", flat=True)}
    new = [each for each in read_entries(file.homebrew, file.campaign, by) if each.key not in here]
    if new:
        take_in(new, file.homebrew, by)
    character = _create(file, player, by)
    _add_conditions(character, file)
    _add_items(character, file, by)
    _add_story(character, file, sender)
    character.refresh_from_db()
    with locating_faults("character"):
        _set_wounds(character, file)
        characters_export.work_out(character.sheet)
    gear = counted(character.items.count(), "item")
    log(
        campaign,
        f"{character}, {character.sheet.title}, came from {file.campaign} with {gear}.",
        by,
    )
    hooks.got_player.send(Character, character=character, by=by)
    return Arrived(character, new)


def _create(file: CharacterFile, player: Member | None, by: Member) -> Character:
    """Save the character and its build, and bring each of its accounts to what the file says."""
    campaign = by.campaign
    sent = file.character
    game = hooks.GAMES[campaign.game]
    level = sent.level or 1
    with locating_faults("character", field="name"):
        checks.require(not names.fault_in(sent.name), "It cannot be read.")
    with locating_faults("character", field="build"):
        build = game.without_its_dice(game.check_imported_build(sent.build, campaign) or sent.build)
        sheet = characters_export.check_build_at(level, build, campaign)
    with locating_faults("character", field="purse"):
        balances = sent.counters | {XP: sent.xp}
        if campaign.has_money:
            balances[MONEY] = campaign.coin.parse(sent.purse or "")
    with locating_faults("character", field="counters"):
        for key in balances:
            checks.require_key(key, campaign.rules.currencies)
    character = revisions.open_character(campaign, sent.name, player, rolls={}, is_veteran=True)
    reason = f"Brought from {file.campaign}"
    # Saving the build then posts what it gave and cost, as it did in the old campaign.
    gave = {key: amount for key, amount in sheet.allowance.items() if key != MONEY}
    owed = {
        account: balances.get(key, 0) + sheet.outlay.get(key, 0) - gave.get(key, 0)
        for key, account in character.accounts.items()
    }
    for account, amount in owed.items():
        if amount > 0:
            was_earned = account == character.xp and not campaign.rules.levels
            ledger.post(
                account, amount, kind=Kind.GRANT if was_earned else Kind.START, reason=reason, by=by
            )
    revisions.save_revision(character, build, level, reason, by)
    for account, amount in owed.items():
        if amount < 0:
            ledger.post(account, amount, kind=Kind.START, reason=f"Spent in {file.campaign}", by=by)
    return character


def _add_conditions(character: Character, file: CharacterFile) -> None:
    game = character.campaign.rules
    sent = file.conditions
    if sent is None:
        sent = first_character_files.conditions_of(file.character, game)
    for number, each in enumerate(sent, 1):
        with locating_faults("conditions", number):
            checks.require(not (each.key and each.target), "It has both a key and a target.")
            if each.target:
                checks.require_key(each.target, game.targets)
            else:
                checks.require_key(each.key, game.catalogues.get("conditions", ()))
        character.conditions.create(**each.as_json())


def _add_items(character: Character, file: CharacterFile, by: Member) -> None:
    sent = file.items
    if sent is None:
        sent = first_character_files.items_of(file.character, by.campaign)
    made = {}
    for number, each in enumerate(sent, 1):
        with locating_faults("items", number):
            checks.require(each.id not in made, "Another item has its id.")
            made[each.id] = _add_item(character, each, by)
    for each in sent:
        craft = made.get(each.aboard or 0)
        if craft and each.aboard != each.id and market.deeds.covers(craft):
            Item.objects.filter(pk=made[each.id].pk).update(aboard=craft)


def _add_item(character: Character, sent: ItemInFile, by: Member) -> Item:
    """Save an item as it was, with any loan on it. It has no receipt, so it cannot be returned."""
    campaign = by.campaign
    fields: Json = sent.model_dump(mode="json", include={*COPIED})
    item = Item(campaign=campaign, holder=character, era=campaign.era, **fields)
    check_modifiers(item.modifiers, campaign)
    quote = item.quote
    if quote and (quote.due or (quote.single and item.quantity > 1)):
        raise Invalid(f"Nobody can carry {item}.")
    item.fitted = bool(quote and quote.fitted)
    if sent.listing.startswith(("homebrew/", "brought/")):  # A ware of the old campaign's shop.
        item.listing = f"brought/{character.pk}-{sent.listing.partition('/')[2][:99]}"
    else:
        item.listing = quote.listing if quote else ""
    item.save()
    market.deeds.after_stowing(item)
    if sent.debt:
        campaign.require_shore_leave()
        loans.enter_paper_loan(item=item, by=by, **sent.debt.as_json())
    return item


def _add_story(character: Character, file: CharacterFile, sender: Member) -> None:
    """Save its biography, notes and face. Other players' notes stay with whoever had the file."""
    character.biography = file.character.biography
    character.notes = file.notes
    if file.character.face_seed is not None:
        character.face_seed = file.character.face_seed
    if file.portrait:
        with locating_faults("portrait"):
            webp = b64decode(file.portrait)
            characters_export.check_portrait(webp, character.campaign)
        Portrait.objects.create(character=character, webp=webp)
        character.portrait_version = crc32(webp) >> 1 or 1
    character.save()
    for each in file.earlier_notes:
        character.earlier_notes.create(author=sender, text=each.text)


def _set_wounds(character: Character, file: CharacterFile) -> None:
    """Give it the wounds that it had, unless it had died of them."""
    sheet = character.sheet
    spent = file.spent
    if spent is None:
        shown = file.character.pools
        spent = {
            key: max(0, p.maximum - shown.get(key, p.maximum)) for key, p in sheet.pools.items()
        }
    character.spent = {} if sheet.is_dead(spent) else {key: n for key, n in spent.items() if n}
    character.save(update_fields=["spent"])
