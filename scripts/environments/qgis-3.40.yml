# The oldest QGIS that the plugin supports. See "Compatibility" in docs/development.md.
channels: [conda-forge]
dependencies: [qgis=3.40, numpy=1.26, jinja2, scipy, scikit-learn, distributed, geopandas-base, pytest, pytest-xdist, hypothesis, setuptools>=77, pip]
