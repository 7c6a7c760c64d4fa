"""The tag that draws a clock."""

from math import cos, sin, tau

from django import template

from campaign.plot.models import Clock

register = template.Library()

RADIUS = 46


@register.inclusion_tag("plot/clocks/dial.html")
def dial(clock: Clock) -> dict[str, object]:
    """Draw a clock as a circle of wedges, which fill clockwise from the top."""
    turns = [tau * each / clock.segments for each in range(clock.segments + 1)]
    rim = [f"{RADIUS * sin(turn):.1f} {-RADIUS * cos(turn):.1f}" for turn in turns]
    wedges = [
        (f"M0 0L{rim[each]}A{RADIUS} {RADIUS} 0 0 1 {rim[each + 1]}Z", each < clock.filled)
        for each in range(clock.segments)
    ]
    return {"clock": clock, "wedges": wedges}
