"""Small simulated files for the tests, written and read with GDAL alone."""

import contextlib
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array, ogr, osr

from spectracover.api import Job
from spectracover.core.classifiers.registry import PIXEL_CLASSIFIERS

ALL_METHODS = list(PIXEL_CLASSIFIERS)
TESTS = Path(__file__).parent
UTM = 32633
WEST, NORTH = 500_000, 5_000_000
TRANSFORM = (WEST, 10, 0, NORTH, 0, -10)


@contextlib.contextmanager
def gdal_errors():
    """Scoped, so that the tests notice if the plugin relies on a process-wide setting."""
    with gdal.ExceptionMgr(), ogr.ExceptionMgr(), osr.ExceptionMgr():
        yield


class Log:
    def __init__(self):
        self.infos, self.warnings = [], []
        self.job = Job(info=self.infos.append, warn=self.warnings.append)

    @property
    def text(self):
        return "\n".join(self.infos + self.warnings)


def crs_of(crs):
    result = osr.SpatialReference()
    result.SetFromUserInput(f"EPSG:{crs}" if isinstance(crs, int) else crs)
    result.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return result


@gdal_errors()
def write_raster(path, values, transform=TRANSFORM, crs=UTM, options=(), **per_band):
    """Keywords name a band's setter, such as NoDataValue, with one value or a list of them."""
    values = np.asarray(values)
    values = values.reshape(-1, *values.shape[-2:])
    kind = gdal_array.NumericTypeCodeToGDALTypeCode(values.dtype)
    size = values.shape[::-1]
    with gdal.GetDriverByName("GTiff").Create(str(path), *size, kind, list(options)) as dataset:
        if transform:
            dataset.SetGeoTransform(transform)
            dataset.SetSpatialRef(crs_of(crs) if crs else None)
        for at, layer in enumerate(values):
            band = dataset.GetRasterBand(at + 1)
            for name, value in per_band.items():
                value = value[at] if isinstance(value, list) else value
                if value is not None:
                    getattr(band, f"Set{name}")(value)
            band.WriteArray(layer)
    return Path(path).absolute()


@gdal_errors()
def read_raster(path):
    return gdal.Open(str(path)).ReadAsArray()


@gdal_errors()
def info(path):
    return gdal.Info(str(path), format="json")


@gdal_errors()
def write_vector(path, rows, crs=UTM, fields=("class",)):
    """Each row is WKT and then a value for each field."""
    driver = {".gpkg": "GPKG", ".shp": "ESRI Shapefile"}[Path(path).suffix]
    kinds = {int: ogr.OFTInteger64, float: ogr.OFTReal, str: ogr.OFTString}
    with ogr.GetDriverByName(driver).CreateDataSource(str(path)) as dataset:
        layer = dataset.CreateLayer(Path(path).stem, crs_of(crs) if crs else None)
        for at, name in enumerate(fields, 1):
            kind = next((type(row[at]) for row in rows if row[at] is not None), str)
            layer.CreateField(ogr.FieldDefn(name, kinds[kind]))
        layer.StartTransaction()
        for wkt, *values in rows:
            feature = ogr.Feature(layer.GetLayerDefn())
            feature.SetGeometry(ogr.CreateGeometryFromWkt(wkt) if wkt else None)
            for name, value in zip(fields, values):
                feature.SetField(name, value)
            layer.CreateFeature(feature)
        layer.CommitTransaction()
    return Path(path).absolute()


@gdal_errors()
def read_rows(path):
    with ogr.Open(str(path)) as dataset:
        return [feature.items() for feature in dataset.GetLayer()]


def box(col, row, width, height):
    corners = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]
    ring = ",".join(f"{WEST + 10 * (col + x)} {NORTH - 10 * (row + y)}" for x, y in corners)
    return f"POLYGON(({ring}))"


def point(col, row):
    return f"POINT({WEST + 10 * col + 5} {NORTH - 10 * row - 5})"


def blobs(classes=4, bands=5, size=200, seed=0, separation=1.5):
    """Overlapping Gaussian classes, each with its own covariance: pixels and labels from 1."""
    random = np.random.default_rng(seed)
    parts = [
        random.normal(size=(size, bands))
        @ (np.eye(bands) + random.normal(size=(bands, bands)) / bands)
        + separation * random.normal(size=bands)
        for _ in range(classes)
    ]
    return 1000 + 80 * np.vstack(parts), np.repeat(np.arange(1, classes + 1), size)


class Scene:
    """90 x 60 pixels in four bands. Three overlapping classes lie side by side, 30 columns each."""

    names = ("forest", "urban", "water")

    def __init__(self, folder):
        pixels, labels = blobs(3, 4, 1800, seed=4)
        self.values = pixels.T.reshape(4, 90, 60).transpose(0, 2, 1).astype(np.uint16)
        self.truth = labels.reshape(90, 60).T.astype(np.uint8)
        self.image = write_raster(
            folder / "image.tif", self.values, Description=["B2", "B3", "B4", "B8"]
        )
        self.rows = [
            (box(30 * at + 5, row, 10, 8), name, at + 1)
            for at, name in enumerate(self.names)
            for row in (5, 25)
        ]
        self.training = write_vector(folder / "training.gpkg", self.rows, fields=("class", "code"))
        self.trained = np.zeros((60, 90), bool)
        self.trained[np.ix_(np.r_[5:13, 25:33], np.r_[5:15, 35:45, 65:75])] = True
        checks = [(point(c, r), self.names[c // 30]) for c in range(1, 90, 3) for r in (45, 50, 55)]
        self.reference = write_vector(folder / "reference.gpkg", checks)
        self.parameters = {"INPUT": self.image, "TRAINING": self.training, "CLASS_FIELD": "class"}

    def nearest_mean(self, values=None):
        """The textbook minimum-distance map."""
        values = (self.values if values is None else values).astype(float)
        means = [values[:, self.trained & (self.truth == k)].mean(axis=1) for k in (1, 2, 3)]
        return np.argmin([((values.T - mean) ** 2).sum(axis=2).T for mean in means], axis=0) + 1


def classified(imagery, labels, field="class", method="minimumdistance", job=None, **options):
    from spectracover.api import train

    train(imagery, labels, field, method, job=job, **options).classify(imagery, "map.tif", job=job)
    return read_raster("map.tif")


def files_here():
    return sorted(path.name for path in Path().iterdir())


def rules_of(model, pixels):
    return model._trained.classifier.decide(pixels.T, with_rules=True).rules.T


BLOCK = """
import sys
for name in {names!r}:
    sys.modules[name] = None
"""


def python(code, environment, blocked=()):
    command = [sys.executable, "-c", BLOCK.format(names=blocked) + code]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def our_threads():
    """Except those that GDAL 3.10.2 needs to last."""
    names = (each.name for each in threading.enumerate())
    return [name for name in names if "spectracover" in name and "-gdal" not in name]
