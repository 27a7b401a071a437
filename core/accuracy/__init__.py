"""From a map and reference labels to accuracy and area estimates."""
