"""From labels and imagery to training samples."""
