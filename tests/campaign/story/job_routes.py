"""Who may use the routes of jobs and recaps, for `test_routes.py`."""

from campaign.story.services import contacts, jobs, layers
from tests.campaign.addresses import API, MARKUP, SECRET, SESSION, C, under

JOB = f"{C}jobs/<job>/"
SITE_WIDE = set()
FOR_THE_GM = {
    *under(JOB, "put-back/ pay/ fail/ reopen/ twist/ layers/new/"),
    *under(f"{C}jobs/layers/<layer>/", ". reveal/ hide/ up/ delete/"),
    *under(f"{API}jobs/<job>/", "pay/ layers/ layers/<layer>/"),
    *under(SESSION, "recap/ recap/reset/"),
    f"{API}sessions/<session>/story/",
}
FOR_MEMBERS = {
    *under(C, "jobs/ timeline/"),
    *under(JOB, "take/ load/ unload/"),
    *under(f"{API}jobs/<job>/", "take/ load/ unload/"),
}
FOR_ITS_PLAYER = set()
WRITTEN_BY_THE_GM = under(API, "campaigns/<campaign>/jobs/ jobs/<job>/")
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["job", "layer"]


def ids(table):
    gm = table.gm
    patron = contacts.add(name=f"Patron {SECRET}", secret=True, by=gm)
    for_the_gm = {"gm_part": SECRET, "needs": SECRET, "other_reward": SECRET, "patron": patron}
    job = jobs.add(title=f"Job {MARKUP}", cargo=MARKUP, twists={"1": SECRET}, by=gm, **for_the_gm)
    layers.reveal(layer=layers.add(job=job, text=MARKUP, by=gm), by=gm)
    return {"job": job.pk, "layer": layers.add(job=job, text=SECRET, by=gm).pk}
