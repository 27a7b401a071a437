"""Rendering self-contained HTML pages. Their charts are HTML and SVG, with no plotting library."""

from __future__ import annotations

import base64
import math
import os
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np

from ... import __version__
from ..distributions import USUAL_LEVEL
from ..errors import OutputError
from ..gdal_scope import gdal, gdal_array, gdal_scope, read_bytes
from ..language import tr
from ..legend import UNCLASSIFIED_COLOUR, to_rgb
from ..raster.class_map import NO_CODE, ClassMap, positions_of
from . import charts

BLANK = "–"
PAGE_SUFFIXES = (".html", ".htm")


def write_page(path: Path, template: str, level: float = USUAL_LEVEL, **values: Any) -> None:
    """`level` is that of the page's intervals."""
    import jinja2  # it would slow QGIS's start

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent=percent, number=number, picture=_picture, p_value=_p_value)
    environment.globals.update(geometry=charts, tr=_text, level=f"{100 * level:g}")
    environment.tests["known"] = math.isfinite
    page = environment.get_template(template).render(
        values, today=date.today(), version=__version__
    )
    path.write_text(page, encoding="utf-8")


def _text(text: str, *values: object) -> str:
    """The text is a template's own, and may hold markup. The values are escaped."""
    from markupsafe import Markup

    return Markup(tr(text)).format(*values)  # nosec B704


def number(value: float, digits: int = 0) -> str:
    if not math.isfinite(value):
        return BLANK
    return f"{round(float(value), digits) + 0.0:,.{digits}f}".replace("-", "−")


def percent(value: float, digits: int = 1) -> str:
    return number(100 * value, digits)


def _p_value(value: float) -> str:
    return "< 0.001" if value < 0.001 else number(value, 3)


def _picture(class_map: ClassMap) -> str:
    return "data:image/png;base64," + base64.b64encode(map_png(class_map)).decode()


def map_png(class_map: ClassMap) -> bytes:
    """The map in its own colours, with nodata transparent."""
    classes = class_map.legend.classes
    colours = {code: classes[at].colour for code, at in positions_of(class_map).items()}
    colours |= dict.fromkeys(class_map.unclassified, UNCLASSIFIED_COLOUR)
    codes = sorted(colours)
    palette = np.array([(0, 0, 0, 0), *((*to_rgb(colours[c]), 255) for c in codes)], np.uint8)
    picture = class_map.picture[::-1] if class_map.grid.transform[5] > 0 else class_map.picture
    places = np.searchsorted([NO_CODE, *codes], picture)
    path = f"/vsimem/{os.urandom(8).hex()}.png"
    with gdal_scope(tr("Cannot draw the map"), OutputError):
        source = gdal_array.OpenArray(palette.T.take(places, axis=1))
        gdal.GetDriverByName("PNG").CreateCopy(path, source, options=["ZLEVEL=3"]).Close()
        content = read_bytes(path, gdal.VSIStatL(path).size)
        gdal.Unlink(path)
    return content or b""
