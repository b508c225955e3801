"""`prepare()`: tries a hierarchy and landmarks on a copy of the map, and hands over whichever pays best, if any.

The work comes in short calls to the core, so that Ctrl-C is felt, and no lock is held between them. Nothing of the
pathfinder changes before the last call.
"""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from gridstar._core import COMPILED, kernels
from gridstar.model.errors import OptionError, shown
from gridstar.model.numbers import as_whole
from gridstar.queries.builder import new_graph
from gridstar.queries.options import NO_OPTIONS
from gridstar.queries.tables import Tables

DEFAULT_MEMORY = 2**30
_MOST_MEMORY = 2**60
_SLICE = 10_000_000  # of effort: about a hundredth of a second
_LEAST_GAIN = 1.2  # a smaller one may be the luck of the trial queries
_DECISIVE_GAIN = 4  # landmarks seldom do better, and unlike a hierarchy they do not outlast digging


class _Offer(NamedTuple):
    gain: float
    """How many times quicker it makes the trial queries."""
    finish: Callable[[], kernels.Accelerator]


_NOTHING = _Offer(_LEAST_GAIN, kernels.Accelerator)


def prepare(tables: Tables, memory: int) -> bool:
    budget = as_whole(memory)
    if budget is None or budget < 0:
        raise OptionError(f"memory is a whole number of bytes, 0 or more, not {shown(memory)}")
    trial = _Trial(tables)
    best = _best_offer(trial, min(budget, _MOST_MEMORY)) if trial.queries else _NOTHING
    accelerator = best.finish()
    tables.alone(lambda search: kernels.hand_over(accelerator, trial.copy, search.graph))
    return best is not _NOTHING


def _best_offer(trial: "_Trial", memory: int) -> _Offer:
    offers = [_NOTHING]
    if COMPILED:  # in plain Python a hierarchy would take minutes
        offers.append(trial.of_hierarchy(memory))
    if offers[-1].gain < _DECISIVE_GAIN:
        offers.append(trial.of_landmarks())
    return max(offers, key=lambda offer: offer.gain)


class _Trial:
    """A copy of the map, and a few long queries on it."""

    def __init__(self, tables: Tables) -> None:
        lattice = tables.nodes.lattice
        self.copy = new_graph(tables.rules, tables.nodes)
        self._graph = tables.lend(self._copy_map)
        for row in range(lattice.height):
            self.copy.connect(kernels.Box(lattice, 0, row, lattice.width, row))
        survey = kernels.Survey(self.copy)
        self._seeds, sample = survey.seeds, survey.sample
        self.queries = [(sample[index], sample[(5 * index + 7) % len(sample)]) for index in range(0, len(sample), 2)]
        self._query = tables.new_query(self.copy)
        self._search_effort, self._steps = self._run()

    def _copy_map(self, search: kernels.Search) -> kernels.Graph:
        kernels.copy_map(search.graph, self.copy)
        return search.graph

    def _run(self) -> tuple[float, int]:
        """The mean effort of searching, and the mean length of a path."""
        effort = steps = 0
        for start, goal in self.queries:
            path = kernels.answer_query(self._query, start, [goal], NO_OPTIONS)
            effort, steps = effort + path.expanded * kernels.node_effort(self._query.search), steps + len(path)
            self._query.search.clear()
        count = max(len(self.queries), 1)
        return max(effort / count, 1), steps // count

    def of_hierarchy(self, memory: int) -> _Offer:
        """Its size and speed are known once it is ordered, before its arcs take their memory."""
        hierarchy = kernels.Hierarchy(self.copy, memory)
        while not hierarchy.is_ordered():
            if hierarchy.is_abandoned():
                return _NOTHING
            hierarchy.advance(_SLICE)
        climb_effort = fmean(hierarchy.climb_effort(start, goal) for start, goal in self.queries)
        square_steps = fmean(self.copy.lattice.steps_between(start, goal) ** 2 for start, goal in self.queries)

        def finish() -> kernels.Accelerator:
            while not hierarchy.is_ready():
                hierarchy.advance(_SLICE)
            hierarchy.follow(self._graph)
            return kernels.Race(hierarchy, self._search_effort, climb_effort, square_steps)

        return _Offer(self._search_effort / (climb_effort + kernels.unpacking_effort(self._steps)), finish)

    def of_landmarks(self) -> _Offer:
        placement = kernels.LandmarkPlacement(self._query.search, self._seeds)
        while not placement.advance():
            pass
        landmarks = placement.landmarks
        kernels.hand_over(kernels.LandmarkGuide(landmarks, self.copy, self.copy), self.copy, self.copy)
        gain = self._search_effort / self._run()[0]
        return _Offer(gain, lambda: kernels.LandmarkGuide(landmarks, self.copy, self._graph))
