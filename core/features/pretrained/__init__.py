"""Features from a pretrained vision network, in NumPy."""
