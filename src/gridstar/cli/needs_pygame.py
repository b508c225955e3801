"""For the commands that open a window."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from gridstar.model.errors import GridstarError


def require_pygame() -> None:
    """Ends the command with one line that says how to install pygame, if it is missing."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import pygame  # noqa: F401
    except ImportError:
        raise GridstarError("this command needs pygame: pip install pygame-ce") from None


@contextmanager
def on_screen() -> Iterator[None]:
    """Starts pygame for a window and shuts it down after. With no screen, it ends the command with one line."""
    import pygame

    if "DISPLAY" not in os.environ:  # SDL will try Wayland, which prints a line of its own if this is not set
        os.environ.setdefault("XDG_RUNTIME_DIR", os.devnull)
    try:
        pygame.display.init()
        # With no screen SDL falls back on a driver that needs none, and the window would run unseen for ever.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise GridstarError(
                "cannot open a window: there is no screen. Run this on a desktop, or draw with `gridstar path -o FILE`"
            )
        yield
    except pygame.error as error:
        raise GridstarError(f"cannot open a window: {error}") from None
    finally:
        pygame.quit()
