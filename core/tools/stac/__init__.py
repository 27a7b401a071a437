"""Finding scenes in STAC catalogues, and fetching the parts of them that an area needs."""
