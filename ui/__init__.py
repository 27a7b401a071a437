"""The dock. It computes nothing itself: it calls the algorithms and the core."""
