"""Everything that computes, on NumPy and GDAL. Nothing here imports QGIS or Qt."""
