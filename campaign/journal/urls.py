from django.urls import URLPattern, URLResolver, include, path

from campaign.journal.views import editor, history, notes, pictures, vaults

of_note = [
    path("", notes.note, name="note"),
    path("edit/", editor.edit, name="edit-note"),
    path("reveal/", notes.reveal, name="reveal-note"),
    path("merge/", notes.merge, name="merge-note"),
    path("lock/", notes.lock, {"is_locked": True}, name="lock-note"),
    path("unlock/", notes.lock, {"is_locked": False}, name="unlock-note"),
    path("delete/", notes.delete, name="delete-note"),
    path("undelete/", notes.undelete, name="undelete-note"),
    path("erase/", notes.erase, name="erase-note"),
    path("history/", history.changes, name="note-history"),
    path("history/<slug:saved>/", history.version, name="note-version"),
    path("history/<slug:saved>/erase/", history.erase, name="erase-note-version"),
    path("portrait/", pictures.edit_portrait, name="note-portrait"),
    path("portrait/<int:upload>/", pictures.portrait),
]
in_journal: list[URLPattern | URLResolver] = [
    path("", notes.journal, name="journal"),
    path("notes/new/", editor.new, name="new-note"),
    path("notes/<int:pk>/", include(of_note)),
    path("names/", editor.link_names, name="link-names"),
    path("bin/", notes.note_bin, name="note-bin"),
    path("bin/erase/", notes.erase_listed, name="erase-notes"),
    path("pictures/", pictures.add, name="add-picture"),
    path("pictures/<slug:stem>.webp", pictures.picture, name="picture"),
    path("import/", vaults.import_vault, name="import-vault"),
    path("export/", vaults.export_vault, name="export-vault"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/journal/", include(in_journal))]
