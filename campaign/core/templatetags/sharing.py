"""Tags for a link that is handed to someone else, or to another device."""

from django import template
from django.template import Context
from django.utils.safestring import mark_safe

from campaign.core import home_network, site_address

register = template.Library()
register.filter(site_address.opens_only_here)


@register.inclusion_tag("components/qr_code.html")
def qr_code(link: str, label: str) -> dict[str, object]:
    """Draw a link as a QR code. It is black on white in either theme, which cameras read best."""
    import segno  # Here, to keep an idle server small.

    code = segno.make_qr(link, error="m")
    svg = code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None)
    return {"svg": mark_safe(svg), "label": label}


@register.inclusion_tag("components/link_reach.html", takes_context=True)
def link_reach(context: Context) -> dict[str, object]:
    """Draw a warning if the site's links do not work from everywhere."""
    address = site_address.link(context["request"])
    return {
        "only_here": site_address.opens_only_here(address),
        "only_at_home": home_network.is_at_home(site_address.host_of(address)),
        "user": context["user"],
    }
