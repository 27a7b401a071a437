"""Training by any method, and the methods that train on a whole scene."""
