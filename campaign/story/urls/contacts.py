from django.urls import URLPattern, URLResolver, include, path

from campaign.story.services import favours as answers
from campaign.story.views import contacts, favours, standing, stat_blocks, ties

of_a_contact = [
    path("redraw/", contacts.redraw, name="redraw-contact"),
    path("meet/", contacts.meet, name="meet-contact"),
    path("standing/", standing.move, name="move-standing"),
    path("influence/", standing.influence, name="influence"),
    path("favours/new/", favours.add, name="new-favour"),
    path("stat-block/", stat_blocks.edit, name="stat-block"),
    path("stat-block/remove/", stat_blocks.remove, name="remove-stat-block"),
    path("fight/", stat_blocks.add_to_fight, name="contact-to-fight"),
]
of_a_favour = [
    path("call/", favours.call_in, name="call-favour"),
    path("settle/", favours.answer, {"service": answers.settle}, name="settle-favour"),
    path("refuse/", favours.answer, {"service": answers.refuse}, name="refuse-favour"),
    path("reopen/", favours.answer, {"service": answers.reopen}, name="reopen-favour"),
    path("delete/", favours.answer, {"service": answers.delete}, name="delete-favour"),
]
pages: list[URLPattern | URLResolver] = [
    path("", contacts.index, name="contacts"),
    path("<int:pk>/", include(of_a_contact)),
    path("favours/<int:pk>/", include(of_a_favour)),
    path("changes/<int:pk>/take-back/", standing.take_back, name="take-back-standing"),
    path("appearances/<int:pk>/forget/", contacts.forget_appearance, name="forget-appearance"),
    path("map/", ties.relationship_map, name="relationship-map"),
    path("map/place/", ties.place, name="place-on-map"),
    path("map/rearrange/", ties.rearrange, name="rearrange-map"),
    path("ties/new/", ties.add, name="new-tie"),
    path("ties/<int:pk>/", ties.edit, name="edit-tie"),
    path("ties/<int:pk>/cut/", ties.cut, name="cut-tie"),
]
of_saved_npcs = [
    path("new/", contacts.new_saved_npc),
    path("<int:pk>/", contacts.saved_npc),
    path("<int:pk>/edit/", contacts.saved_npc, {"page": "edit-note"}),
    path("<int:pk>/truth/", contacts.saved_npc),
    path("<int:pk>/forget/", contacts.saved_npc),
]
urlpatterns = [
    path("campaigns/<int:campaign_id>/contacts/", include(pages)),
    path("campaigns/<int:campaign_id>/encounters/contacts/", include(of_saved_npcs)),
]
