"""Features as plain values, and their pixels."""
