"""Labels on a grid, streamed samples, folds and spectral libraries."""
