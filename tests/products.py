"""Simulated Landsat and Sentinel-2 products, laid out as the real ones are."""

from pathlib import Path

import numpy as np
from helpers import NORTH, WEST, gdal_errors, write_raster
from osgeo import gdal

S2_BANDS = {"B01": 60, "B02": 10, "B03": 10, "B04": 10, "B05": 20, "B06": 20, "B07": 20}
S2_BANDS |= {"B08": 10, "B8A": 20, "B09": 60, "B10": 60, "B11": 20, "B12": 20}
CLEAR = 21824  # the QA_PIXEL of clear land


def numbers(band, size=12, low=8000):
    """Digital numbers that differ by band and by pixel."""
    return (low + 300 * band + np.arange(size * size).reshape(size, size) * 7 % 211).astype("u2")


def group(name, entries):
    lines = [f"GROUP = {name}", *(f"  {key} = {value}" for key, value in entries.items())]
    return "\n".join([*lines, f"END_GROUP = {name}", ""])


def landsat(folder="landsat", level="L2SP", day="20220129", west=WEST, crs=32633):
    """Landsat 9, Collection 2. Pixel (0, 0) is fill, and row 1 starts with six kinds of flag."""
    name, surface = f"LC09_{level}_010065_{day}_20230101_02_T1", level == "L2SP"
    Path(folder).mkdir(parents=True, exist_ok=True)
    level_1 = {str(band): f"B{band}" for band in range(1, 12)}
    level_2 = {str(band): f"SR_B{band}" for band in range(1, 8)} | {"ST_B10": "ST_B10"}
    files = level_2 if surface else level_1
    for at, ending in enumerate(files.values(), 1):
        size = 24 if ending == "B8" else 12
        values = numbers(at, size)
        values[0, 0] = 0
        write_raster(
            f"{folder}/{name}_{ending}.TIF",
            values,
            (west, 360 / size, 0, NORTH, 0, -360 / size),
            crs,
        )
    flags = np.full((12, 12), CLEAR, "u2")
    flags[0, 0], flags[1, :6] = (
        1,
        [21762, 54596, 22280, 23888, 30048, 21952],
    )  # the last: snow, water
    for ending, values in (("QA_PIXEL", flags), ("QA_RADSAT", flags * 0)):
        write_raster(f"{folder}/{name}_{ending}.TIF", values, (west, 30, 0, NORTH, 0, -30), crs)

    def each(key, value, bands):
        return {f"{key}_BAND_{band}": value for band in bands}

    contents = {
        "PROCESSING_LEVEL": f'"{level}"',
        "FILE_NAME_QUALITY_L1_PIXEL": f'"{name}_QA_PIXEL.TIF"',
    }
    contents |= {f"FILE_NAME_BAND_{key}": f'"{name}_{end}.TIF"' for key, end in files.items()}
    text = group("PRODUCT_CONTENTS", contents | each("DATA_TYPE", '"UINT16"', files))
    image = {"SPACECRAFT_ID": '"LANDSAT_9"', "SENSOR_ID": '"OLI_TIRS"', "SUN_ELEVATION": 30.0}
    text += group("IMAGE_ATTRIBUTES", image)
    if surface:
        scaling = each("REFLECTANCE_MULT", 2.75e-5, range(1, 8)) | each(
            "REFLECTANCE_ADD", -0.2, range(1, 8)
        )
        scaling |= each("TEMPERATURE_MULT", 0.00341802, ["ST_B10"]) | each(
            "TEMPERATURE_ADD", 149.0, ["ST_B10"]
        )
        parent = {f"FILE_NAME_BAND_{key}": f'"LC09_L1TP_{end}.TIF"' for key, end in level_1.items()}
        text += group("LEVEL2_PARAMETERS", scaling)
        text += group("LEVEL1_PROCESSING_RECORD", {"PROCESSING_LEVEL": '"L1TP"', **parent})
    scaling = each("REFLECTANCE_MULT", "2.0000E-05", range(1, 10)) | each(
        "REFLECTANCE_ADD", -0.1, range(1, 10)
    )
    scaling |= each("RADIANCE_MAXIMUM", 25.0033, level_1) | each(
        "RADIANCE_MINIMUM", 0.10038, level_1
    )
    scaling |= each("QUANTIZE_CAL_MAX", 65535, level_1) | each("QUANTIZE_CAL_MIN", 1, level_1)
    text += group("LEVEL1_RADIOMETRIC_RESCALING", scaling)
    path = Path(folder, f"{name}_MTL.txt").absolute()
    path.write_text(
        f"GROUP = LANDSAT_METADATA_FILE\n{text}END_GROUP = LANDSAT_METADATA_FILE\nEND\n"
    )
    return path


@gdal_errors()
def write_jp2(path, values, size):
    path.parent.mkdir(parents=True, exist_ok=True)
    plain = write_raster("plain.tif", values, (WEST, size, 0, NORTH, 0, -size))
    gdal.Translate(str(path), str(plain), creationOptions=["REVERSIBLE=YES", "QUALITY=100"])
    plain.unlink()


def sentinel(level="2A", baseline="05.09"):
    """240 m across. In Level 2A the first row of the SCL runs through its twelve codes."""
    safe = Path(
        f"S2B_MSIL{level}_20230625T234621_N0509_R073_T33TWK_20230626T022157.SAFE"
    ).absolute()
    granule = safe / "GRANULE" / f"L{level}_T33TWK_A041826_20230626T000024"
    tile = "T33TWK_20230625T234621"
    for at, (band, native) in enumerate(S2_BANDS.items()):
        if level == "1C":
            write_jp2(
                granule / f"IMG_DATA/{tile}_{band}.jp2", numbers(at, 240 // native, 1200), native
            )
        elif band != "B10":
            for size in {native, 10 if band == "B08" else max(native, 20)}:
                path = granule / f"IMG_DATA/R{size}m/{tile}_{band}_{size}m.jp2"
                write_jp2(path, numbers(at, 240 // size, 1200), size)
    classes, clouds = np.full((12, 12), 4, "u1"), np.zeros((3, 4, 4), "u1")
    classes[0], clouds[:, 3, :3] = range(12), np.eye(3)
    write_jp2(granule / "QI_DATA/MSK_CLASSI_B00.jp2", clouds, 60)
    if level == "2A":
        write_jp2(granule / f"IMG_DATA/R20m/{tile}_SCL_20m.jp2", classes, 20)
        write_jp2(granule / f"IMG_DATA/R20m/{tile}_AOT_20m.jp2", numbers(0), 20)
    divisor, offset = ("BOA_", "BOA") if level == "2A" else ("", "RADIO")
    offsets = [
        f'<{offset}_ADD_OFFSET band_id="{at}">{-1000 - at}</{offset}_ADD_OFFSET>'
        for at in range(13)
    ]
    (safe / f"MTD_MSIL{level}.xml").write_text(
        f"<n1:Level-{level}_User_Product><PRODUCT_TYPE>S2MSI{level}</PRODUCT_TYPE>"
        f"<PROCESSING_BASELINE>{baseline}</PROCESSING_BASELINE>"
        f'<{divisor}QUANTIFICATION_VALUE unit="none">10000</{divisor}QUANTIFICATION_VALUE>'
        f"<IMAGE_FILE>GRANULE/{granule.name}/IMG_DATA/{tile}_B11</IMAGE_FILE>"
        f"{''.join(offsets) * (baseline >= '04')}</n1:Level-{level}_User_Product>\n"
    )
    return safe
