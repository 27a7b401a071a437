"""The Processing provider: parameters in, one call into the core, results out."""
