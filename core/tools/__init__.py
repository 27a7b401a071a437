"""Water, change, areas, map cleaning, inspection and robust features."""
