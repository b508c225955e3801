"""For the commands that open a window."""

import os

from gridstar.model.errors import GridstarError


def require_pygame() -> None:
    """Ends the command with one line that says how to install pygame, if it is missing."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import pygame  # noqa: F401
    except ImportError:
        raise GridstarError("this command needs pygame: pip install pygame-ce") from None
