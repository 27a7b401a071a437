"""Satellite products and band files, as analysis-ready stacks."""
