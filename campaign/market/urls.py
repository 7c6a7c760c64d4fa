from django.urls import include, path

from campaign.market import views

in_campaign = [
    path("shop/", views.shop, name="shop"),
    path("shop/<slug:kind>/<slug:base>/", views.ware, name="ware"),
    path("items/<int:pk>/", views.item, name="item"),
    path("items/<int:pk>/equip/", views.equip, name="equip"),
    path("give/", views.give_money, name="give-money"),
    path("gifts/<int:pk>/undo/", views.undo_gift, name="undo-gift"),
    path("grant/", views.grant, name="grant"),
    path("grant/item/", views.grant_item, name="grant-item"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
