"""Indices, water, change and areas."""
