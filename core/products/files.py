"""The files of a download, whether it is unpacked or not."""

from __future__ import annotations

import os
import posixpath
from pathlib import Path

from osgeo import gdal

from ..errors import InputError
from ..gdal_scope import gdal_scope
from ..language import tr
from ..outputs import PathLike

ARCHIVES = {".zip": "/vsizip/", ".tar": "/vsitar/", ".tar.gz": "/vsitar/", ".tgz": "/vsitar/"}
RASTERS = (".tif", ".tiff", ".jp2", ".img")
MAX_METADATA_BYTES = 8 * 2**20


def gdal_path(path: PathLike) -> str:
    """An absolute path with forward slashes, which for an archive leads into it."""
    name = os.fspath(path)
    if not name.startswith("/vsi"):
        name = Path(name).expanduser().absolute().as_posix()
    prefix = next((p for ending, p in ARCHIVES.items() if name.lower().endswith(ending)), "")
    return name if name.startswith(prefix) else prefix + name


def is_archive(path: str) -> bool:
    return path.lower().endswith(tuple(ARCHIVES))


def is_folder(path: str) -> bool:
    with gdal.ExceptionMgr(useExceptions=False), gdal.quiet_errors():
        status = gdal.VSIStatL(path)
    return bool(status and status.IsDirectory())


def files_in(folder: str, depth: int = 0) -> list[str]:
    """What a folder holds, down to `depth` folders below it, except hidden files."""
    with gdal.ExceptionMgr(useExceptions=False), gdal.quiet_errors():
        names = sorted(gdal.ReadDir(folder) or ())
    found = [f"{folder}/{name}" for name in names if not name.startswith((".", "__MACOSX"))]
    inner = [files_in(path, depth - 1) for path in found if depth and is_folder(path)]
    return [*found, *(path for paths in inner for path in paths)]


def is_raster(path: str) -> bool:
    return path.lower().endswith(RASTERS)


def stem(path: str) -> str:
    """What a file is known by, whatever its folder, format and case."""
    return posixpath.splitext(posixpath.basename(path.replace("\\", "/")))[0].upper()


def read_text(path: str) -> str:
    with gdal_scope(tr("Cannot read '{}'", path)):
        if (file := gdal.VSIFOpenL(path, "rb")) is None:
            raise InputError(tr("Cannot open '{}'. Check that it exists.", path))
        try:
            content = gdal.VSIFReadL(1, MAX_METADATA_BYTES + 1, file) or b""
        finally:
            gdal.VSIFCloseL(file)
    if len(content) > MAX_METADATA_BYTES:
        raise InputError(
            tr("'{}' is over {} MB, the limit for metadata.", path, MAX_METADATA_BYTES >> 20)
        )
    return bytes(content).decode(errors="replace")
