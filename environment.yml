# The development environment. `python3 scripts/dev.py` builds it; conda or micromamba can too.
name: spectracover
channels:
  - conda-forge
dependencies:
  - python=3.12
  - qgis=3.44.7
  - sqlite>=3.50  # older builds lack a symbol that qgis.core needs
  - gdal=3.12
  - numpy=2.5
  - jinja2=3.1
  - scipy=1.18
  - scikit-learn=1.9.1
  - threadpoolctl=3.7
  - matplotlib-base=3.11
  - geopandas-base=1.1  # with pandas, for the tests of data frames
  - dask-core=2026.8.0
  - distributed=2026.8.0
  - pytest=9.1.1
  - pytest-xdist=3.8
  - hypothesis=6.170.1
  - ruff=0.16.9
  - bandit=1.9.2
  - setuptools>=77
  - pip
  - pip:
      - mypy==2.5.0  # conda-forge's build for this Python crashes on NumPy's stubs
      - PyQt6==6.12.2  # only to check names against, in a process of its own
      - spectral==0.25  # a peer in the benchmark
      - rustac==0.9.18  # a STAC server for the tests
