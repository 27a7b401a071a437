"""Feature steps, which turn a scene's bands into what a classifier sees."""
