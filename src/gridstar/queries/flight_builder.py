"""The builder's part for a unit with gravity."""

from array import array

from gridstar._core import kernels
from gridstar.model.contents import Contents
from gridstar.model.gravity import Gravity, deepest_fall


class FlightBuilder:
    def __init__(self, graph: kernels.Graph, gravity: Gravity, contents: Contents) -> None:
        frame = contents.frame
        width, height = frame.tile_size
        self._gravity, self._contents = gravity, contents
        self._footholds = kernels.Footholds(graph.steps, frame.y_up)
        self._airspace = kernels.Airspace(self._footholds)
        arcs = kernels.Arcs(gravity.pull, gravity.run / width, gravity.jump, height, deepest_fall(gravity, frame))
        self.flights = kernels.Flights(graph, self._airspace, arcs)

    def read_legend(self) -> None:
        ladders, platforms = (
            array("d", [code for code in map(self._contents.palette.code_of, tiles) if code is not None])
            for tiles in (self._gravity.ladders, self._gravity.platforms)
        )
        self._footholds.name_tiles(self._contents.codes, ladders, platforms)

    def survey(self, edited: list[kernels.Box]) -> None:
        """The boxes hold the nodes whose footprints cover an edit."""
        boxes = list(map(self._footholds.resting_on, edited))
        for box in boxes:
            self._footholds.survey(box)
        for box in boxes:
            self._airspace.update(box.grown(1, 1))
            self.flights.touch(box)
