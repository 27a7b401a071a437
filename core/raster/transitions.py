"""The classes of a change map: one for each pair of an earlier and a later class."""

from __future__ import annotations

from ..legend import LandClass, Legend, colour_for, mix

# No change takes its classes' colours: forest that became pasture would be green.
LOSS_COLOURS = ("#e31a1c", "#ff7f00", "#d6249f", "#8c1d04", "#fb7a6a", "#b35806")
GAIN_COLOUR, WATER_COLOUR = "#1fb85a", "#3f8fff"
OTHER_COLOURS = ("#f0c929", "#9467d8", "#b89a72", "#d2aef5", "#8c96a3")
UNCHANGED_GREY = "#f2f2f2"


def transition_classes(legend: Legend) -> list[LandClass]:
    """A class for each pair, row by row. Its code joins the digits of theirs: 1 to 2 is 12."""
    fits = min(legend.codes) >= 0 and max(legend.codes) < 10_000
    codes = legend.codes if fits else list(range(1, legend.size + 1))
    shift = 10 ** len(str(max(codes)))
    forests, waters = (_of_cover(legend, cover) for cover in ("forest", "water"))
    return [
        LandClass(start * shift + end, *_style(legend, forests, waters, before, after))
        for before, start in enumerate(codes)
        for after, end in enumerate(codes)
    ]


def _style(
    legend: Legend, forests: list[bool], waters: list[bool], start: int, end: int
) -> tuple[str, str]:
    """What stayed is pale, lost forest is red or orange, and only new forest is green."""
    before, after = legend.classes[start], legend.classes[end]
    if start == end:
        return f"{before.name} unchanged", mix(before.colour, UNCHANGED_GREY, 0.8)
    if forests[end] and not forests[start]:
        colour = GAIN_COLOUR
    elif forests[start] and not forests[end]:
        rank = forests[:end].count(False)
        colour = LOSS_COLOURS[rank % len(LOSS_COLOURS)]
    else:
        colour = WATER_COLOUR if waters[end] else OTHER_COLOURS[end % len(OTHER_COLOURS)]
    shade = 0.35 * start / legend.size
    return f"{before.name} to {after.name}", mix(colour, "#000000", shade)


def _of_cover(legend: Legend, cover: str) -> list[bool]:
    """By each class's name, in any language that has customary colours."""
    return [colour_for([name]) == colour_for([cover]) for name in legend.names]
