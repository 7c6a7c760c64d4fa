"""Opening the pages of a campaign."""

from campaign.core.export.sections import all_sections
from tests.table import browser_of

ALWAYS = ". crew/ memorial/ sessions/ shop/ market/ loans/ orders/ table/ table/fleet/ galaxy/ "
ALWAYS += "encounters/ journal/ briefing/ search/?q=a settings/ members/ activity/ seats/ ships/"
ALWAYS += " contacts/ contacts/map/"
OF_GAME = {"machinations": "holdings/ nights/ bestiary/ races/ workshop/"}
MORE = {
    "characters": ["history/", "print/", "build/"],
    "sessions": ["correct/", "end/", "close/"],
    "fights": ["combatants/1/", "combatants/1/moves/attack/"],
    "worlds": ["edit/"],
    "ships": ["print/"],
}
ELSEWHERE = {"drafts": "drafts/{}/", "menaces": "bestiary/menaces/{}/"}
ELSEWHERE["homebrew"] = "market/wares/{}/"
LISTED = {
    "fights": ". table/",
    "battles": ". table/fleet/",
    "starships": "table/fleet/",
    **dict.fromkeys(["worlds", "sectors"], "galaxy/ briefing/ encounters/ search/?q=a"),
    **dict.fromkeys(["animal_tables", "encounters"], "encounters/ search/?q=a"),
}


def addresses(campaign, about):
    home = campaign.get_absolute_url()
    lists = f"{ALWAYS} {OF_GAME.get(campaign.game, '')}"
    for tail in LISTED.get(about, lists).split():
        yield home + tail.removeprefix(".")
    for name in [about] if about in LISTED else all_sections():
        section = all_sections()[name]
        for row in section.model._base_manager.filter(**{section.via: campaign.pk})[:8]:
            if hasattr(row, "get_absolute_url"):
                yield from (row.get_absolute_url() + tail for tail in ["", *MORE.get(name, ())])
            if name in ELSEWHERE:
                yield home + ELSEWHERE[name].format(row.pk)


def broken_pages(gm, about=None):
    """`about` a section, it may open only the pages that show it."""
    browser = browser_of(gm)
    browser.raise_request_exception = False
    assert browser.get(f"{gm.campaign.get_absolute_url()}members/").status_code == 200
    pages = ((url, browser.get(url)) for url in dict.fromkeys(addresses(gm.campaign, about)))
    return [(url, repr(page.exc_info[1])) for url, page in pages if page.status_code >= 500]
