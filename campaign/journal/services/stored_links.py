"""Storing a note's links, and tying each to its target so that it outlasts a rename.

A link with no tie follows its name. It is tied as it is written, or when a note takes that name,
or at the latest just before its target is renamed. So no save has to go through every link.
"""

from collections import defaultdict
from typing import Any

from django.db.models import Q, QuerySet

from campaign.crews.models import Campaign, Member, Role
from campaign.journal import markdown
from campaign.journal.models import MOST_LINKS, TARGETS, Link, Note, Target
from campaign.journal.selectors.link_targets import Directory
from rules.errors import Fault, Invalid


def record(note: Note, field: str) -> None:
    """Store the links that are in a note's `body` or `gm_part`. Call inside locked()."""
    try:
        names = set(markdown.names(getattr(note, field)))
    except markdown.TooLarge as why:
        raise Invalid(Fault(field, str(why))) from None
    if len(names) > MOST_LINKS:
        raise Invalid(Fault(field, f"This can link to at most {MOST_LINKS} names."))
    in_gm_part = field == "gm_part"
    links = note.links.filter(in_gm_part=in_gm_part)
    links.exclude(name__in=names).delete()
    new = sorted(names.difference(links.values_list("name", flat=True)))
    Link.objects.bulk_create(Link(source=note, name=name, in_gm_part=in_gm_part) for name in new)
    tie(note.campaign, links.filter(name__in=new))


def tie(campaign: Campaign, links: QuerySet[Link]) -> None:
    """Tie these links to what they lead to now. Call inside locked().

    What players read prefers what players can see, so no secret alters how their links behave.
    """
    gm = Directory(Member(campaign=campaign, role=Role.GM))
    player = Directory(Member(campaign=campaign, role=Role.PLAYER))
    settled = Q(note__secret=False, note__deleted_at=None) | Q(world__is_revealed=True)
    loose = links.filter(character=None, item=None).exclude(settled)
    moves = defaultdict(list)
    for link in loose.annotate(is_public=Q(source__secret=False, in_gm_part=False)):
        seen_by_players = player.follow(link) if link.is_public else None
        target = seen_by_players or gm.follow(link)
        if target and target[0] in TARGETS and target not in (link.tie, ("note", link.source_id)):
            moves[target].append(link.pk)
    for (field, pk), moved in moves.items():
        Link.objects.filter(pk__in=moved).update(**dict.fromkeys(TARGETS) | {field: pk})


def tie_links_to(name: str, campaign: Campaign) -> None:
    """Tie the campaign's links that are written with this name. Call inside locked()."""
    key = markdown.key(name)
    links = Link.objects.named(key).filter(source__campaign=campaign)
    if before_heading := key.rpartition("#")[0]:  # Until now, "Dock #4" was a heading in "Dock".
        tied = links.exclude(note=None).values_list("pk", "note__title")
        misread = [pk for pk, title in tied if markdown.key(title) == before_heading]
        links.filter(pk__in=misread).update(note=None)
    tie(campaign, links)


def follow_aliases(note: Note, former: list[str]) -> None:
    """Tie the links that use a note's new aliases, and free those of the ones that it has lost.

    A GM may drop an alias just to hide who it stood for. Call inside locked().
    """
    kept = set(map(markdown.key, [note.title, *note.aliases]))
    for lost in set(map(markdown.key, former)) - kept:
        Link.objects.named(lost).filter(note=note).update(note=None)
    for alias in set(note.aliases).difference(former):
        tie_links_to(alias, note.campaign)


def remember_name(instance: Target, **_: Any) -> None:
    """Note the name that a row is loaded with, so that a rename shows without a query."""
    vars(instance)["name_when_loaded"] = vars(instance).get(_name_field(instance))


def tie_before_rename(instance: Target, raw: bool, **_: Any) -> None:
    """If a row is being saved under a new name, first tie the links that use its old one."""
    field = _name_field(instance)
    is_unchanged = vars(instance).get(field) == vars(instance).get("name_when_loaded")
    if raw or not instance.pk or is_unchanged:
        return
    stored = type(instance)._base_manager.filter(pk=instance.pk)
    if old_name := stored.values_list(field, flat=True).first():
        tie_links_to(old_name, instance.campaign)
    remember_name(instance)


def _name_field(target: Target) -> str:
    """Return the field that holds a target's name."""
    return "title" if isinstance(target, Note) else "name"
