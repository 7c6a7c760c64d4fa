"""The pictures of maps in an export. The rest of a map is in its fight's state."""

from campaign.core.export.checks import require
from campaign.core.export.sections import Section, add_sections
from campaign.crews.models import Campaign
from campaign.journal.export import check_picture
from campaign.maps.models import MapPicture


def register() -> None:
    """Add this app's models to every export and import."""
    add_sections(
        Section(
            "map_pictures",
            MapPicture,
            "id fight name webp",
            via="fight__campaign",
            is_new=True,
            field_checks={"webp": check_picture},
            after_import=_require_pictures,
        )
    )


def _require_pictures(campaign: Campaign) -> None:
    """Refuse a map that is drawn on a picture which the file lacks."""
    stored = {*MapPicture.objects.filter(fight__campaign=campaign).values_list("fight", "name")}
    for pk, name, drawn in campaign.fights.values_list("pk", "name", "state__map").iterator():
        if drawn and drawn["picture"]:
            require((pk, drawn["picture"]) in stored, f"The picture of {name}’s map is missing.")
