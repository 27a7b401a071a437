"""Vector features, and the pixels that they cover."""
