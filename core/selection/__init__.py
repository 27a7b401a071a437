"""Choosing methods and features by spatial cross-validation."""
