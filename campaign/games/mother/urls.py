from django.urls import URLPattern, URLResolver, include, path

from campaign.games.mother.services.gear import ACTIONS
from campaign.games.mother.views import builder, rolls, sheet

app_name = "mother"

of_character = [
    path("build/", builder.build_character, name="builder"),
    path("advance/", builder.advance, name="advance"),
    path("roll/", rolls.task, name="task"),
    path("attack/", rolls.attack, name="attack"),
    path("hurt/", sheet.hurt, name="hurt"),
    path("recover/", sheet.recover, name="recover"),
    path("stabilize/", sheet.stabilize, name="stabilize"),
    path("tend/<int:patient>/", sheet.tend, name="tend"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("characters/new/", builder.build_character, name="builder"),
    path("characters/roll/", builder.roll_character, name="roll"),
    path("characters/<int:pk>/", include(of_character)),
    path("to-hit/", rolls.calculator, name="calculator"),
    *(path(f"items/<int:pk>/{key}/", sheet.use_item, {"action": key}, name=key) for key in ACTIONS),
]
urlpatterns = [path("campaigns/<int:campaign_id>/mother/", include(in_campaign))]
