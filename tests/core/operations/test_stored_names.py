"""What the classifiers write is the same in every language."""

from pathlib import Path

import pytest
from helpers import info

from spectracover.core.language import set_translator

RULES = {"OUTPUT_RULES": "rules.tif", "OUTPUT_CONFIDENCE": "sure.tif", "OUTPUT_MODEL": "m.scmodel"}


def written(run, scene, algorithm, options):
    inputs = scene.parameters if algorithm == "mahalanobis" else {"INPUT": scene.image}
    run(algorithm, **inputs, **options, OUTPUT="out.tif")
    paths = ["out.tif", *(path for name, path in options.items() if name in RULES)]
    return [info(path) if path.endswith(".tif") else Path(path).read_bytes() for path in paths]


@pytest.mark.parametrize(
    ("algorithm", "options"),
    [
        ("mahalanobis", {"CONTEXT": 2, "SMOOTHING": 2, **RULES}),
        ("kmeans", RULES),
        ("contextfeatures", {"FILTERS": 2, "STATISTICS": 2, "TEXTURE": 2, "KEEP_BANDS": True}),
    ],
)
def test_files_do_not_depend_on_the_language(run, scene, algorithm, options):
    english = written(run, scene, algorithm, options)
    set_translator(lambda text: f"¡{text}!")
    try:
        assert written(run, scene, algorithm, options) == english
    finally:
        set_translator()
