"""One thing that walks, as users see it."""

from collections.abc import Iterable
from typing import Any

from gridstar.agents.motion.touch import Neighborhoods
from gridstar.agents.orders.fleeing import Flee
from gridstar.agents.orders.order import Order
from gridstar.agents.orders.pursuit import Chase, Follow, Pursuit
from gridstar.agents.orders.steering import Steer
from gridstar.agents.orders.trips import GoTo, Patrol
from gridstar.agents.running import commands
from gridstar.agents.running.looking import path_ahead
from gridstar.agents.saving.opening import open_removed
from gridstar.agents.saving.writing import save_removed
from gridstar.agents.state.body import Body
from gridstar.agents.state.world import World
from gridstar.model.errors import OptionError, shown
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

    __slots__ = ("__dict__", "__weakref__", "_body", "_world")
    _world: World
    _body: Body

    def __init__(self) -> None:
        raise TypeError("agents are made by crowd.add(cell, finder, speed=...)")

    @property
    def cell(self) -> Cell:
        """The cell that it stands on or is stepping to: the lowest of its footprint."""
        return self._body.cell

    @property
    def position(self) -> Point:
        """The centre of its footprint, in world units."""
        return self._body.position(self._world.agenda.now)

    @property
    def direction(self) -> Cell:
        """The `(dx, dy)` of its latest step, and `(0, 0)` before the first."""
        return self._body.direction

    @property
    def path(self) -> Path:
        """The path still ahead, from `cell` on. It is empty when the agent is idle, trapped or has nowhere to go."""
        return path_ahead(self._world, self._body)

    @property
    def speed(self) -> float:
        """World units a second. A new speed counts at once, and 0 freezes the agent."""
        return self._body.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        commands.set_speed(self._world, self._body, checked_speed(speed))

    @property
    def finder(self) -> Pathfinder:
        """How it moves. It may be given any other pathfinder on the same grid."""
        return self._body.ground.finder

    @finder.setter
    def finder(self, finder: Pathfinder) -> None:
        commands.set_finder(self._world, self._body, checked_finder(finder, self._world.grid))

    def go_to(self, cell: Pair, *, within: int | None = None, sight: bool = True, closest: bool = False) -> None:
        """Walks to a cell, and waits while there is no route. The options are those of `find_path`.

        With `closest`, it also arrives beside a goal that an idle agent holds.
        """
        goal, steps = self._world.frame.checked_cell(cell), None if within is None else _checked_within(within)
        self._obey(GoTo(goal, steps, checked_flag(sight, "sight"), checked_flag(closest, "closest")))

    def chase(self, target: "Agent | Pair") -> None:
        """Keeps after an agent or a cell. With no route, it waits as near as it can get."""
        self._pursue(Chase, target)

    def follow(self, target: "Agent | Pair", *, within: int = 2, sight: bool = True) -> None:
        """Keeps at most this many steps' walk from an agent, and in sight of it. It makes way for that agent."""
        self._pursue(Follow, target, _checked_within(within), checked_flag(sight, "sight"))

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
        commands.place(self._world, self._body, self._world.frame.checked_cell(cell))

    def touching(self) -> list["Agent"]:
        """The agents that touch it now, solid or not, in the order they were added."""
        world = self._world
        if self._body.removed:
            return []
        if world.neighborhoods is None:
            world.neighborhoods = Neighborhoods(world.bodies)
        return [other.agent for other in world.neighborhoods.touching(self._body, world.agenda.now)]

    def _obey(self, order: Order | None) -> None:
        commands.give_order(self._world, self._body, order)

    def _pursue(self, kind: type[Pursuit], target: "Agent | Pair", *options: Any) -> None:
        if not isinstance(target, Agent):
            self._obey(kind(self._world.frame.checked_cell(target), *options))
        elif target._body.removed or self._body.removed:
            self.stop()
        elif target is self or target._world is not self._world:
            raise OptionError(f"a target is a cell or another agent of the same crowd, and {target!r} is not")
        else:
            self._obey(kind(target._body, *options))

    def __copy__(self) -> "Agent":
        raise TypeError("an agent cannot be copied without its crowd: make another with crowd.add")

    def __getstate__(self) -> State:
        # The crowd saves its members, and fills them in again. One that was removed has to save itself.
        world, own = self._world, own_attributes(self, "_world", "_body")
        if not self._body.removed:
            return saved(crowd=world.crowd, attributes=own)
        return saved(**save_removed(world, self._body), attributes=own)

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Agent")
        with refusing_damage("Agent"):
            restore_attributes(self, state["attributes"])
            if "alone" in state:
                self._world, self._body = open_removed(self, state)

    def __repr__(self) -> str:
        return f"<Agent {self._body.serial} at {self.cell}>"


def _checked_within(within: object) -> int:
    steps = as_whole(within)
    if steps is None or steps < 0:
        raise OptionError(f"within is a whole number of steps, 0 or more, not {shown(within)}")
    return steps
