"""The sums that a crowd does on every step. Who goes where is decided in `agents/`."""

from gridstar._core.walking.path_reading import cells_ahead, is_at, passes_through
from gridstar._core.walking.spacing import come_near
from gridstar._core.walking.step import Step
from gridstar._core.walking.surroundings import Surroundings

__all__ = ["Step", "Surroundings", "cells_ahead", "come_near", "is_at", "passes_through"]
