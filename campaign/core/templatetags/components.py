"""The tags that draw emblems, comic panels, and a sheet's rows and tabs. Every page has them."""

from functools import lru_cache

from django import template
from django.template import Context
from django.templatetags.static import static
from django.utils.safestring import SafeString

from campaign.core.emblems import emblem_name
from campaign.core.markup import markup
from campaign.core.templatetags.common import explained, homebrew_mark
from rules.catalogue import Entry
from rules.explained import Explained

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=2048)
def emblem(name: str, style: str = "") -> SafeString:
    """Draw the emblem of this name. The style is a size or a colour, such as "large money"."""
    return markup("emblem", style=style, source=static(f"emblems/{name}.svg"))


@register.simple_tag(takes_context=True)
def emblem_of(
    context: Context, kind: str, key: object, style: str = "", shelf: str = ""
) -> SafeString:
    """Draw the emblem of a thing in the campaign's game, in the colour of its kind.

    Give a ware its `shelf` too, whose emblem it shows if it has none of its own.
    """
    name = emblem_name(context["campaign"].game, kind, str(key), shelf)
    return emblem(name, f"of-{kind} {style}".strip())


@register.simple_tag(takes_context=True)
def roll_row(
    context: Context,
    url: str,
    label: str,
    total: Explained,
    kind: str,
    key: object,
    about: str = "",
    note: str = "",
    shown: object = None,
    entry: Entry | None = None,
    in_dialog: bool = False,
) -> SafeString:
    """Draw one line of a sheet. With a `url`, one tap rolls it, and a link gives the odds first."""
    if context.get("on_paper"):
        note = f"{about} {note}".strip()
    return markup(
        "roll-row",
        url=url,
        label=label,
        note=note,
        in_dialog=in_dialog,
        picture=emblem_of(context, kind, key),
        mark=homebrew_mark(entry),
        figure=explained(context, total, label, shown, about),
    )


@register.simple_block_tag(takes_context=True)
def panel(context: Context, content: str, label: str, tone: str = "", caption: str = "") -> str:
    """Draw a comic panel around the content. Screen readers know it by its label."""
    assert context.template
    with context.push(content=content, label=label, tone=tone, caption=caption):
        return context.template.engine.get_template("components/panel.html").render(context)


@register.simple_block_tag(takes_context=True)
def tab_page(context: Context, content: SafeString, label: str) -> str:
    """Add the content to the tab with this label. A page with no `tabs` shows it in place."""
    if "tabs" not in context:
        return content
    if content.strip():
        context["tabs"][label] = context["tabs"].get(label, SafeString()) + content
    return ""
