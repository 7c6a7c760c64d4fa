"""Everything that the database holds, to compare before and after."""

from django.apps import apps


def every_row():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model.__module__.startswith("campaign.")
    }
