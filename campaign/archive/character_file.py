"""One character as a file for its player to keep."""

from campaign.archive.importing.character_shapes import COPIED
from campaign.archive.services.exporting import as_json_value
from campaign.characters.models import Character, Portrait
from campaign.characters.serializers import CharacterSerializer, RevisionSerializer
from campaign.core.export.sections import FORMAT
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.homebrew.files import entries_for
from campaign.ledger.models import Account
from campaign.market.models import Item
from rules.parsing import Json


def export_character(*, character: Character, by: Member) -> Json:
    """Return a character as JSON: only what its player can read, so not the dice kept for it."""
    with locked(by.campaign, character, even_if_read_only=True) as campaign:
        character.require_control(by)
        context = {"campaign": campaign}
        portrait = Portrait.objects.filter(character=character).first()
        revisions = character.revisions.select_related("by").reverse()
        items = character.items.select_related("loan")
        sheet = {
            "spent": character.spent,
            "items": [_item(each) for each in items],
            "conditions": [*character.conditions.values("label", "key", "target", "amount")],
        }
        return {
            "format": FORMAT,
            "game": campaign.game,
            "campaign": campaign.name,
            "house_rules": campaign.house_rules,
            "character": CharacterSerializer(character, context=context).data,
            "notes": character.notes,
            "earlier_notes": [
                {"author": each.author.name if each.author else None, "text": each.text}
                for each in character.earlier_notes_for(by)
            ],
            **sheet,
            "homebrew": entries_for(campaign, [character.build, sheet]),
            "portrait": as_json_value(portrait.webp) if portrait else None,
            "revisions": RevisionSerializer(revisions, many=True).data,
            "statements": {key: _statement(each) for key, each in character.accounts.items()},
        }


def _item(item: Item) -> Json:
    """Return what another campaign needs of an item, with amounts as the ledger counts them."""
    loan = item.loan if item.is_financed else None
    return {name: getattr(item, name) for name in COPIED} | {
        "id": item.pk,
        "aboard": item.aboard_id,
        "debt": loan
        and {"remaining": loan.remaining, "instalment": loan.instalment, "owed": loan.owed},
    }


def _statement(account: Account) -> list[Json]:
    """Return an account's transfers as JSON, oldest first."""
    show = account.counted_in.as_json
    return [
        {
            "at": as_json_value(each.at),
            "reason": each.reason,
            "amount": show(-each.amount if each.source_id == account.pk else each.amount),
        }
        for each in account.transfers.reverse()
    ]
