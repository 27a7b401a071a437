"""The files behind a raster, and the damage to them that GDAL would read as pixels."""

from __future__ import annotations

import gzip
import html
import os
import re
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO

from ..errors import InputError
from ..gdal_scope import gdal, gdal_scope, gdal_silence, read_bytes
from ..language import tr

# These name no other raster, and GDAL notices if they are cut short. A mosaic has thousands.
PLAIN = (".tif", ".tiff", ".jp2", ".png", ".jpg", ".hdr", ".xml", ".ovr", ".msk")
IN_ARCHIVE = re.compile(r"/vsi(?:zip|tar|gzip)/\{?(.+?\.(?:zip|gz|tgz))\}?(?:/(.*))?", re.I)


def files_of(dataset: gdal.Dataset) -> tuple[str, ...]:
    """Through virtual rasters of any depth, where GDAL lists only the first."""
    found = dict.fromkeys(_listed(dataset))
    waiting = [file for file in found if file != dataset.GetDescription()]
    seen = set()
    while waiting:
        file = waiting.pop()
        if file.lower().endswith(PLAIN) or (real := os.path.realpath(file)) in seen:
            continue
        seen.add(real)  # rasters may name each other, by ever longer paths
        if inner := _opened(file, ["VRT", "ENVI"]):
            waiting += (files := _listed(inner))
            found |= dict.fromkeys(files)
    return tuple(found)


def _listed(dataset: gdal.Dataset) -> list[str]:
    """GDAL does not list those of a virtual raster that is written out inside another."""
    xml = dataset.GetMetadata("xml:VRT")[0] if dataset.GetDriver().ShortName == "VRT" else ""
    inline = re.findall(r"&lt;Source(?:Dataset|Filename).*?&gt;(.*?)&lt;", xml)
    return [*(dataset.GetFileList() or ()), *(html.unescape(html.unescape(n)) for n in inline)]


def _opened(file: str, drivers: list[str]) -> gdal.Dataset | None:
    """None for what is remote, of another format or a mere sidecar."""
    if not (os.path.isfile(file) or file.startswith(("/vsizip/", "/vsitar/"))):  # noqa: PTH113
        return None
    with gdal_silence():
        return gdal.OpenEx(file, gdal.OF_RASTER, drivers)


def check_whole(files: Iterable[str]) -> None:
    """Refuse files that are cut short or fail their checksum."""
    for file in files:
        member = IN_ARCHIVE.fullmatch(file)
        if member and os.path.isfile(member[1]):  # noqa: PTH113 (Path's can raise)
            status = Path(member[1]).stat()
            name = member[2] if member[1].lower().endswith(".zip") else None
            _check_sum(member[1], name, (status.st_size, status.st_mtime_ns))
        if not file.lower().endswith(PLAIN):
            _check_size(file)


@lru_cache(maxsize=1024)
def _check_sum(archive: str, member: str | None, version: tuple[int, int]) -> None:
    """GDAL seeks, and so never has all that a checksum covers. Each `version` is read once."""
    try:
        if archive.lower().endswith(".zip"):
            with zipfile.ZipFile(archive) as opened:
                for name in opened.namelist():
                    if member in (None, name.replace("\\", "/").removeprefix("./")):
                        _read_through(opened.open(name))
        else:
            _read_through(gzip.open(archive))  # noqa: SIM115
    except NotImplementedError:  # Deflate64, which only GDAL reads
        return
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            tr("'{}' is damaged ({}). Download or copy it again.", Path(archive).name, error)
        ) from error


def _read_through(stream: IO[bytes] | gzip.GzipFile) -> None:
    with stream:
        while stream.read(2**22):
            pass


def _check_size(file: str) -> None:
    """These drivers give zeros for what a file lacks. The others fail."""
    if not (dataset := _opened(file, ["ENVI", "PCIDSK", "netCDF"])):
        return
    with gdal_scope(tr("Cannot open the raster '{}'", file)):
        size, needed = gdal.VSIStatL(file).size, _declared_size(dataset, file)
    if size < needed:
        raise InputError(
            tr(
                "'{}' is cut short: it has {:,} bytes, but its header needs {:,}. Download or "
                "copy it again.",
                Path(file).name,
                size,
                needed,
            )
        )


def _declared_size(dataset: gdal.Dataset, file: str) -> int:
    """0 for what is compressed."""
    if dataset.GetDriver().ShortName == "ENVI":
        header = {key.lower(): value for key, value in dataset.GetMetadata("ENVI").items()}
        if header.get("file_compression", "0") != "0":
            return 0
        depth = dataset.RasterCount * gdal.GetDataTypeSize(dataset.GetRasterBand(1).DataType) // 8
        offset = header.get("header_offset", "")
        start = int(offset) if offset.isdigit() else 0
        return start + dataset.RasterXSize * dataset.RasterYSize * depth
    magic = read_bytes(file, 32) or b""
    if magic.startswith(b"PCIDSK"):
        return 512 * int(magic[16:])
    if magic.startswith(b"CDF"):  # classic netCDF
        group = gdal.OpenEx(file, gdal.OF_MULTIDIM_RASTER).GetRootGroup()
        arrays = map(group.OpenMDArray, group.GetMDArrayNames())
        return sum(each.GetTotalElementsCount() * each.GetDataType().GetSize() for each in arrays)
    return 0


def stamps_of(files: Iterable[str]) -> tuple[tuple[int, float] | None, ...]:
    """Their sizes and times, which change when they do. Viewers write statistics at any time."""
    return tuple(_stamp(file) for file in files if not file.endswith(".aux.xml"))


def _stamp(file: str) -> tuple[int, float] | None:
    """GDAL also knows the files in archives, but their times only to the second."""
    with suppress(OSError):
        return (status := Path(file).stat()).st_size, status.st_mtime
    with gdal_silence():
        found = gdal.VSIStatL(file)
    return found and (found.size, found.mtime)
