"""The user's cache folder, where downloaded models and assets are shared by all homes."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """It may not exist yet. Everything in it can be fetched or made again."""
    named = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (named if named.is_absolute() else Path.home() / ".cache") / "xiaowang"
