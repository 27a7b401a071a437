"""The kinds of inputs and outputs that an operation can declare. Its options are in `options`.

A parameter's name is the API's keyword and, in upper case, its name in Processing.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Union

from ..gdal_scope import reproject_bounds
from ..language import later
from ..options import Option
from ..outputs import GEOTIFF
from ..raster.grid import Grid
from ..raster.vectors.point_table import Coordinates

ANY_GEOMETRY, POINTS, POLYGONS, NO_GEOMETRY = "features", "points", "polygons", "table"


@dataclass(frozen=True)
class Input:
    """Something to open. An operation gets it as the plain value that each kind names."""

    accepts: ClassVar[str]  # what a script may give
    empty: ClassVar[Any] = None  # its value where nothing was given
    name: str
    label: str
    help: str
    optional: bool = False
    advanced: bool = False


@dataclass(frozen=True)
class RasterInput(Input):
    """Its bands."""

    accepts, empty = "path or raster layer", ()
    more: str = ""  # the input for further bands of the same scene
    is_imagery: bool = False  # then a download, a folder of dates or a cube will do too


@dataclass(frozen=True)
class RastersInput(Input):
    """A list of bands for each raster."""

    accepts, empty = "list of paths or raster layers", ()
    is_imagery: bool = False


@dataclass(frozen=True)
class FeaturesInput(Input):
    """Features."""

    accepts = "path, vector layer or GeoDataFrame"
    geometry: str = ANY_GEOMETRY
    located_by: tuple[str, ...] = ()  # the inputs for a table's x field, y field and CRS
    class_field: str = ""  # for labels that a run needs: the input for their class field,
    stand_ins: tuple[str, ...] = ()  # and those that can take their place

    def coordinates(self, values: Mapping[str, Any]) -> Coordinates | None:
        """Where a table's geometries are, unless it needs none."""
        if self.geometry == NO_GEOMETRY:
            return None
        return Coordinates(*(values[name] for name in self.located_by))


class TablesInput(Input):
    """A list of Features, which need no geometries."""

    accepts, empty = "list of paths, layers or DataFrames", ()


class ClassTableInput(Input):
    """Features with the fields `from` and `to`. In a dialog, the table is typed."""

    accepts = "dict, list of pairs, flat list, path, table layer or DataFrame"


@dataclass(frozen=True)
class LayerInput(Input):
    """A raster's single Band, or Features that are polygons."""

    accepts = "path, layer or GeoDataFrame"
    role: str = later("a mask")  # what messages call such a raster


@dataclass(frozen=True)
class FieldInput(Input):
    """The name of a field of the features `parent`."""

    accepts, empty = "str", ""
    optional: bool = True
    parent: str = ""


@dataclass(frozen=True)
class FileInput(Input):
    """A path."""

    accepts, empty = "path", ""
    file_filter: str = ""
    is_folder: bool = False


class FilesInput(Input):
    """A list of paths."""

    accepts, empty = "list of paths", ()


class ExtentInput(Input):
    """An Extent."""

    accepts = "(west, south, east, north) in the imagery's CRS"


class CrsInput(Input):
    """A text that GDAL can read."""

    accepts, empty = "str", ""


class Extent(NamedTuple):
    bounds: tuple[float, ...]  # west, south, east and north
    crs: str = ""  # without one, they are in the imagery's

    def on(self, grid: Grid) -> tuple[float, ...]:
        return reproject_bounds(self.bounds, self.crs, grid.crs)


@dataclass(frozen=True)
class Output:
    name: str
    label: str
    help: str
    optional: bool = False
    by_default: bool = True  # whether a dialog asks for it unless the user declines
    suffixes: tuple[str, ...] = ()  # with these, its draft is ready when the operation starts
    advanced: ClassVar[bool] = False


@dataclass(frozen=True)
class RasterOutput(Output):
    suffixes: tuple[str, ...] = GEOTIFF


@dataclass(frozen=True)
class VirtualRasterOutput(Output):
    suffixes: tuple[str, ...] = (".vrt",)


@dataclass(frozen=True)
class FileOutput(Output):
    optional: bool = True
    by_default: bool = False
    file_filter: str = ""


class FolderOutput(Output):
    """Its files are checked as they are written."""


@dataclass(frozen=True)
class TableOutput(Output):
    geometry: str = NO_GEOMETRY


class Value(NamedTuple):
    """A number or a text that an operation gives."""

    name: str
    label: str
    kind: type = float


Parameter = Union[Input, Option, Output]
ON_REQUEST: dict[str, Any] = {"optional": True, "by_default": False}


class Categories(NamedTuple):
    """Colours the features by a field."""

    field: str
    colours: Mapping[str, str]


class DropDown(NamedTuple):
    """Lets users pick a field's value from a list."""

    field: str
    values: Sequence[str]


class Outlines(NamedTuple):
    """Leaves polygons unfilled, so that the imagery shows through."""

    colour: str


class NaturalColour(NamedTuple):
    """Shows red, green and blue, and not the first three bands."""

    roles: Mapping[str, int]


LayerStyle = Union[Categories, DropDown, Outlines, NaturalColour]
