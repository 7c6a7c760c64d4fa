from django.urls import URLPattern, URLResolver, include, path

from campaign.combat.views import moves, table

of_fight = [
    path("", table.fight, name="fight"),
    path("log/", table.log, name="table-log"),
    path("moves/<slug:key>/", moves.move, name="move"),
    path("combatants/<int:who>/", moves.combatant, name="combatant"),
    path("combatants/<int:who>/moves/<slug:key>/", moves.move, name="move"),
    path("undo/<int:undone>/", moves.undo, name="undo-step"),
    path("award/", moves.award, name="award-fight"),
    path("rename/", moves.rename, name="rename-fight"),
    path("delete/", moves.delete, name="delete-fight"),
]
at_the_table: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("log/", table.log, name="table-log"),
    path("real-dice/on/", table.real_dice, {"on": True}, name="real-dice-on"),
    path("real-dice/off/", table.real_dice, {"on": False}, name="real-dice-off"),
    path("fights/new/", moves.prepare, name="new-fight"),
    path("fights/stage/", moves.stage, name="stage-fight"),
    path("fights/<int:pk>/", include(of_fight)),
]
urlpatterns = [path("campaigns/<int:campaign_id>/table/", include(at_the_table))]
