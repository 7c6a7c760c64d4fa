"""Who may use the routes of the port and its house rule, for `test_routes.py`."""

from tests.campaign.addresses import API, CHARACTER, MARKUP, SECRET, C, under

SITE_WIDE = set()
FOR_MEMBERS = {f"{C}port/", f"{API}campaigns/<campaign>/downtimes/"}
FOR_ITS_PLAYER = under(f"{CHARACTER}downtime/", ". withdraw/")
FOR_THE_GM = {
    *under(f"{C}downtimes/<downtime>/", "accept/ strike/"),
    *under(f"{API}downtimes/<downtime>/", "accept/ reject/"),
    *under(f"{C}settings/downtime/", "on/ decline/"),
}
WRITTEN_BY_THE_GM = set()
WRITTEN_BY_ITS_PLAYER = {f"{API}characters/<character>/downtime/"}
ROWS = ["downtime"]


def ids(table):
    if table.campaign.game != "machinations":
        return {"downtime": 0}
    result = table.campaign.downtimes.create(
        session=table.campaign.sessions.last() or table.plan(),
        character=table.ace,
        action_key="ask-around",
        grade="success",
        story=MARKUP,
        rumour={"text": SECRET, "is_true": True},
        verdict="waiting",
    )
    return {"downtime": result.pk}
