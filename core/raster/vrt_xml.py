"""The elements of GDAL's virtual rasters."""

from __future__ import annotations

import html
from collections.abc import Mapping

import numpy as np
from osgeo import gdal, gdal_array

from .grid import Grid


def tag(element: str, content: object = "", **attributes: object) -> str:
    """`content` is XML; users' words must go through `text`."""
    written = "".join(f' {key}="{text(value)}"' for key, value in attributes.items())
    return f"<{element}{written}>{content}</{element}>"


def text(value: object) -> str:
    return html.escape(str(value))


def dataset_xml(grid: Grid, content: str, **attributes: str) -> str:
    return tag("VRTDataset", content, rasterXSize=grid.width, rasterYSize=grid.height, **attributes)


def transform_xml(grid: Grid) -> str:
    return tag("GeoTransform", ", ".join(repr(float(each)) for each in grid.transform))


def metadata_xml(items: Mapping[str, str]) -> str:
    content = "".join(tag("MDI", text(value), key=key) for key, value in items.items())
    return tag("Metadata", content) * bool(items)


def nested(xml: str) -> str:
    return tag("SourceFilename", text(xml)) + tag("SourceBand", 1)


def type_name(dtype: np.dtype) -> str:
    return gdal.GetDataTypeName(gdal_array.NumericTypeCodeToGDALTypeCode(dtype))
