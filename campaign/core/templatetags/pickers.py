"""The tags that draw a list to pick from, which `static/builder.js` searches and groups."""

from django import template
from django.template import Context

from campaign.core.pick_groups import group_of
from rules.catalogue import Entry

register = template.Library()


@register.simple_block_tag(takes_context=True)
def pick(
    context: Context,
    content: str,
    entry: Entry,
    kind: str = "",
    *,
    name: str = "",
    note: str = "",
    held: str = "",
    group: str = "",
    tags: str = "",
    is_label: bool = False,
) -> str:
    """Draw one row of a picker around its control, such as a tick box or a counter.

    `kind` is that of its emblem, if it has one. `held` says how much of it the character has,
    where no control does. `tags` are the values of the picker's menu that show it. With `is_label`,
    a tap anywhere on the row ticks its box.
    """
    assert context.template
    place, own_group = group_of(context["campaign"].game, kind, entry)
    row = {
        "content": content,
        "entry": entry,
        "kind": kind,
        "name": name or entry.name,
        "facts": " · ".join(entry.facts),
        "note": note,
        "held": held,
        "group": group or own_group,
        "place": 99 if group else place,
        "tags": tags,
        "element": "label" if is_label else "div",
    }
    with context.push(row):
        return context.template.engine.get_template("pickers/row.html").render(context)
