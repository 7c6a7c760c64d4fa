from campaign.market.models import Homebrew
from campaign.market.services import running_the_shop
from tests.table import fresh


def test_copies_of_one_homebrew_ware_count_once_and_different_wares_add_up(table):
    coin, socks = (
        Homebrew(name=name, shelf="Odds", price=1, modifiers=[["will", 1]])
        for name in ("Coin", "Socks")
    )
    running_the_shop.save_homebrew(wares=[coin, socks], by=table.gm)

    def will():
        return int(fresh(table.ace).sheet.outline["Will"])

    before = will()
    for _ in range(3):
        table.buy(table.ace, coin.goods)
    assert will() == before + 1
    table.buy(table.ace, socks.goods)
    assert will() == before + 2
