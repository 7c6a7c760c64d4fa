from django.urls import include, path

from campaign.market.views import basket, items, loans_and_funds, shop, standing_orders, terms, ware

in_campaign = [
    path("shop/", shop.shop, name="shop"),
    path("shop/spend-the-rest/", basket.spend_the_rest, name="spend-the-rest"),
    path("shop/<slug:kind>/<slug:base>/", ware.ware, name="ware"),
    path("items/<int:pk>/", items.item, name="item"),
    path("items/<int:pk>/equip/", items.equip, name="equip"),
    path("give/", items.give_money, name="give-money"),
    path("gifts/<int:pk>/undo/", items.undo_gift, name="undo-gift"),
    path("grant/", items.grant, name="grant"),
    path("grant/item/", items.grant_item, name="grant-item"),
    path("loans/", loans_and_funds.overview, name="loans"),
    path("loans/<int:pk>/pay/", loans_and_funds.pay_loan, name="pay-loan"),
    path("loans/<int:pk>/correct/", loans_and_funds.correct_loan, name="correct-loan"),
    path("loans/<int:pk>/repossess/", loans_and_funds.repossess, name="repossess"),
    path("funds/<int:pk>/pledge/", loans_and_funds.pledge, name="pledge"),
    path("funds/<int:pk>/buy/", loans_and_funds.complete_fund, name="complete-fund"),
    path("funds/<int:pk>/cancel/", loans_and_funds.cancel_fund, name="cancel-fund"),
    path("orders/", standing_orders.orders, name="orders"),
    path("orders/wares/", standing_orders.order_ware, name="order-ware"),
    path("orders/<int:pk>/promote/", standing_orders.promote_order, name="promote-order"),
    path("orders/<int:pk>/cancel/", standing_orders.cancel_order, name="cancel-order"),
    path("market/", terms.market, name="market"),
    path("market/offer/", terms.offer, name="offer"),
    path("market/import/", terms.import_homebrew, name="import-homebrew"),
    path("market/wares/new/", terms.edit_homebrew, name="homebrew-ware"),
    path("market/wares/<int:pk>/", terms.edit_homebrew, name="homebrew-ware"),
    path("market/wares/<int:pk>/drop/", terms.drop_homebrew, name="drop-homebrew"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
