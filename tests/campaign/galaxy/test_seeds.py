"""A seed gives its GM the same worlds again, and gives a player who guesses it nothing."""

from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.galaxy.services import charting
from rules.machinations.worlds.sectors import roll_sector
from tests.campaign.addresses import API
from tests.table import api_of, browser_of


def roll(gm, seed):
    url = f"{API}campaigns/{gm.campaign_id}/sectors/"
    return api_of(gm).post(url, {"name": "The Reach", "seed": seed, "quadrant": True}).json()


def worlds(sector):
    return [(each["square"], each["name"], each["hook"]) for each in sector["worlds"]]


def own_campaign(member):
    return start_campaign(name="Mine", game="machinations", user=member.user)


def test_a_player_who_guesses_the_seed_rolls_other_worlds_in_their_own_campaign(table):
    hidden = roll(table.gm, "pulp")
    copy = roll(own_campaign(table.ann), "pulp")
    assert hidden["seed"] == "pulp"
    assert not {*worlds(hidden)} & {*worlds(copy)}


def test_another_site_rolls_other_worlds_even_for_an_account_with_the_same_id(table, settings):
    hidden = roll(table.gm, "pulp")
    settings.SECRET_KEY = "the key of a site that a player runs"
    assert roll(own_campaign(table.gm), "pulp")["stars"] != hidden["stars"]


def test_the_rules_alone_cannot_roll_a_typed_seed(table):
    for seed in ("pulp", "123456789012", "0" * 32):
        stars = {str(each.square) for each in roll_sector(seed, span=10)}
        assert roll(table.gm, seed)["stars"].keys() != stars


def test_one_gm_gets_the_same_worlds_in_any_of_their_campaigns(table):
    assert worlds(roll(table.gm, "pulp")) == worlds(roll(own_campaign(table.gm), " PULP"))


def test_a_full_seed_or_one_that_the_app_chose_gives_anyone_a_copy(table, settings):
    typed = roll(table.gm, "pulp")
    chosen = roll(own_campaign(table.gm), "")
    assert typed["full_seed"] in browser_of(table.gm).get(typed["url"]).text
    settings.SECRET_KEY = "the key of a friend's site"
    assert worlds(roll(own_campaign(table.ann), typed["full_seed"].upper())) == worlds(typed)
    assert worlds(roll(own_campaign(table.ann), chosen["seed"])) == worlds(chosen)


def test_a_player_never_reads_the_full_seed(table):
    sector = charting.create_sector(name="The Reach", seed="pulp", by=table.gm)
    listed = api_of(table.ann).get(f"{API}campaigns/{table.campaign.pk}/sectors/")
    page = browser_of(table.ann).get(sector.get_absolute_url())
    assert sector.full_seed not in listed.text + page.text
