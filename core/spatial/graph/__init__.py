"""A graph attention network over superpixels."""
