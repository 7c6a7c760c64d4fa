"""What the builder shows of a draft: its sheet, its faults, and what can no longer change."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from campaign.characters.models import Character, Draft
from campaign.characters.selectors import Proposal, propose, propose_change
from campaign.crews.models import Member
from campaign.games.machinations.faces import character_face
from campaign.games.machinations.selectors.content import content_in, content_seen_by
from campaign.games.machinations.selectors.gear_list_import import PaperGear, read_paper_gear
from campaign.pictures.faces import Face, seed_from
from rules.machinations.character.build import Build
from rules.machinations.character.sheet import Sheet
from rules.parsing import Json, parse


def draft_for(member: Member, character: Character | None) -> Draft:
    """Return the member's draft, or an unsaved one that starts from the character as it is."""
    draft = Draft.objects.saved_or_new(member, character)
    if character and not draft.pk:
        draft.build = choices_of(character)
    return draft


def builder_url(draft: Draft, step: str = "") -> str:
    """Return the address of a step of the builder, or of wherever the draft was left."""
    args = [draft.member.campaign_id, draft.character_id, step]
    return reverse("machinations:builder", args=[arg for arg in args if arg])


def choices_of(character: Character) -> Json:
    """Return a character's build less what the server rolled, so that follows a new class."""
    build = dict(character.build)
    for field, typed in (("hit_rolls", "hit points"), ("witch_mark", "witch-mark")):
        if typed not in build["typed"]:
            del build[field]
    return build


@dataclass
class CharacterBuilder:
    """A draft, with the sheet and the faults that it would have."""

    draft: Draft

    @cached_property
    def proposal(self) -> Proposal:
        """The draft's build with its dice rolled, and the rules that it breaks."""
        draft = self.draft
        by = self.draft.member
        if draft.character:
            return propose_change(draft.character, draft.build, by=by)
        xp = draft.paper["xp"] if draft.paper else by.campaign.newcomer_xp
        return propose(draft.build, xp=xp, rolls=draft.rolls, by=by, any_dice=bool(draft.paper))

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(
            parse(Build, self.proposal.build),
            self.proposal.situation,
            content_seen_by(self.draft.member),
        )

    @property
    def totals(self) -> dict[str, str]:
        """The figures that a pick may change, by name."""
        sheet = self.sheet
        return sheet.outline | {
            "Trait slots": str(sheet.origin.slots),
            "Skill points left": str(sheet.skill_points_left),
            "Power Points left": str(sheet.power_points_left),
        }

    @property
    def face_seed(self) -> int:
        """The seed of the character's face. A new character keeps its draft's."""
        draft = self.draft
        return (
            draft.character.face_seed if draft.character else seed_from(draft.member_id, draft.pk)
        )

    def face_with(self, changes: Json) -> Face:
        """Return the face that the draft would have with these changes to its build."""
        return character_face(self.proposal.build | changes, self.face_seed)

    @property
    def face(self) -> Face:
        return self.face_with({})

    @cached_property
    def settled(self) -> Build | None:
        """The choices that this member cannot take back, if there are any."""
        character = self.draft.character
        if character and character.has_played and not self.draft.member.is_gm:
            return parse(Build, character.build)
        return None

    @property
    def is_stale(self) -> bool:
        """Whether the character has been revised since the draft was started."""
        character = self.draft.character
        return bool(character and character.current.number != self.draft.based_on)

    @cached_property
    def paper_gear(self) -> PaperGear:
        """The paper gear list as it was read, with names and all of the money."""
        rules = self.draft.member.campaign.rules
        paper_gear = read_paper_gear(self.draft.paper.get("gear", ""), content_in(rules))
        paper_gear.money += self.draft.paper.get("money", 0)
        for item in paper_gear.items:
            if "name" not in item:
                item["name"] = rules.quote(item["goods"], ()).name
        return paper_gear
