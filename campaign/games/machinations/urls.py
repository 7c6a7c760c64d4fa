from django.urls import URLPattern, URLResolver, include, path

from campaign.games.machinations import builder, views

app_name = "machinations"

of_builder = [
    path("", builder.builder, name="builder"),
    path("start-over/", builder.start_over, name="start-over"),
    path("<slug:step>/", builder.builder, name="builder"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("characters/new/", include(of_builder)),
    path("characters/roll/", builder.roll_character, name="roll"),
    path("characters/<int:pk>/build/", include(of_builder)),
    path("characters/<int:pk>/power/", views.use_power, name="use-power"),
    path("characters/<int:pk>/rest/", views.rest, name="rest"),
    path("characters/<int:pk>/conditions/", views.afflict, name="afflict"),
    path("drafts/<int:pk>/", builder.review, name="review"),
    path("races/", views.saved_races, name="races"),
    path("races/<int:pk>/forget/", views.forget_race, name="forget-race"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
