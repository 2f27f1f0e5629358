"""What the top-level modules stand on, in folders by job."""

from pathlib import Path

__version__ = "0.1.0"

CODE_ROOT = Path(__file__).parent.parent
"""The folder that holds `xiaowang.py`: the checkout, or site-packages once installed."""
