"""Reading what the pages and the stand-in for Discord show."""

import re

from tests.table import browser_of, said


def address_of(member):
    return re.search(r"/calendar/[\w-]{32}\.ics", browser_of(member).get("/account/").text)[0]


def lines(discord):
    return [line for content in discord.contents for line in content.split("\n")[1:]]


def status(table):
    return said(browser_of(table.gm).get(table.url("discord")))
