"""Satellite downloads: their files, metadata and stacking."""
