"""A trained model: its file, the scenes that it fits and the maps that it makes."""
