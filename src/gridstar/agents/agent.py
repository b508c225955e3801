"""One thing that walks, as users see it."""

from collections.abc import Iterable

from gridstar.agents.bodies.touch import Neighborhoods
from gridstar.agents.orders.order import Order
from gridstar.agents.orders.pursuit import Chase, Flee, Pursuit
from gridstar.agents.orders.steering import Steer
from gridstar.agents.orders.trips import GoTo, Patrol
from gridstar.agents.running import commands
from gridstar.agents.saving.format_1 import upgraded_walker
from gridstar.agents.saving.plain_data import open_walker, save_walker
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.model.errors import OptionError, shown
from gridstar.model.frame import Frame
from gridstar.model.numbers import Cell, Pair, Point, as_whole, checked_flag, each_cell
from gridstar.model.path import Path
from gridstar.model.saved import State, opened, own_attributes, refusing_damage, restore_attributes, saved
from gridstar.queries.pathfinder import Pathfinder
from gridstar.realtime.input_checks import checked_finder, checked_speed


class Agent:
    """Something that walks from centre to centre. `Crowd.add` makes it, and it may carry attributes of your own.

    An order given between two cells takes effect at the next centre, and giving the same order again changes nothing.
    Once removed from its crowd, an agent stays where it was and ignores orders.
    """

    __slots__ = ("__dict__", "__weakref__", "_walker", "_world")
    _world: World
    _walker: Walker

    def __init__(self) -> None:
        raise TypeError("agents are made by crowd.add(cell, finder, speed=...)")

    @property
    def cell(self) -> Cell:
        """The cell that it stands on or is stepping to: the lowest of its footprint."""
        return self._walker.cell

    @property
    def position(self) -> Point:
        """The centre of its footprint, in world units."""
        return self._walker.position(self._world.agenda.now)

    @property
    def direction(self) -> Cell:
        """The `(dx, dy)` of its latest step, and `(0, 0)` before the first."""
        return self._walker.direction

    @property
    def path(self) -> Path:
        """The path still ahead, from `cell` on. It is empty when the agent is idle, trapped or has nowhere to go."""
        return self._walker.path_ahead()

    @property
    def speed(self) -> float:
        """World units a second. A new speed counts at once, and 0 freezes the agent."""
        return self._walker.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        commands.set_speed(self._world, self._walker, checked_speed(speed))

    @property
    def finder(self) -> Pathfinder:
        """How it moves. It may be given any other pathfinder on the same grid."""
        return self._walker.finder

    @finder.setter
    def finder(self, finder: Pathfinder) -> None:
        commands.set_finder(self._world, self._walker, checked_finder(finder, self._world.grid))

    def go_to(self, cell: Pair, *, within: int | None = None, closest: bool = False) -> None:
        """Walks to a cell, and waits while there is no route. The options are those of `find_path`."""
        steps = None if within is None else as_whole(within)
        if within is not None and (steps is None or steps < 0):
            raise OptionError(f"within is a whole number of steps, 0 or more, not {shown(within)}")
        self._obey(GoTo(self._world.frame.checked_cell(cell), steps, checked_flag(closest, "closest")))

    def chase(self, target: "Agent | Pair") -> None:
        """Keeps after an agent or a cell. With no route, it waits as near as it can get."""
        self._pursue(Chase, target)

    def flee(self, target: "Agent | Pair") -> None:
        """Keeps away from an agent or a cell, and prefers open ground to a dead end."""
        self._pursue(Flee, target)

    def patrol(self, cells: Iterable[Pair]) -> None:
        """Walks to each cell in turn, and from the last to the first again."""
        stops = tuple(map(self._world.frame.checked_cell, each_cell(cells, "cells")))
        if not stops:
            raise OptionError("a patrol needs at least one cell: stop() makes an agent stand still")
        self._obey(Patrol(stops))

    def steer(self, dx: int, dy: int) -> None:
        """Holds a direction: it turns at the first centre where it can, and reverses at once. `(0, 0)` stops."""
        x, y = as_whole(dx), as_whole(dy)
        if x is None or y is None or max(abs(x), abs(y)) > 1:
            raise OptionError(f"dx and dy are each -1, 0 or 1, not {shown(dx)} and {shown(dy)}")
        self._obey(Steer((x, y)) if x or y else None)

    def stop(self) -> None:
        """Drops its order, and comes to rest at the next centre."""
        self._obey(None)

    def place(self, cell: Pair) -> None:
        """Teleports to a cell, and keeps its order."""
        commands.place(self._world, self._walker, self._world.frame.checked_cell(cell))

    def touching(self) -> list["Agent"]:
        """The agents that touch it now, solid or not, in the order they were added."""
        world = self._world
        if self._walker.removed:
            return []
        if world.neighborhoods is None:
            world.neighborhoods = Neighborhoods(world.walkers)
        return [other.agent for other in world.neighborhoods.touching(self._walker, world.agenda.now)]

    def _obey(self, order: Order | None) -> None:
        commands.give_order(self._world, self._walker, order)

    def _pursue(self, kind: type[Pursuit], target: "Agent | Pair") -> None:
        if not isinstance(target, Agent):
            self._obey(kind(self._world.frame.checked_cell(target)))
        elif target._walker.removed or self._walker.removed:
            self.stop()
        elif target is self or target._world is not self._world:
            raise OptionError(f"a target is a cell or another agent of the same crowd, and {target!r} is not")
        else:
            self._obey(kind(target._walker))

    def __copy__(self) -> "Agent":
        raise TypeError("an agent cannot be copied without its crowd: make another with crowd.add")

    def __getstate__(self) -> State:
        # The crowd saves its members, and fills them in again. One that was removed has to save itself.
        world, own = self._world, own_attributes(self, "_world", "_walker")
        if not self._walker.removed:
            return saved(crowd=world.crowd, attributes=own)
        return saved(grid=world.grid, frame=world.frame.plain(), alone=save_walker(self._walker), attributes=own)

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Agent")
        with refusing_damage("Agent"):
            restore_attributes(self, state["attributes"])
            if "alone" in state:
                data = upgraded_walker(state["alone"]) if state["format"] == 1 else state["alone"]
                self._world = World(None, state["grid"], Frame.checked(*state["frame"]))
                self._walker = open_walker(self._world, self, data)

    def __repr__(self) -> str:
        return f"<Agent {self._walker.serial} at {self.cell}>"
