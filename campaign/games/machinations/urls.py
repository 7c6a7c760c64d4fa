from django.urls import URLPattern, URLResolver, include, path

from campaign.games.machinations.services import businesses, carousing, retainers
from campaign.games.machinations.views import bestiary, builder, craft, holdings, sheet, workshop
from campaign.games.machinations.views.holdings import button

app_name = "machinations"

of_builder = [
    path("", builder.build_character, name="builder"),
    path("start-over/", builder.start_over, name="start-over"),
    path("<slug:step>/", builder.build_character, name="builder"),
]
of_craft = [
    path("", craft.craft, {"template": "games/machinations/craft.html"}, name="craft"),
    path(
        "print/",
        craft.craft,
        {"template": "games/machinations/craft_print.html"},
        name="print-craft",
    ),
    path("damage/", craft.damage, name="damage-craft"),
    path("put-right/<str:scar>/", craft.put_right, name="put-right"),
    path("repair/", craft.repair, name="repair-craft"),
    path("stations/", craft.assign, name="assign"),
    path("stations/<int:station>/relieve/", craft.relieve, name="relieve"),
    path("hold/", craft.load, name="load"),
    path("hold/<int:cargo>/unload/", craft.load, name="load"),
]
of_holdings = [
    path("holdings/", holdings.holdings, name="holdings"),
    path("retainers/new/", holdings.hire, name="hire"),
    path("retainers/payday/", holdings.payday, name="payday"),
    path("retainers/<int:pk>/wage/", holdings.wage, name="wage"),
    path(
        "retainers/<int:pk>/pay/",
        button(retainers.pay, "retainer", "retainers", pays=True),
        name="pay-wages",
    ),
    path(
        "retainers/<int:pk>/dismiss/",
        button(retainers.dismiss, "retainer", "retainers"),
        name="dismiss",
    ),
    path("ventures/new/", holdings.found, name="found"),
    path("ventures/enter/", holdings.decree, name="decree"),
    path("ventures/<int:pk>/", holdings.decree, name="decree"),
    path(
        "ventures/<int:pk>/expand/",
        button(businesses.expand, "business", "businesses", pays=True),
        name="expand",
    ),
    path("characters/<int:pk>/lifestyle/", holdings.lifestyle, name="lifestyle"),
    path("nights/", holdings.morning, name="morning"),
    path(
        "nights/<int:pk>/accept/", button(carousing.accept, "night", "nights"), name="accept-night"
    ),
    path(
        "nights/<int:pk>/strike/", button(carousing.strike, "night", "nights"), name="strike-night"
    ),
    path(
        "hooks/<int:pk>/pay/",
        button(carousing.pay_off, "hook", "hooks", pays=True),
        name="pay-hook",
    ),
    path("hooks/<int:pk>/double/", button(carousing.double, "hook", "hooks"), name="double-hook"),
    path(
        "hooks/<int:pk>/resolve/", button(carousing.resolve, "hook", "hooks"), name="resolve-hook"
    ),
]
of_bestiary = [
    path("", bestiary.index, name="bestiary"),
    path("new/<slug:sort>/", bestiary.new, name="new-menace"),
    path("menaces/<int:pk>/", bestiary.edit, name="edit-menace"),
    path("menaces/<int:pk>/delete/", bestiary.delete, name="delete-menace"),
    path("traps/<slug:trap>/award/", bestiary.award_trap, name="award-trap"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("characters/new/", include(of_builder)),
    path("characters/roll/", builder.roll_character, name="roll"),
    path("characters/<int:pk>/build/", include(of_builder)),
    path("characters/<int:pk>/rolls/<path:roll>/", sheet.sheet_roll, name="sheet-roll"),
    path("characters/<int:pk>/rest/", sheet.rest, name="rest"),
    path("characters/<int:pk>/tuning/", sheet.retune, name="retune"),
    path("characters/<int:pk>/conditions/", sheet.afflict, name="afflict"),
    path("drafts/<int:pk>/", builder.review, name="review"),
    path("races/", sheet.saved_races, name="races"),
    path("races/<int:pk>/forget/", sheet.forget_race, name="forget-race"),
    path("workshop/", workshop.workshop, name="workshop"),
    path("workshop/<slug:kind>/", workshop.bench, name="bench"),
    path("designs/<int:pk>/forget/", workshop.forget_design, name="forget-design"),
    path("items/<int:pk>/upgrade/", workshop.upgrade, name="upgrade"),
    path("items/<int:pk>/reloads/<int:gun>/", workshop.reloads, name="reloads"),
    path("craft/<int:pk>/", include(of_craft)),
    path("bestiary/", include(of_bestiary)),
    *of_holdings,
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
