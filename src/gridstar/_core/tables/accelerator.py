"""The one seam between a search and whatever `prepare()` has built to outrun it. This one has built nothing.

Invariant: an accelerator is told of every edit before the next query, and leaves a search either on its way to a right
answer, or over, with one.
"""

from typing import Any

from gridstar._core.geometry.box import Box


class Accelerator:
    def touch(self, box: Box) -> None:
        """The box holds both ends of each step that may have changed."""

    def touch_node(self, node: int) -> None:
        """It is called for both ends of a move that has changed."""

    def speed_up(self, search: Any, start: int) -> None:
        """Takes a `Searcher` that has just left its start."""
