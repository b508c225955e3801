"""`prepare()`: tries a hierarchy and landmarks on a copy of the map, and hands over whichever pays best, if any.

The work comes in short calls to the core, so that Ctrl-C is felt, and no lock is held between them. Nothing of the
pathfinder changes before the last call.
"""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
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
_LANDMARK_EFFORT = 60  # what they add to each node of a search
_LEAST_GAIN = 1.2  # a smaller one may be the luck of the trial queries
_DECISIVE_GAIN = 6  # of a hierarchy: landmarks seldom do better, so they are not tried
_WIDE_CLIMB = 20_000  # of effort: below this, a hierarchy has few cuts that are wide enough for landmarks to prune


class _Offer(NamedTuple):
    gain: float
    """How many times quicker it makes the trial queries."""
    finish: Callable[[], kernels.Accelerator]
    prunable: kernels.Hierarchy | None = None


_gain_of = attrgetter("gain")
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
    hierarchy = trial.of_hierarchy(memory) if COMPILED else _NOTHING  # in plain Python it would take minutes
    best = max(_NOTHING, hierarchy, key=_gain_of)
    if best.gain < _DECISIVE_GAIN:
        best = max(best, trial.of_landmarks(heir=best), key=_gain_of)
    return _Offer(best.gain, lambda: trial.with_landmarks(best, leads=False)) if best.prunable else best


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
        self._search_effort, self._steps = self._run(0)

    def _copy_map(self, search: kernels.Searcher) -> kernels.Graph:
        kernels.copy_map(search.graph, self.copy)
        return search.graph

    def _run(self, extra_node_effort: int) -> tuple[float, int]:
        """The mean effort of searching, and the mean length of a path."""
        effort = steps = 0
        for start, goal in self.queries:
            path = kernels.answer_query(self._query, start, [goal], NO_OPTIONS)
            effort += path.expanded * (kernels.node_effort(self._query.search) + extra_node_effort)
            steps += len(path)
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

        gain = self._search_effort / (climb_effort + kernels.unpacking_effort(self._steps))
        return _Offer(gain, finish, hierarchy if climb_effort > _WIDE_CLIMB else None)

    @cached_property
    def _landmarks(self) -> kernels.Landmarks:
        placement = kernels.LandmarkPlacement(self._query.search, self._seeds)
        while not placement.advance():
            pass
        return placement.landmarks

    def of_landmarks(self, heir: _Offer) -> _Offer:
        on_trial = kernels.LandmarkGuide(self._landmarks, self.copy, self.copy, kernels.Accelerator(), True)
        kernels.hand_over(on_trial, self.copy, self.copy)
        gain = self._search_effort / self._run(_LANDMARK_EFFORT)[0]
        kernels.hand_over(kernels.Accelerator(), self.copy, self.copy)  # or a cycle would keep unwanted ones alive
        return _Offer(gain, lambda: self.with_landmarks(heir, leads=True))

    def with_landmarks(self, heir: _Offer, leads: bool) -> kernels.Accelerator:
        """They do not outlast digging, and then the `heir` takes over."""
        if heir.prunable:
            heir.prunable.landmarks = self._landmarks
        return kernels.LandmarkGuide(self._landmarks, self.copy, self._graph, heir.finish(), leads)
