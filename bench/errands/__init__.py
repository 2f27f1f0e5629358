"""Everyday requests put to a real model, and judged by what they leave in the store and the outbox."""
