"""The question that a GM is asked before a world or a sector is deleted."""

from django.db.models import Count, Q

from campaign.galaxy import hooks
from campaign.galaxy.models import Sector, World
from rules.wording import counted


def question(place: Sector | World) -> str:
    """Return the question to confirm deleting a sector or a world, naming all that would go."""
    is_sector = isinstance(place, Sector)
    worlds = World.objects.filter(**{"sector" if is_sector else "pk": place.pk})
    found = worlds.aggregate(
        all=Count("pk", distinct=True),
        written=Count("pk", distinct=True, filter=~Q(description="", notes="")),
        themes=Count("theme", distinct=True, filter=Q(theme__text__gt="")),
    )
    # Counted apart, since one query would multiply the three lists together.
    tables = worlds.aggregate(count=Count("animal_tables"))["count"]
    legs = worlds.aggregate(count=Count("legs"))["count"]
    kept = Q(contacts__note__deleted_at=None)
    people = worlds.aggregate(count=Count("contacts", filter=kept))["count"]
    losses = [
        (found["all"] if is_sector else 0, counted(found["all"], "world")),
        (tables, counted(tables, "animal table")),
        (found["themes"], counted(found["themes"], "theme")),
        (legs, f"{counted(legs, 'journey')} of the crew’s"),
        (found["written"], f"the description and notes of {counted(found['written'], 'world')}"),
    ]
    asked = f"Delete this {'sector' if is_sector else 'world'} for good?"
    if lost := [words for count, words in losses if count]:
        asked += f" This also deletes: {', '.join(lost)}."
    if people:
        asked += f" It leaves {counted(people, 'contact')} without a home world."
    return " ".join([asked, *hooks.traffic.deletion_warnings(place.campaign, worlds)])
