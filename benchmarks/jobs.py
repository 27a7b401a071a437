"""One whole job, from reading to writing map.tif: `jobs.py TOOL METHOD SCENE_FOLDER`.

Each tool imports only what it needs, because starting up is part of what is timed.
"""

from __future__ import annotations

import os
import sys
from typing import Any


def with_api(method: str, scene: str) -> None:
    from spectracover.api import train

    model = train(f"{scene}/scene.tif", f"{scene}/train.gpkg", field="class", method=method)
    model.classify(f"{scene}/scene.tif", "map.tif")


def with_processing(method: str, scene: str) -> None:
    """Prints the seconds inside `processing.run`, since users do not start QGIS for each run."""
    import time

    from spectracover.scripts.headless import start_qgis

    start_qgis()
    import processing

    given = {
        "INPUT": f"{scene}/scene.tif",
        "TRAINING": f"{scene}/train.gpkg",
        "CLASS_FIELD": "class",
    }
    start = time.perf_counter()
    processing.run(f"spectracover:{method}", {**given, "OUTPUT": "map.tif"})
    print(time.perf_counter() - start)


def with_scikit_learn(method: str, scene: str) -> None:
    """The script that most analysts write, with chunking and every core switched on."""
    import numpy as np
    from sklearn import discriminant_analysis, neighbors, neural_network, pipeline, preprocessing

    model = {
        "maximumlikelihood": discriminant_analysis.QuadraticDiscriminantAnalysis(),
        "mahalanobis": discriminant_analysis.LinearDiscriminantAnalysis(),
        "minimumdistance": neighbors.NearestCentroid(),
        "neuralnetwork": neural_network.MLPClassifier((64,), early_stopping=True, random_state=0),
        "nearestneighbors": neighbors.KNeighborsClassifier(5, n_jobs=-1),
    }[method]
    if method in ("neuralnetwork", "nearestneighbors"):
        model = pipeline.make_pipeline(preprocessing.StandardScaler(), model)
    source, cube, labels = _load(scene)
    model.fit(cube[labels > 0].astype(np.float32), labels[labels > 0])
    pixels = cube.reshape(-1, cube.shape[2])
    chunks = np.array_split(pixels, max(1, len(pixels) // 2**17))
    result = np.concatenate([model.predict(chunk.astype(np.float32)) for chunk in chunks])
    _blank_map(source, "map.tif", "GTiff").WriteArray(result.reshape(labels.shape))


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
    _blank_map(source, "map.tif", "GTiff").WriteArray(result)


def with_orfeo(method: str, scene: str) -> None:
    """The system's Orfeo ToolBox, kept clear of this environment's GDAL and PROJ."""
    script = """
        otbcli_ComputeImagesStatistics -il "$0/scene.tif" -out.xml stats.xml
        otbcli_TrainImagesClassifier -io.il "$0/scene.tif" -io.vd "$0/train.gpkg" \
          -io.imstat stats.xml -sample.vfn class -sample.vtr 0 -sample.mt -1 -sample.mv -1 \
          -sample.bm 0 -io.out model.txt -classifier knn -classifier.knn.k 5
        otbcli_ImageClassifier -in "$0/scene.tif" -model model.txt -imstat stats.xml \
          -out map.tif uint8"""
    os.execve("/bin/sh", ["sh", "-ec", f"exec >&2; {script}", scene], {"PATH": "/usr/bin:/bin"})


def _load(scene: str) -> tuple[Any, Any, Any]:
    from osgeo import gdal

    gdal.UseExceptions()
    source = gdal.Open(f"{scene}/scene.tif")
    labels = _blank_map(source, "", "MEM")
    gdal.Rasterize(labels, f"{scene}/train.gpkg", attribute="class")
    return source, source.ReadAsArray(interleave="pixel"), labels.ReadAsArray()


def _blank_map(source: Any, name: str, driver: str) -> Any:
    from osgeo import gdal

    result = gdal.GetDriverByName(driver).Create(name, source.RasterXSize, source.RasterYSize)
    result.SetGeoTransform(source.GetGeoTransform())
    result.SetProjection(source.GetProjection())
    return result


if __name__ == "__main__":
    globals()[f"with_{sys.argv[1]}"](*sys.argv[2:])
