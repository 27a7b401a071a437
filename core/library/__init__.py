"""Spectral libraries: reading, writing, and training from them."""
