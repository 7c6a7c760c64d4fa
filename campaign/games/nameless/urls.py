from django.urls import include, path

from campaign.games.nameless.views import builder, checks, karma

app_name = "nameless"

in_campaign = [
    path("characters/new/", builder.build_character, name="builder"),
    path("characters/<int:pk>/build/", builder.build_character, name="builder"),
    path(
        "characters/<int:pk>/creation/",
        builder.build_character,
        {"creating": True},
        name="creation",
    ),
    path(
        "characters/<int:pk>/develop/", builder.build_character, {"creating": False}, name="develop"
    ),
    path("characters/<int:pk>/check/", checks.check, name="check"),
    path("characters/<int:pk>/exchange/", karma.exchange, name="exchange"),
    path("characters/<int:pk>/second-chance/", karma.second_chance, name="second-chance"),
    path("characters/<int:pk>/ask-for/<int:ware>/", karma.ask_for_ware, name="ask-for-ware"),
    path("checks/<int:pk>/", checks.roll, name="roll"),
    path("karma/", karma.award, name="karma"),
    path("petitions/<int:pk>/grant/", karma.answer_request, {"yes": True}, name="grant"),
    path("petitions/<int:pk>/decline/", karma.answer_request, {"yes": False}, name="decline"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/nameless/", include(in_campaign))]
