"""What runs only in a child, through `Scratch.call`. The daemon never imports these modules or their libraries."""


class Refusal(Exception):
    """Says in plain words what is wrong with a file."""
