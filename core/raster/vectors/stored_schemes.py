"""The class schemes of a layer's fields, kept in its GeoPackage or beside its file."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping

from ...errors import InputError, OutputError
from ...gdal_scope import gdal, gdal_scope
from ...language import tr
from ...legend import Legend
from ...outputs import Outputs
from ...scheme import plain_scheme, scheme_from
from ...text_table import read_text

SCHEMES_KEY = "SPECTRACOVER_SCHEMES"
GEOPACKAGE, SIDECAR = ".gpkg", ".classes.json"
ONE_LAYER = (".shp", ".geojson", ".json", ".fgb")

Schemes = Mapping[str, Legend]  # by field


def can_store(file: str) -> bool:
    is_file = os.path.isfile(file)  # noqa: PTH113 (Path's can raise)
    return is_file and file.lower().endswith((GEOPACKAGE, *ONE_LAYER))


def stored_schemes(file: str, table: str) -> Schemes:
    if not can_store(file):
        return {}
    if not file.lower().endswith(GEOPACKAGE):
        beside = file + SIDECAR
        return schemes_from(read_text(beside), beside) if os.path.isfile(beside) else {}  # noqa: PTH113
    with gdal_scope(tr("Cannot open '{}'", file)), gdal.OpenEx(file, gdal.OF_VECTOR) as dataset:
        layer = dataset.GetLayerByName(table)
        text = None if layer is None else layer.GetMetadataItem(SCHEMES_KEY)
    return schemes_from(text or "{}", file)


def store_schemes(file: str, table: str, schemes: Schemes) -> None:
    failure = tr("Cannot save the classes with '{}'", file)
    if file.lower().endswith(GEOPACKAGE):
        with (
            gdal_scope(failure, OutputError),
            gdal.OpenEx(file, gdal.OF_VECTOR | gdal.OF_UPDATE) as dataset,
        ):
            dataset.GetLayerByName(table).SetMetadataItem(SCHEMES_KEY, schemes_text(schemes))
            dataset.FlushCache()
        return
    try:
        with Outputs() as outputs:
            outputs.draft(file + SIDECAR).write_text(schemes_text(schemes), encoding="utf-8")
    except OSError as error:
        raise OutputError(f"{failure}: {error.strerror}.") from error


def schemes_text(schemes: Schemes) -> str:
    return json.dumps({field: plain_scheme(each) for field, each in schemes.items()})


def schemes_from(text: str, origin: str) -> Schemes:
    try:
        return {field: scheme_from(each) for field, each in json.loads(text).items()}
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(tr("The class scheme in '{}' is damaged ({}).", origin, error)) from error
