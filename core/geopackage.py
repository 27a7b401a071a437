"""Replacing some tables of a GeoPackage, whole or not at all, and leaving the others."""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from osgeo import gdal

from .errors import OutputError
from .gdal_scope import gdal_scope
from .language import tr


def check_unlocked(geopackage: Path) -> None:
    failure = tr("Cannot write '{}'. If another program has it open, close it there", geopackage)
    with (
        gdal_scope(failure, OutputError),
        gdal.OpenEx(str(geopackage), gdal.OF_VECTOR | gdal.OF_UPDATE) as dataset,
    ):
        dataset.ExecuteSQL("BEGIN IMMEDIATE")


@contextmanager
def tables_copied(drafts: Mapping[str, Path], geopackage: Path) -> Iterator[None]:
    """Replace these tables in one transaction, which is committed if the block ends well."""
    failure = tr("Cannot write '{}', which may be locked or on a full disk", geopackage.name)
    with gdal_scope(failure, OutputError):
        dataset = gdal.OpenEx(str(geopackage), gdal.OF_VECTOR | gdal.OF_UPDATE)
    try:
        with gdal_scope(failure, OutputError):
            # SQLite undoes a transaction that fills the disk, and GDAL carries on without one.
            if shutil.disk_usage(geopackage.parent).free < sum(
                2 * draft.stat().st_size for draft in drafts.values()
            ):
                raise RuntimeError(tr("the disk is full."))
            dataset.StartTransaction()
            for table, draft in drafts.items():
                options = ["-overwrite", "-gt", "0", "-nln", table]
                gdal.VectorTranslate(dataset, str(draft), options=options)
                dataset.GetLayerByName(table).SyncToDisk()
        yield
        with gdal_scope(failure, OutputError):
            dataset.CommitTransaction()
    finally:
        with gdal.ExceptionMgr(useExceptions=False), gdal.quiet_errors():
            dataset.Close()  # which rolls back what was not committed


def create_geopackage(drafts: Mapping[str, Path], path: Path) -> None:
    with gdal_scope(tr("Cannot write '{}'", path.name), OutputError):
        gdal.GetDriverByName("GPKG").Create(str(path), 0, 0, 0, gdal.GDT_Unknown).Close()
    with tables_copied(drafts, path):
        pass
