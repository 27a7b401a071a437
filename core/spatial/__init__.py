"""Spatial context: features, segments, graph attention and smoothing."""
