"""Measurements. Each module is run as `python -m bench.NAME`, and prints its figures beside their targets."""
