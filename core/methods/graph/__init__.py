"""Training the graph attention network."""
