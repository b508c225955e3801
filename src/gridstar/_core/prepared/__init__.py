"""What `prepare()` may put behind a search: a contraction hierarchy in a `Race`, or a `LandmarkGuide`."""

from gridstar._core.prepared.effort import node_effort, unpacking_effort
from gridstar._core.prepared.handover import copy_map, hand_over
from gridstar._core.prepared.hierarchy import Hierarchy
from gridstar._core.prepared.landmark_guide import LandmarkGuide
from gridstar._core.prepared.landmark_placement import LandmarkPlacement
from gridstar._core.prepared.race import Race
from gridstar._core.prepared.survey import Survey

__all__ = [
    "Hierarchy",
    "LandmarkGuide",
    "LandmarkPlacement",
    "Race",
    "Survey",
    "copy_map",
    "hand_over",
    "node_effort",
    "unpacking_effort",
]
