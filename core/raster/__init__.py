"""Reading, tiling and writing rasters."""
