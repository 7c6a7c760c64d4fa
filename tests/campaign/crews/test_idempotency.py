from tests.table import PISTOL, api_of, browser_of, purse, said


def order(table, **changes):
    url = table.url("ware", PISTOL["kind"], PISTOL["base"])
    form = {"once": "k", "quantity": 1, "buyer": table.ace.pk} | changes
    return browser_of(table.ann).post(url, form)


def test_a_form_sent_twice_is_done_once(table):
    first = order(table)
    second = order(table)
    assert first.url == second["Location"]
    assert purse(table.ace) == 650


def test_the_same_key_with_other_contents_changes_nothing(table):
    order(table)
    assert "already sent" in said(order(table, quantity=2))
    assert purse(table.ace) == 650


def test_a_refused_form_can_be_corrected_and_sent_again(table):
    assert "50 gp short" in said(order(table, quantity=8))
    order(table, quantity=7)
    assert purse(table.ace) == 50


def test_an_idempotency_key_repeats_the_first_answer(table):
    ann = api_of(table.ann)
    url = f"/api/v1/characters/{table.ace.pk}/purchases/"
    first, second, other = (
        ann.post(url, goods, headers={"Idempotency-Key": "k"})
        for goods in (PISTOL, PISTOL, PISTOL | {"quantity": 2})
    )
    assert (first.status_code, second.status_code, other.status_code) == (201, 201, 409)
    assert first.json() == second.json()
    assert purse(table.ace) == 650


def test_keys_belong_to_one_person(table):
    for member, character in ((table.ann, table.ace), (table.bob, table.bolt)):
        url = f"/api/v1/characters/{character.pk}/purchases/"
        api_of(member).post(url, PISTOL, headers={"Idempotency-Key": "k"})
        assert purse(character) == 650
