"""The tags that draw the pieces in `templates/components/`. Every page has them."""

from django import template
from django.template import Context
from django.templatetags.static import static
from django.utils.safestring import SafeString

from campaign.core.emblems import emblem_name

register = template.Library()


@register.inclusion_tag("components/emblem.html")
def emblem(name: str, style: str = "") -> dict[str, object]:
    """Draw the emblem of this name. The style is a size or a colour, such as "large money"."""
    return {"source": static(f"emblems/{name}.svg"), "style": style}


@register.inclusion_tag("components/emblem.html", takes_context=True)
def emblem_of(
    context: Context, kind: str, key: object, style: str = "", shelf: str = ""
) -> dict[str, object]:
    """Draw the emblem of a thing in the campaign's game, in the colour of its kind.

    Give a ware its `shelf` too, whose emblem it shows if it has none of its own.
    """
    name = emblem_name(context["campaign"].game, kind, str(key), shelf)
    return emblem(name, f"of-{kind} {style}".strip())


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
