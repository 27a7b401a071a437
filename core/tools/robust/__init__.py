"""Selecting features that travel to other scenes."""
