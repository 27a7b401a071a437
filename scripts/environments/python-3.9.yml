# The core without QGIS: the oldest GDAL that it supports, and the oldest NumPy that installs with it.
channels: [conda-forge]
dependencies: [python=3.9, gdal=3.8, numpy=1.22, jinja2, scipy, scikit-learn, pytest, hypothesis, setuptools>=77, pip]
