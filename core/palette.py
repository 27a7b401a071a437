"""Colours for classes that come without any."""

from __future__ import annotations

import colorsys
import re
from collections import Counter
from collections.abc import Sequence

# What a word in a class name starts with, in English, Spanish, Portuguese, French and German.
# The first match wins, so "flooded forest" is a wetland and "water treatment plant" is water.
COVERS = [
    (r"wetland|marsh|swamp|bog\b|mangr|flooded|humedal|pantan|marais|moor\b", "#5fb3a1"),
    (r"water|lake|river|sea\b|ocean|pond|reservoir|[aá]gua|lago|r[ií]o\b|eau\b|wasser", "#2b7bd6"),
    (r"snow|ice\b|glaci|nieve|neve\b|neige|schnee", "#dff1f7"),
    (r"shadow|sombra|ombre|schatten", "#454550"),
    (r"cloud|nube|nuvem|nuage|wolke", "#e9e9e9"),
    (r"burn|fire|quema|queima", "#5c3a2e"),
    (r"clear|defor|non.?forest|fallen", "#c9935a"),
    (r"forest|tree|wood|conifer|decid|broadlea|bosque|florest|mata\b|for[eê]t|wald", "#1e6b34"),
    (r"shrub|scrub|heath|bush|matorral|arbust", "#8a9a3b"),
    (r"grass|pastur|meadow|herb|veget|pasto|pastag|prair|prad|wiese", "#9ccc65"),
    (r"crop|agri|farm|arable|corn\b|maize|wheat|soy|rice|cultiv|cultur|acker", "#ecd04f"),
    (r"urban|built|build|develop|imperv|settle|city|town|village|resid|roof|siedl", "#d1383d"),
    (r"road|asphalt|pave|rock|roca|rocha", "#85858c"),
    (r"bare|barren|soil|sand|sediment|desert|dry|suelo|solo\b|sol\b|boden", "#cbb38a"),
]


def colour_for(names: Sequence[str]) -> list[str]:
    """A different "#rrggbb" for each name: the customary one for its cover, if it has one."""
    uses: Counter[str | None] = Counter()
    colours = []
    for name in names:
        customary = None if name.isdigit() else _customary(name)
        colours.append(_shade(customary, uses[customary]) if customary else _hue(uses[None]))
        uses[customary] += 1
    return colours


def to_rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def to_hex(rgb: Sequence[float]) -> str:
    return "#" + bytes(round(channel) for channel in rgb).hex()


def mix(colour: str, other: str, share: float) -> str:
    """The colour with this share of the other."""
    return to_hex([a + share * (b - a) for a, b in zip(to_rgb(colour), to_rgb(other))])


def _customary(name: str) -> str | None:
    text = name.casefold().replace("_", " ")
    return next((colour for words, colour in COVERS if re.search(rf"\b({words})", text)), None)


def _hue(number: int) -> str:
    """Steps by the golden angle, so that any run of colours is well spread."""
    return _from_hls((0.07 + number * 0.381966) % 1, (0.52, 0.36, 0.7)[number // 3 % 3], 0.62)


def _shade(colour: str, number: int) -> str:
    if not number:
        return colour
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in to_rgb(colour)))
    lightness = 0.2 + (lightness - 0.2 + number * 0.23) % 0.62
    return _from_hls((hue + 0.015 * (number % 3)) % 1, lightness, saturation)


def _from_hls(hue: float, lightness: float, saturation: float) -> str:
    return to_hex([255 * part for part in colorsys.hls_to_rgb(hue, lightness, saturation)])
