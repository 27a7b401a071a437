"""Automatic classification."""
