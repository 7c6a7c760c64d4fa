from django.urls import URLPattern, URLResolver, include, path

from campaign.characters import views

of_character = [
    path("", views.sheet, name="character"),
    path("print/", views.print_sheet, name="print-character"),
    path("history/", views.history, name="history"),
    path("history/<int:number>/", views.revision, name="revision"),
    path("name/", views.rename, name="rename"),
    path("story/", views.edit_story, name="story"),
    path("portrait.webp", views.portrait, name="portrait"),
    path("portrait/", views.edit_portrait, name="edit-portrait"),
    path("pools/", views.change_pool, name="change-pool"),
    path("modifiers/", views.add_modifier, name="add-modifier"),
    path("conditions/<int:condition>/remove/", views.remove_condition, name="remove-condition"),
    path("hand-over/", views.hand_over, name="hand-over"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("characters/<int:pk>/", include(of_character)),
    path("sheet/", views.my_sheet, name="my-sheet"),
    path("crew/print/", views.crew_summary, name="crew-summary"),
    path("memorial/", views.memorial, name="memorial"),
    path("members/<int:pk>/remove/", views.remove_member, name="remove-member"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
