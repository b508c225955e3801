"""What a crowd does for each step: its clock, and reading paths and fields. `agents/` decides who goes where."""

from gridstar._core.walking.agenda import Agenda, Alarms
from gridstar._core.walking.path_cursor import PathCursor
from gridstar._core.walking.surroundings import Surroundings

__all__ = ["Agenda", "Alarms", "PathCursor", "Surroundings"]
