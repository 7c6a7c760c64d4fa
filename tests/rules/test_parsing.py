import pytest

from rules.errors import Invalid
from rules.parsing import Document, Key, Line, Money, parse


class Order(Document):
    item: Key
    sent_to: Line = ""
    price: Money = 0


def faults_in(data):
    with pytest.raises(Invalid) as refusal:
        parse(Order, data)
    return refusal.value.faults


def test_keys_ignore_case_and_spacing_and_money_is_a_decimal_string():
    order = parse(Order, {"item": " Ray-GUN ", "price": "1,500.5 gp"})
    assert order.price == 150_050
    assert order.as_json() == {"item": "ray-gun", "sent_to": "", "price": "1500.50"}


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", "=1+1", "Łucja 🚀"])
def test_a_name_stays_as_it_was_typed(name):
    assert parse(Order, {"item": "hat", "sent_to": f" {name} "}).sent_to == name


def test_every_fault_is_reported_with_its_field():
    assert faults_in({"sent_to": "a\x00b", "price": -1, "colour": "red"}) == [
        ("item", "Item: This is required."),
        ("sent_to", "Sent to: Control characters are not allowed."),
        ("price", "Price: An amount cannot be negative."),
        ("colour", "Colour: There is no such field."),
    ]


def test_a_list_is_not_a_document():
    assert faults_in([]) == [("", "Expected an object.")]


def test_a_flood_of_faults_is_cut_short():
    assert len(faults_in({f"field{n}": n for n in range(500)})) == 20
