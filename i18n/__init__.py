"""Spanish and Brazilian Portuguese, both model-translated."""
