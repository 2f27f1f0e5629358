"""Clients of the search, map and weather services."""
