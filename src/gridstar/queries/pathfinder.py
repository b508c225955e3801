"""The public face of the queries. Each method checks its input and hands over."""

import math
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, Unpack

from gridstar._core import kernels
from gridstar.model.cell_set import CellSet
from gridstar.model.errors import OptionError, shown
from gridstar.model.gravity import Gravity
from gridstar.model.grid import Grid
from gridstar.model.numbers import Cell, Pair, Point, as_cell
from gridstar.model.palette import Legend
from gridstar.model.path import Path, link_ends, passages
from gridstar.model.plan import Plan
from gridstar.model.polyline import Polyline
from gridstar.model.saved import State, opened, own_attributes, refusing_damage, restore_attributes, saved
from gridstar.queries import nearby, preparation, regions, views
from gridstar.queries.any_angle.routes import find_line
from gridstar.queries.area import Area
from gridstar.queries.cast import first_touch
from gridstar.queries.field import FlowField
from gridstar.queries.group_planning import planned
from gridstar.queries.nodes import NO_CELLS
from gridstar.queries.options import (
    NO_OPTIONS,
    Amounts,
    Cells,
    Options,
    checked_amount,
    checked_goals,
    checked_request,
    request_from_keywords,
)
from gridstar.queries.rules import CanStep, CutCorners, Rules, StepCost
from gridstar.queries.search import Search
from gridstar.queries.smoothing import smoothed
from gridstar.queries.tables import Tables
from gridstar.queries.textbook_a_star import Heuristic, Step
from gridstar.queries.trace_setup import traced

_NO_TURN_COST = 0


class Pathfinder:
    """One way of moving over a grid. It follows the grid's edits, and any number of threads may query it at once.

    Args:
        moves: 4, or 8 with diagonals, which is the default. On hexes it is 6.
        cut_corners: a diagonal step has two L-shaped detours. "never" needs both clear, "one" needs one, and "always"
            squeezes between two walls.
        diagonal_cost: from 1 to 2, times the cost of the cell entered.
        legend: tile costs that override the grid's for this unit.
        size: the unit is `size` by `size` cells, or `(w, h)`, and its cell is the lowest x and y of that footprint.
        can_step: `can_step(grid, a, b)` vetoes a straight step by returning false. It may read tiles up to 16 cells
            away. When anything else that it reads has changed, call `grid.mark_changed`.
        step_cost: `step_cost(grid, a, b)` is an amount to add to a step, or `WALL` to forbid it. It may depend on the
            same tiles as `can_step`.
        links: a factor for the cost of each kind of link. `WALL` forbids that kind.
        gravity: makes it a unit in a game seen from the side, which walks, climbs, jumps and falls.
    """

    def __init__(
        self,
        grid: Grid,
        *,
        moves: int | None = None,
        cut_corners: CutCorners = "never",
        diagonal_cost: float = math.sqrt(2),
        legend: Legend | None = None,
        size: int | Pair = 1,
        can_step: CanStep | None = None,
        step_cost: StepCost | None = None,
        links: Mapping[str, float] | None = None,
        gravity: Gravity | None = None,
    ) -> None:
        if not isinstance(grid, Grid):
            raise OptionError(f"grid is a Grid, not {shown(grid)}: Grid.from_costs and Grid.from_walls make one")
        rules = Rules.checked(
            grid, moves, cut_corners, diagonal_cost, legend, size, can_step, step_cost, links, gravity
        )
        self._tables = Tables(grid, rules)

    @property
    def grid(self) -> Grid:
        return self._tables.grid

    @property
    def moves(self) -> int:
        return self._tables.rules.moves

    @property
    def cut_corners(self) -> CutCorners:
        return self._tables.rules.cut_corners

    @property
    def diagonal_cost(self) -> float:
        return self._tables.rules.diagonal_cost

    @property
    def legend(self) -> Mapping[Any, float] | None:
        legend = self._tables.rules.legend
        return None if legend is None else MappingProxyType(legend)

    @property
    def size(self) -> int | tuple[int, int]:
        return self._tables.rules.public_size

    @property
    def can_step(self) -> CanStep | None:
        return self._tables.rules.can_step

    @property
    def step_cost(self) -> StepCost | None:
        return self._tables.rules.step_cost

    @property
    def links(self) -> Mapping[str, float] | None:
        links = self._tables.rules.links
        return None if links is None else MappingProxyType(links)

    @property
    def gravity(self) -> Gravity | None:
        return self._tables.rules.gravity

    def find_path(
        self,
        start: Pair,
        goal: Pair,
        *,
        within: int | None = None,
        sight: bool = True,
        closest: bool = False,
        blocked: Cells = NO_CELLS,
        extra_cost: Amounts | None = None,
        no_stop: Cells = NO_CELLS,
        must_stop: Cells = NO_CELLS,
        max_cost: float | None = None,
        fewest_turns: bool = False,
        turn_cost: float = _NO_TURN_COST,
        facing: Pair | None = None,
    ) -> Path:
        """A cheapest path. When there is none, the `Path` is empty and its `status` says why.

        Args:
            within: end at the cheapest cell at most this many steps from the goal, which may be solid.
            sight: with `within`, that cell must see the goal, unless the goal is solid.
            closest: when the goal cannot be reached, go to the cell that is nearest to it in a straight line.
            blocked: cells that are walls for this query only. Those under the unit at its start are exempt.
            extra_cost: amounts added to the costs of some cells, for this query only.
            no_stop: cells to pass through but never end on.
            must_stop: cells that can be entered but not left.
            max_cost: look no further than this.
            fewest_turns: of all cheapest paths, give one with the fewest changes of direction.
            turn_cost: the price of each notch turned: 90 degrees with 4 moves, 60 with 6 and 45 with 8.
            facing: the direction `(dx, dy)` that the unit starts in. Without it, the first turn is free.
        """
        tables, request = self._tables, NO_OPTIONS
        no_cells = blocked is no_stop is must_stop is NO_CELLS and extra_cost is None
        no_turns = turn_cost is _NO_TURN_COST and facing is None and fewest_turns is False
        if not (no_cells and no_turns and within is None and sight is True and max_cost is None and closest is False):
            request = checked_request(
                tables.nodes, within, sight, closest, blocked, extra_cost, no_stop, must_stop, max_cost,
                fewest_turns, turn_cost, facing,
            )  # fmt: skip
        path: Path = tables.pool.find_path(start, goal, request)
        return path

    def find_nearest(
        self, start: Pair, goals: Cells, *, goal_costs: Amounts | None = None, **options: Unpack[Options]
    ) -> Path:
        """A path to whichever goal is cheapest. It takes the options of `find_path`.

        `goal_costs` gives some of the goals a price for ending there.
        """
        nodes = self._tables.nodes
        request = request_from_keywords(nodes, options)
        start_node, goal_nodes = nodes.node(start), checked_goals(nodes, goals, goal_costs, request)
        path: Path = self._tables.ask(kernels.answer_query, start_node, goal_nodes, request)
        return path

    def start_search(self, start: Pair, goal: Pair, **options: Unpack[Options]) -> Search:
        """A search to spread over frames with `advance`. It takes the options of `find_path`."""
        nodes = self._tables.nodes
        return Search(self._tables, nodes.node(start), nodes.node(goal), request_from_keywords(nodes, options))

    def connected(
        self, a: Pair, b: Pair, *, within: int | None = None, sight: bool = True, blocked: Cells = NO_CELLS
    ) -> bool:
        """Whether `find_path` would find a route from `a` to `b`. Without `blocked` it needs no search."""
        nodes = self._tables.nodes
        start, goal = nodes.node(a), nodes.node(b)
        return regions.connected(self._tables, start, goal, checked_request(nodes, within, sight, blocked=blocked))

    def region(self, cell: Pair) -> CellSet:
        """The cells that the unit can both get to from this one and come back from. Where it does not fit: none."""
        return regions.region(self._tables, self._tables.nodes.node(cell))

    def regions(self) -> list[CellSet]:
        """Every `region`, the biggest first. Those of one size are in the order of their first cells."""
        return regions.all_regions(self._tables)

    def neighbors(self, cell: Pair, *, blocked: Cells = ()) -> dict[Cell, float]:
        """The cost of each legal step or link from this cell."""
        nodes = self._tables.nodes
        return self._tables.lend(nearby.neighbors, nodes, nodes.node(cell), nodes.each(blocked, "blocked"))

    def is_valid(self, path: Cells, *, blocked: Cells = ()) -> bool:
        """Whether the path has cells, and each of its steps is still legal."""
        nodes = self._tables.nodes
        route, walls = nodes.each(path, "path"), nodes.each(blocked, "blocked")
        links = passages(path) if self.gravity and isinstance(path, Path) else {}
        return bool(route) and self._tables.lend(nearby.is_valid, route, walls, links)

    def line_is_clear(self, a: Pair, b: Pair, *, blocked: Cells = ()) -> bool:
        """Whether the segment between two centres touches no wall, not even at a corner, and no thin wall.

        It ignores the two end cells, `size`, links and `can_step`.
        """
        return views.line_is_clear(self._tables, a, b, blocked)

    def distance(self, a: Pair, b: Pair) -> int:
        """The steps between two cells on an empty grid, as `within` counts them."""
        nodes = self._tables.nodes
        return nodes.lattice.steps_between(nodes.node(a), nodes.node(b))

    def line(self, a: Pair, b: Pair) -> list[Cell]:
        """The `distance + 1` neighbouring cells that follow the segment between two centres, walls or not."""
        return views.line(self._tables, a, b)

    def visible(self, cell: Pair, radius: float | None = None, *, blocked: Cells = NO_CELLS) -> CellSet:
        """The field of view, with the walls that bound it. An open cell that is seen from another sees it back."""
        return views.visible(self._tables, cell, radius, blocked)

    def around(self, cells: Cells, steps: int, *, min_steps: int = 0, sight: bool = False) -> CellSet:
        """Each cell, wall or not, `min_steps` to `steps` from one of `cells`, and with `sight` seen from that one."""
        return views.around(self._tables, cells, steps, min_steps, sight)

    def chokepoints(self, a: Pair, b: Pair, *, blocked: Cells = ()) -> CellSet:
        """Each cell whose walling would cut the route from `a` to `b`, but for those under the unit at either end."""
        self._tables.rules.refuse_gravity("chokepoints")
        return views.chokepoints(self._tables, a, b, blocked)

    def smooth(self, path: Cells, *, radius: float = 0, blocked: Cells = ()) -> list[Cell]:
        """Fewer of the path's cells, to walk between in straight lines that stay `radius` cells from walls."""
        self._tables.rules.refuse_gravity("smooth")
        nodes, radius = self._tables.nodes, checked_amount(radius, "radius")
        route, walls = nodes.each(path, "path"), nodes.each(blocked, "blocked")
        if not route:
            return []
        links = set(link_ends(path)) if isinstance(path, Path) else set()
        return list(map(nodes.cell, self._tables.lend(smoothed, nodes.plane, route, walls, links, radius)))

    def find_any_angle(
        self, start: Pair, goal: Pair, *, body: float | Pair | None = None, closest: bool = False
    ) -> Polyline:
        """A route in straight lines between two world positions. On even ground it is the shortest. It takes no links.

        Args:
            body: a hitbox centred on the position, in world units: a number or `(w, h)`. It may touch walls. The
                default is a point, or the footprint of a unit that is bigger than one cell.
            closest: move an end to the nearest place where the body fits, and the goal to one that it can get to.
        """
        self._tables.rules.refuse_gravity("find_any_angle")
        return find_line(self._tables, start, goal, body, closest)

    def cast(self, a: Pair, b: Pair, *, radius: float = 0) -> Point | None:
        """Where the centre of a disc is when it first touches a wall, on its way from world position `a` to `b`.

        It is None if the way is clear. Thin walls and the grid's edge count as walls.
        """
        return first_touch(self._tables, a, b, radius)

    def nearest_open(self, cell: Pair) -> Cell | None:
        """The nearest cell where this unit fits, or None if there is none. `cell` may be off the grid."""
        return nearby.nearest_open(self._tables, as_cell(cell))

    def flow_field(
        self,
        goals: Cells,
        *,
        within: int | None = None,
        sight: bool = True,
        max_cost: float | None = None,
        goal_costs: Amounts | None = None,
    ) -> FlowField:
        """The cost and the way from every cell to its cheapest goal, for many units at once."""
        nodes = self._tables.nodes
        request = checked_request(nodes, within, sight, max_cost=max_cost)
        return FlowField(self._tables, checked_goals(nodes, goals, goal_costs, request), request)

    def reach(
        self,
        start: Pair,
        max_cost: float,
        *,
        blocked: Cells = (),
        extra_cost: Amounts | None = None,
        no_stop: Cells = (),
        must_stop: Cells = (),
        turn_cost: float = 0,
        facing: Pair | None = None,
    ) -> Area:
        """Each cell that the unit can end on for at most `max_cost`, which may be `inf`."""
        nodes, max_cost = self._tables.nodes, checked_amount(max_cost, "max_cost")
        request = checked_request(
            nodes, None, True, False, blocked, extra_cost, no_stop, must_stop, max_cost, False, turn_cost, facing
        )
        return Area(self._tables, nodes.node(start), request)

    def plan_group(self, starts: Cells, goals: Cells, *, improve: int = 0, limit: int | None = None) -> Plan:
        """Moves for all units at once, a step or a wait each turn, in which no two ever collide.

        Args:
            improve: how many rounds to spend on making the plan cheaper.
            limit: how many arrangements of the units to try before giving up. The default takes a few seconds.
        """
        self._tables.rules.refuse_gravity("plan_group")
        return planned(self._tables, starts, goals, improve, limit)

    def trace(self, start: Pair, goal: Pair, *, heuristic: Heuristic | None = None) -> Iterator[Step]:
        """Textbook A*, one `Step` for each node that it takes from the open list.

        `heuristic` is "octile", "manhattan", "euclidean" or "zero". The default is the best that never overestimates.
        """
        frame = self._tables.nodes.frame
        return traced(self._tables, frame.checked_cell(start), frame.checked_cell(goal), heuristic, self.neighbors)

    def prepare(self, *, memory: int = preparation.DEFAULT_MEMORY) -> bool:
        """Spends time and memory now, for faster long paths. It may run in another thread while the game goes on.

        It returns whether they are now faster: false where nothing fitted or helped. Costs stay right after any edit.

        Args:
            memory: the most bytes for the hierarchy, which gives most of the gain and keeps it when cells are dug.
                Where that does not fit, landmarks are tried instead.
        """
        return preparation.prepare(self._tables, memory)

    def __getstate__(self) -> State:
        own = own_attributes(self, "_tables")
        return saved(grid=self.grid, options=self._tables.rules.options(), attributes=own)

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Pathfinder")
        with refusing_damage("Pathfinder"):
            Pathfinder.__init__(self, state["grid"], **state["options"])
            restore_attributes(self, state["attributes"])

    def __repr__(self) -> str:
        return f"<Pathfinder of size {self.size} with {self.moves} moves over {self.grid!r}>"


def surroundings_of(finder: Pathfinder) -> kernels.Surroundings:
    """For agents, who ask on every step."""
    return kernels.Surroundings(finder._tables.pool, finder._tables.nodes.numbering)
