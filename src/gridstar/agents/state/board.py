"""Who will hold each cell once all booked steps are done, and which steps are still to pass through it.

Invariant: taken one at a time in the order of their booking, the steps never put two solid agents on one cell. Each
waits for the earlier ones on its cells, so no two can wait for each other, and plans need take no heed of time.
"""

from collections.abc import Iterable, Sequence

from gridstar.agents.ground.strides import SMALL, Strides, corners, covered
from gridstar.agents.state.body import Body, BookedStep
from gridstar.agents.state.spacing import Spacing, spacing
from gridstar.model.numbers import Cell


class Board:
    def __init__(self, strides: Strides) -> None:
        self.holders: dict[Cell, Body] = {}
        self.steps: dict[Cell, list[BookedStep]] = {}
        self.stalled: dict[Cell, Body] = {}  # the cells that paused steps have not yet left
        self._paused: dict[BookedStep, None] = {}
        self._strides = strides

    def put(self, body: Body) -> None:
        if body.solid:
            for part in covered(body.spot, body.footprint):
                self.holders[part] = body

    def lift(self, body: Body) -> None:
        if body.solid:
            for part in covered(body.spot, body.footprint):
                del self.holders[part]

    def obstacles(self, body: Body, cell: Cell) -> list[Body]:
        """The agents that keep this one from booking a step to `cell`."""
        if not body.solid:
            return []
        if body.footprint == SMALL:
            holder = self.holders.get(cell) or self.stalled.get(cell)
            return [] if holder is None or holder is body else [holder]
        found = (self.holders.get(part) or self.stalled.get(part, body) for part in covered(cell, body.footprint))
        return [other for other in dict.fromkeys(found) if other is not body]

    def passing(self, cells: Iterable[Cell]) -> list[BookedStep]:
        """The steps that begin or end on any of these cells."""
        return list({step: None for cell in cells for step in self.steps.get(cell, ())})

    def standing_on(self, cells: Sequence[Cell], other_than: Body) -> Body | None:
        """An agent that has one of these cells now, whatever it has booked."""
        near = [*filter(None, map(self.holders.get, cells)), *(step.body for step in self.passing(cells))]
        others = (body for body in dict.fromkeys(near) if body is not other_than)
        return next((body for body in others if not set(cells).isdisjoint(covered(body.cell, body.footprint))), None)

    def leaders_of(self, step: BookedStep) -> Sequence[tuple[BookedStep, bool]]:
        """The booked steps that this one would have to follow, and whether it may trail each."""
        body, start, end = step.body, step.start, step.end
        if not body.solid:
            return ()
        # A diagonal that crosses this one has an end in each corner.
        cells: Sequence[Cell] = (start, end, (end[0], start[1])) if step.stride.diagonal else (start, end)
        if body.footprint != SMALL:
            around = (start, end, *corners(start, end)) if step.stride.diagonal else cells
            cells = [part for cell in around for part in covered(cell, body.footprint)]
        leaders, seen = [], {step.partner}  # `passing` would list them first, which slows a throng by 2%
        for cell in cells:
            for other in self.steps.get(cell, ()):
                if other.body is not body and other not in seen:
                    seen.add(other)
                    if (kind := self._spacing(step, other)) is not Spacing.FREE:
                        leaders.append((other, kind is Spacing.TRAIL))
        return leaders

    def enter(self, step: BookedStep) -> None:
        """Its `leaders` must be set."""
        for leader, _ in step.leaders:
            leader.followers = (*leader.followers, step)
        if step.body.solid:
            steps = self.steps
            for cell in _cells_of(step):
                if cell in steps:
                    steps[cell].append(step)
                else:
                    steps[cell] = [step]

    def strike(self, step: BookedStep) -> None:
        """Takes out a step that is over, or will not be taken."""
        for leader, _ in step.leaders:
            leader.followers = [each for each in leader.followers if each is not step]
        for follower in step.followers:
            follower.leaders = [each for each in follower.leaders if each[0] is not step]
        if step.partner is not None:
            step.partner.partner = None
        if step.body.solid:
            steps = self.steps
            for cell in _cells_of(step):
                if len(here := steps.pop(cell)) > 1:
                    here.remove(step)
                    steps[cell] = here
            if self._paused:
                self.note_pause(step, False)

    def note_pause(self, step: BookedStep, is_paused: bool) -> None:
        if step.body.solid and is_paused != (step in self._paused):
            if is_paused:
                self._paused[step] = None
            else:
                del self._paused[step]
            paused = sorted(self._paused, key=lambda each: each.number)
            self.stalled = {part: each.body for each in paused for part in covered(each.start, each.body.footprint)}

    def _spacing(self, step: BookedStep, earlier: BookedStep) -> Spacing:
        """Nobody comes to either end of a link or a flight until it is over. In between, it meets nobody."""
        if step.passage is not None or earlier.passage is not None:
            return Spacing.FREE if set(_cells_of(step)).isdisjoint(_cells_of(earlier)) else Spacing.WAIT
        apart = self._strides.between(step.start, earlier.start).vector
        return spacing(apart, step.stride.vector, earlier.stride.vector, step.body.footprint, earlier.body.footprint)


def _cells_of(step: BookedStep) -> Iterable[Cell]:
    footprint = step.body.footprint
    if footprint == SMALL and step.start != step.end:
        return step.start, step.end
    return dict.fromkeys((*covered(step.start, footprint), *covered(step.end, footprint)))
