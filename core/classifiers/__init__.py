"""The classification methods: one file each, listed in the registry."""
