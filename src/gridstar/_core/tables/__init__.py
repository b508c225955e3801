"""One unit's view of the map, which every search shares and edits keep current."""

from gridstar._core.tables.accelerator import Accelerator
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.landmarks import Landmarks
from gridstar._core.tables.region_cells import cells_of_all_regions, cells_of_region

__all__ = ["Accelerator", "Graph", "Landmarks", "cells_of_all_regions", "cells_of_region"]
