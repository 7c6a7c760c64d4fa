import pytest
from drf_spectacular.generators import SchemaGenerator

from campaign.crews.services import membership as crews
from campaign.players.services import tokens
from rules.errors import Conflict
from tests.table import PASSWORD, browser_of, said


def unbounded(shape, where):
    if shape.get("type") == "string" and not {"maxLength", "enum", "format"} & shape.keys():
        yield where
    if shape.get("type") == "array":
        yield from unbounded(shape["items"], where) if "maxItems" in shape else [where]
    for name, field in shape.get("properties", {}).items():
        yield from unbounded(field, f"{where}.{name}")


def test_every_text_and_list_that_the_api_takes_has_a_stated_length():
    shapes = SchemaGenerator().get_schema(public=True)["components"]["schemas"]
    requests = [name for name in shapes if name.endswith("Request")]
    assert len(requests) > 40
    assert [field for name in requests for field in unbounded(shapes[name], name)] == []


def test_an_account_holds_five_hundred_tokens(table):
    for _ in range(500):
        tokens.issue(player=table.ann.user, name="Bot")
    assert "at most 500" in said(browser_of(table.ann).post("/account/tokens/", {"name": "More"}))
    assert table.ann.user.tokens.count() == 500


def test_a_campaign_holds_two_hundred_live_invitations(table):
    for _ in range(199):
        crews.invite(by=table.gm)
    with pytest.raises(Conflict, match="at most 200"):
        crews.invite(by=table.gm)
    crews.revoke(invitation=table.invitation, by=table.gm)
    assert crews.invite(by=table.gm).is_live


def test_a_campaign_holds_a_hundred_planned_sessions(table):
    for _ in range(100):
        table.plan([])
    with pytest.raises(Conflict, match="at most 100"):
        table.plan([])


def test_a_new_password_is_no_longer_than_the_api_takes(table):
    sent = {"oldpassword": PASSWORD, "password1": "ab" * 101, "password2": "ab" * 101}
    assert "at most 200" in said(browser_of(table.ann).post("/account/password/", sent))
