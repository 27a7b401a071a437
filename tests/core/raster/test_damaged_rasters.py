"""Rasters that GDAL would read without complaint, and imagery behind virtual rasters."""

import os
import tarfile
import zipfile
from pathlib import Path

import pytest
from helpers import classified, gdal_errors, read_raster, write_raster
from osgeo import gdal

from spectracover.api import InputError, SpectracoverError, train


@gdal_errors()
def converted(source, name, **options):
    gdal.Translate(name, str(source), **options).Close()
    return name


@pytest.mark.parametrize("virtual", [0, 2])
@pytest.mark.parametrize("driver", ["ENVI", "EHdr", "PCIDSK", "netCDF"])
def test_a_file_that_is_cut_short_is_refused(scene, driver, virtual):
    source = converted(scene.image, "one.tif", bandList=[1], outputType=gdal.GDT_Int16)
    image = data = converted(source, "a.nc" if driver == "netCDF" else "a.bil", format=driver)
    for depth in range(virtual):
        with gdal_errors():
            gdal.BuildVRT(f"{depth}.vrt", [image]).Close()
        image = f"{depth}.vrt"
    assert (classified(image, scene.training) == classified(source, scene.training)).all()
    model = train(image, scene.training, "class")
    os.truncate(data, Path(data).stat().st_size * 3 // 4)
    with pytest.raises(InputError):
        model.classify(image, "map.tif", check_values=False)


@pytest.mark.parametrize("kind", ["zip", "tar.gz"])
def test_an_archive_that_fails_its_checksum_is_refused(scene, kind):
    archive = Path(f"a.{kind}").absolute()
    if kind == "zip":
        with zipfile.ZipFile(archive, "w") as opened:
            opened.write(scene.image, "in/a.tif")
    else:
        with tarfile.open(archive, "w:gz", compresslevel=0) as opened:
            opened.add(scene.image, "in/a.tif")
    image = f"/vsi{kind[:3]}/{archive}/in/a.tif"
    assert (classified(image, scene.training) == scene.nearest_mean()).all()
    content = bytearray(archive.read_bytes())
    content[len(content) // 2] ^= 1
    archive.write_bytes(content)
    with pytest.raises(InputError, match=r"is damaged .* again|CRC error"):  # as GDAL 3.8 finds
        classified(image, scene.training)


def test_imagery_behind_any_number_of_virtual_rasters_is_an_input(scene):
    image = write_raster("map.tif", scene.values)
    for name in ("a.vrt", "b.virtual", "c.vrt"):
        with gdal_errors():
            gdal.BuildVRT(name, [str(image)]).Close()
        image = name
    with pytest.raises(SpectracoverError, match="also an input"):
        classified(image, scene.training)
    assert (read_raster("map.tif") == scene.values).all()
