"""Who may use the routes of rumours, generators and votes, for `test_routes.py`."""

from campaign.plot.services import decks, rumours, votes
from campaign.story.services import jobs
from tests.campaign.addresses import API, MARKUP, SECRET, C, under

SITE_WIDE = set()
FOR_THE_GM = {
    *under(f"{C}rumours/", "new/ <rumour>/ <rumour>/tell/ <rumour>/delete/"),
    *under(f"{C}encounters/", "lines/<deck>/ <encounter>/findings/<finding>/keep/"),
    *under(f"{API}campaigns/<campaign>/", "patrons/roll/ rumours/roll/"),
}
FOR_MEMBERS = {
    f"{C}rumours/",
    *under(f"{C}jobs/<job>/", "vote/ withdraw/ talk/"),
    *under(API, "jobs/<job>/votes/ jobs/<job>/comments/"),
}
FOR_ITS_PLAYER = {f"{C}jobs/comments/<comment>/delete/", f"{API}comments/<comment>/"}
WRITTEN_BY_THE_GM = under(API, "campaigns/<campaign>/rumours/ rumours/<rumour>/")
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["rumour", "comment"]


def ids(table):
    gm = table.gm
    decks.rewrite(key="rumours", lines=[MARKUP], by=gm)
    rumours.add(text=SECRET, is_true=True, by=gm)
    rumour = rumours.add(text=MARKUP, is_true=True, is_heard=True, by=gm)
    hidden = jobs.add(title=f"Hidden {SECRET}", by=gm)
    votes.vote(job=hidden, by=table.ann)
    votes.comment(job=hidden, text=SECRET, by=gm)
    jobs.edit(job=hidden, secret=True, by=gm)
    job = jobs.add(title=f"Wanted {MARKUP}", by=gm)
    votes.vote(job=job, by=gm)
    comment = votes.comment(job=job, text=MARKUP, by=table.ann)
    return {"rumour": rumour.pk, "comment": comment.pk, "deck": "rumours"}
