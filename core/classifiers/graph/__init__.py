"""The graph attention network."""
