"""What holds for every basket, whoever is buying and whatever is in stock."""

from itertools import product
from random import Random

import pytest

from rules.dice import KeptDice, roller
from rules.game import Situation
from rules.machinations.catalogues import BOOK
from rules.machinations.character.random_characters import random_build
from rules.registry import GAMES
from rules.shopping.advice import Advice, ForSale, Need
from rules.shopping.basket import Basket, Choice, best_together, suggest
from tests.rules.shopping.test_advice import adviser


def for_sale(game, key, goods, stock=None):
    quote = GAMES[game].quote(goods, ())
    return ForSale(key, quote.name, quote.goods, quote.price.value, quote.slot, (), stock)


def shelves(game, source=None):
    """Everything with a price, services and implants too. With a source, some is scarce."""
    return [
        for_sale(game, each.key, each.goods, source and source.choice([None, None, None, 0, 1]))
        for each in GAMES[game].listings
        if each.price and each.key != "cybernetic/inbuilt-weapon"
    ]


def reload_for(goods):
    return for_sale("machinations", f"reload/{goods['base']}", goods)


def random_shopper(game, source, wares):
    if game == "mother":
        flaw = source.choice(["slow", "overweight", "minimalist", "low-encumbrance"])
        shopper = adviser(game=game, liabilities=[flaw])
    else:
        chosen = source.choice(list(BOOK.classes)).key
        build = random_build(chosen, "heroic", Situation(), BOOK, KeptDice(roller(source), {}))
        shopper = adviser(**build.as_json())
    for ware in source.sample(wares, source.randrange(8)):
        if shopper.can_take(ware):
            shopper = shopper.carrying(ware)
    return shopper


@pytest.mark.parametrize(("game", "powers"), [("machinations", 7), ("mother", 2)])
def test_a_basket_is_affordable_in_stock_returnable_and_can_be_carried(game, powers):
    source = Random(17)
    filled = 0
    for _ in range(15):
        wares = shelves(game, source)
        shopper = random_shopper(game, source, wares)
        budget = int(10 ** source.uniform(0, powers))
        basket = Basket(shopper, wares, reload_for, budget)
        basket.add_what_is_needed()
        basket.add_luxuries()
        assert budget - sum(c.ware.price * c.quantity for c in basket.choices) == basket.left >= 0
        assert len({each.ware.key for each in basket.choices}) == len(basket.choices)
        for ware, _, _ in suggest(shopper, wares, reload_for, budget):
            assert (ware.price <= budget, ware.stock != 0) == (True, True)
        for ware, advice, quantity in basket.choices:
            quote = GAMES[game].quote(ware.goods, ())
            assert 1 <= quantity <= (quantity if ware.stock is None else ware.stock)
            assert not quote.final
            assert advice.reason
            shopper.sheet.take(ware.goods, quantity)  # Raises if it cannot be carried.
            shopper = shopper.carrying(ware, quantity)
        filled += bool(basket.choices)
    assert filled >= 8


@pytest.mark.parametrize("coins", [30, 800, 5_000, 40_000])
def test_little_is_left_after_the_luxuries(coins):
    basket = Basket(adviser(), shelves("machinations"), reload_for, coins * 100)
    basket.add_what_is_needed()
    basket.add_luxuries()
    assert basket.left <= coins  # A hundredth of the purse.


def test_the_upgrades_are_the_best_set_in_reach():
    source = Random(3)
    for _ in range(40):
        groups = [
            [
                Choice(
                    ForSale("", "", {}, source.randint(1, 50)),
                    Advice(Need.UPGRADE, "", purpose, source.randint(1, 20)),
                )
                for _ in range(3)
            ]
            for purpose in "abc"
        ]
        budget = source.randint(0, 120)
        every_set = [list(filter(None, each)) for each in product(*([None, *g] for g in groups))]
        in_reach = [each for each in every_set if sum(c.ware.price for c in each) <= budget]
        found = best_together([each for group in groups for each in group], budget)
        assert sum(each.ware.price for each in found) <= budget
        best = max(sum(c.advice.worth for c in each) for each in in_reach)
        assert sum(each.advice.worth for each in found) == best
