"""Features that stay the same when the imagery changes."""
