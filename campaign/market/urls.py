from django.urls import include, path

from campaign.market.views import items, plans, shop, terms

in_campaign = [
    path("shop/", shop.shop, name="shop"),
    path("shop/<slug:kind>/<slug:base>/", shop.ware, name="ware"),
    path("items/<int:pk>/", items.item, name="item"),
    path("items/<int:pk>/equip/", items.equip, name="equip"),
    path("give/", items.give_money, name="give-money"),
    path("gifts/<int:pk>/undo/", items.undo_gift, name="undo-gift"),
    path("grant/", items.grant, name="grant"),
    path("grant/item/", items.grant_item, name="grant-item"),
    path("loans/", plans.overview, name="loans"),
    path("loans/<int:pk>/pay/", plans.pay_loan, name="pay-loan"),
    path("loans/<int:pk>/repossess/", plans.repossess, name="repossess"),
    path("funds/<int:pk>/pledge/", plans.pledge, name="pledge"),
    path("funds/<int:pk>/buy/", plans.complete_fund, name="complete-fund"),
    path("funds/<int:pk>/cancel/", plans.cancel_fund, name="cancel-fund"),
    path("orders/", plans.orders, name="orders"),
    path("orders/<int:pk>/promote/", plans.promote_order, name="promote-order"),
    path("orders/<int:pk>/cancel/", plans.cancel_order, name="cancel-order"),
    path("market/", terms.market, name="market"),
    path("market/offer/", terms.offer, name="offer"),
    path("market/import/", terms.import_homebrew, name="import-homebrew"),
    path("market/wares/new/", terms.edit_homebrew, name="homebrew"),
    path("market/wares/<int:pk>/", terms.edit_homebrew, name="homebrew"),
    path("market/wares/<int:pk>/drop/", terms.drop_homebrew, name="drop-homebrew"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
