"""A simulated landscape to try things on."""
