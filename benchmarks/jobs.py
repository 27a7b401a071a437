"""One whole job, from reading to writing map.tif: `jobs.py TOOL METHOD SCENE_FOLDER`.

Each tool imports only what it needs, because starting up is part of what is timed.
"""

from __future__ import annotations

import importlib
import os
import sys
from typing import Any


def with_api(method: str, scene: str) -> None:
    # As in a stock QGIS, wherever the method can do without them.
    if method not in ("randomforest", "supportvectormachine"):
        sys.modules["sklearn"] = sys.modules["threadpoolctl"] = None  # type: ignore[assignment]
    from spectracover.api import train

    labels = None if method == "kmeans" else f"{scene}/train.gpkg"
    model = train(f"{scene}/scene.tif", labels, field="class", method=method)
    model.classify(f"{scene}/scene.tif", "map.tif")


def with_copy(method: str, scene: str) -> None:
    """The floor: GDAL reads every band and writes a map, with nothing in between."""
    from osgeo import gdal

    gdal.UseExceptions()
    source, truth = gdal.Open(f"{scene}/scene.tif"), gdal.Open(f"{scene}/truth.tif")
    target = blank_map(source, "map.tif", "GTiff")
    for top in range(0, source.RasterYSize, 256):
        strip = 0, top, source.RasterXSize, min(256, source.RasterYSize - top)
        source.ReadAsArray(*strip)
        source.FlushCache()
        target.WriteArray(truth.ReadAsArray(*strip), 0, top)


# Module, class and settings, which are Spectracover's defaults where it has the same setting.
ESTIMATORS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "maximumlikelihood": ("discriminant_analysis", "QuadraticDiscriminantAnalysis", {}),
    "mahalanobis": ("discriminant_analysis", "LinearDiscriminantAnalysis", {}),
    "minimumdistance": ("neighbors", "NearestCentroid", {}),
    "neuralnetwork": (
        "neural_network",
        "MLPClassifier",
        {"hidden_layer_sizes": (64,), "early_stopping": True, "random_state": 0},
    ),
    "nearestneighbors": ("neighbors", "KNeighborsClassifier", {"n_jobs": -1}),
    "randomforest": ("ensemble", "RandomForestClassifier", {"n_jobs": -1, "random_state": 0}),
    "supportvectormachine": ("svm", "SVC", {"C": 10}),
    "kmeans": ("cluster", "KMeans", {"n_clusters": 8, "n_init": 4, "random_state": 0}),
}
ORFEO_CLASSIFIERS = {
    "nearestneighbors": "knn -classifier.knn.k 5",
    "randomforest": "rf -classifier.rf.nbtrees 100 -classifier.rf.max 25 -classifier.rf.min 2 "
    "-classifier.rf.acc 0",
    "supportvectormachine": "libsvm -classifier.libsvm.k rbf -classifier.libsvm.c 10 "
    "-classifier.libsvm.gamma 0.1",
}


def with_scikit_learn(method: str, scene: str) -> None:
    """The script that most analysts write, with chunking and every core switched on."""
    import numpy as np
    from sklearn import pipeline, preprocessing

    module, name, settings = ESTIMATORS[method]
    model = getattr(importlib.import_module(f"sklearn.{module}"), name)(**settings)
    if method in ("neuralnetwork", "nearestneighbors", "supportvectormachine"):
        model = pipeline.make_pipeline(preprocessing.StandardScaler(), model)
    source, cube, labels = _load(scene)
    pixels = cube.reshape(-1, cube.shape[2])
    if method == "kmeans":
        model.fit(np.random.default_rng(0).choice(pixels, 20_000).astype(np.float32))
    else:
        model.fit(cube[labels > 0].astype(np.float32), labels[labels > 0])
    chunks = np.array_split(pixels, max(1, len(pixels) // 2**17))
    result = np.concatenate([model.predict(chunk.astype(np.float32)) for chunk in chunks])
    blank_map(source, "map.tif", "GTiff").WriteArray(result.reshape(labels.shape))


def with_spectral_python(method: str, scene: str) -> None:
    import numpy as np
    import spectral

    source, cube, labels = _load(scene)
    cube = cube.astype(np.float32)
    classes = spectral.create_training_classes(cube, labels, calc_stats=True)
    if method == "spectralangle":
        angles = spectral.spectral_angles(cube, np.array([each.stats.mean for each in classes]))
        result = np.array([each.index for each in classes])[angles.argmin(axis=2)]
    elif method == "maximumlikelihood":
        result = spectral.GaussianClassifier(classes).classify_image(cube)
    else:
        result = spectral.MahalanobisDistanceClassifier(classes).classify_image(cube)
    blank_map(source, "map.tif", "GTiff").WriteArray(result)


def with_orfeo(method: str, scene: str) -> None:
    """The system's Orfeo ToolBox, kept clear of this environment's GDAL and PROJ."""
    script = f"""
        otbcli_ComputeImagesStatistics -il "$0/scene.tif" -out.xml stats.xml
        otbcli_TrainImagesClassifier -io.il "$0/scene.tif" -io.vd "$0/train.gpkg" \
          -io.imstat stats.xml -sample.vfn class -sample.vtr 0 -sample.mt -1 -sample.mv -1 \
          -sample.bm 0 -io.out model.txt -classifier {ORFEO_CLASSIFIERS[method]}
        otbcli_ImageClassifier -in "$0/scene.tif" -model model.txt -imstat stats.xml \
          -out map.tif uint8"""
    os.execve("/bin/sh", ["sh", "-ec", f"exec >&2; {script}", scene], {"PATH": "/usr/bin:/bin"})


def _load(scene: str) -> tuple[Any, Any, Any]:
    from osgeo import gdal

    gdal.UseExceptions()
    source = gdal.Open(f"{scene}/scene.tif")
    labels = blank_map(source, "", "MEM")
    gdal.Rasterize(labels, f"{scene}/train.gpkg", attribute="class")
    return source, source.ReadAsArray(interleave="pixel"), labels.ReadAsArray()


def blank_map(source: Any, name: str, driver: str) -> Any:
    from osgeo import gdal

    result = gdal.GetDriverByName(driver).Create(name, source.RasterXSize, source.RasterYSize)
    result.SetGeoTransform(source.GetGeoTransform())
    result.SetProjection(source.GetProjection())
    return result


if __name__ == "__main__":
    globals()[f"with_{sys.argv[1]}"](*sys.argv[2:])
