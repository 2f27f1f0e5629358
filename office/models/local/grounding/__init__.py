"""Holds what a small model wrote against what the person said, and narrows its second try where the two part.

A wrong check forces a wrong deed, so each fires only on a plain case, and leaves any doubtful one to the model.
"""
