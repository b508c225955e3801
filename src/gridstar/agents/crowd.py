"""The agents on one grid."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final

from gridstar.agents.agent import Agent
from gridstar.agents.inspection import Inspection
from gridstar.agents.orders.order import Stay
from gridstar.agents.running import commands
from gridstar.agents.running.frame_loop import advance
from gridstar.agents.saving.opening import open_world
from gridstar.agents.saving.writing import save_world
from gridstar.agents.state.body import Body
from gridstar.agents.state.world import World
from gridstar.model.actions import Action
from gridstar.model.errors import GridstarError, MapError, OptionError, shown
from gridstar.model.grid import Grid, frame_of
from gridstar.model.numbers import Cell, Pair, checked_flag
from gridstar.model.saved import State, opened, own_attributes, refusing_damage, restore_attributes, saved
from gridstar.queries.pathfinder import Pathfinder
from gridstar.realtime.events import Event
from gridstar.realtime.input_checks import checked_dt, checked_finder, checked_speed, default_speed

DAY: Final = 24 * 60 * 60


class Crowd:
    """Agents that walk on one grid, keep out of each other's way, and follow its edits. Use it from one thread.

    With `swaps`, two agents that each want the other's cell slide past each other. Without, one has to make way.
    """

    def __init__(self, grid: Grid, *, swaps: bool = True) -> None:
        if not isinstance(grid, Grid):
            raise OptionError(f"a Crowd walks on a Grid, not on {shown(grid)}")
        self._world = World(self, grid, frame_of(grid), checked_flag(swaps, "swaps"))

    def add(
        self,
        cell: Pair,
        finder: Pathfinder,
        speed: float | None = None,
        *,
        solid: bool = True,
        slowed_by_cost: bool = False,
        yields: bool = False,
        forced: Callable[[Agent], Pair | None] | None = None,
        on_enter: Callable[[Agent, Cell], object] | None = None,
    ) -> Agent:
        """Puts a new, idle agent on a cell. It moves as `finder` allows, at `speed` world units a second.

        Without a speed, it goes one cell a second. Solid agents never hold the same cell. With `slowed_by_cost`, a step
        or a link of cost 3 takes three times as long. One that `yields` steps aside for others while it is idle, and
        walks back. At each centre `forced(agent)` may return a neighbouring cell, which overrides orders and the
        finder. `on_enter(agent, cell)` runs before each step, once its duration is fixed.
        """
        world, agent = self._world, Agent.__new__(Agent)
        for name, callback in ("forced", forced), ("on_enter", on_enter):
            if callback is not None and not callable(callback):
                raise OptionError(f"{name} is a function or None, not {shown(callback)}")
        cell, ground = world.frame.checked_cell(cell), world.ground_for(checked_finder(finder, world.grid))
        body = Body(
            agent,
            serial=world.added,
            ground=ground,
            footprint=ground.footprint,
            cell=cell,
            spot=cell,
            task=Stay(cell),
            speed=default_speed(world.frame) if speed is None else checked_speed(speed),
            solid=checked_flag(solid, "solid"),
            slowed_by_cost=checked_flag(slowed_by_cost, "slowed_by_cost"),
            yields=checked_flag(yields, "yields"),
            forced=forced,
            on_enter=on_enter,
        )
        commands.add(world, body)
        agent._world, agent._body = world, body
        return agent

    def remove(self, agent: Agent) -> None:
        """Takes an agent out, at any time, even twice. Those that chase it or flee from it stop."""
        commands.remove(self._world, self._body_of(agent))

    def send(self, agents: Iterable[Agent], cell: Pair) -> None:
        """Orders a group to gather on the cells nearest to `cell`. Each of them reports "arrived" once."""
        if not isinstance(agents, Iterable):
            raise OptionError(f"agents is a collection of agents, not {shown(agents)}: put a single one in a list")
        commands.send(self._world, [*dict.fromkeys(map(self._body_of, agents))], self._world.frame.checked_cell(cell))

    def inspect(self, agent: Agent) -> Inspection:
        """What an agent is doing: its `order`, that order's `target`, and the agent that it is `waiting_for`."""
        body = self._body_of(agent)
        blocker, target = body.blocker, body.task.subject()
        waiting_for = None if blocker is None or blocker.removed else blocker.agent
        return Inspection(body.task.name, target.agent if isinstance(target, Body) else target, waiting_for)

    def action(self, agent: Agent) -> Action | None:
        """The step, link, jump or fall that an agent is in the middle of, if any."""
        body = self._body_of(agent)
        return None if body.step is None or body.removed else body.step.action()

    def update(self, dt: float) -> list[Event]:
        """Moves everyone on by `dt` seconds, and returns what happened, in order."""
        world, seconds = self._world, checked_dt(dt, DAY)
        if world.is_updating:
            raise GridstarError("update is already running: forced and on_enter must not call it")
        world.is_updating = True
        try:
            advance(world, seconds)
        finally:
            world.is_updating = False
        events, world.outbox = world.outbox, []
        return events

    def _body_of(self, agent: Agent) -> Body:
        if not isinstance(agent, Agent) or not (agent._world is self._world or agent._body.removed):
            raise OptionError(f"{shown(agent)} is not an agent of this crowd")
        return agent._body

    def __iter__(self) -> Iterator[Agent]:
        """The agents, in the order they were added. The loop may add and remove."""
        return (body.agent for body in list(self._world.bodies) if not body.removed)

    def __len__(self) -> int:
        return len(self._world.bodies)

    def __contains__(self, agent: object) -> bool:
        return isinstance(agent, Agent) and agent._body in self._world.bodies

    def __copy__(self) -> "Crowd":
        raise TypeError("two crowds cannot share their agents: use copy.deepcopy")

    def __getstate__(self) -> State:
        if self._world.is_updating:
            raise GridstarError("a Crowd cannot be saved from forced or on_enter: save it when update has returned")
        return saved(**save_world(self._world), attributes=own_attributes(self, "_world"))

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Crowd")
        with refusing_damage("Crowd"):
            restore_attributes(self, dict(state["attributes"]))
            self._world = open_world(self, state)
            agents = [body.agent for body in self._world.bodies]
            if not all(isinstance(agent, Agent) for agent in agents) or len(set(map(id, agents))) < len(agents):
                raise MapError("one of its agents is missing")
        for body in self._world.bodies:
            body.agent._world, body.agent._body = self._world, body

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)} agents>"
