"""Clips that are ordered from a video service."""
