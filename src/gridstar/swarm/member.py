"""What Python keeps of a mover. All that a tick reads is in the core's columns."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from gridstar.model.numbers import Cell, Point
from gridstar.queries.pathfinder import Pathfinder
from gridstar.swarm.terrains import Terrain


class Order(IntEnum):
    """The core numbers them alike."""

    VACANT = 0
    IDLE = 1
    STEER = 2
    GO_TO = 3
    PATROL = 4
    CHASE = 5
    FLEE = 6


@dataclass(slots=True, eq=False)
class Member:
    mover: Any
    serial: int
    slot: int
    finder: Pathfinder
    terrain: Terrain
    radius: float
    speed: float
    order: Order = Order.IDLE
    target: "Member | Point" = (0.0, 0.0)
    """Or the direction that it is steered in."""
    stops: tuple[Point, ...] = ()
    """Those of a patrol, and `leg` says which is the target."""
    leg: int = 0
    was_sent: bool = False
    is_cut_off: bool = False
    pursuers: "dict[Member, None]" = field(default_factory=dict)


@dataclass(slots=True, frozen=True)
class Remains:
    """What is left of a mover that has been removed."""

    serial: int
    finder: Pathfinder
    radius: float
    speed: float
    position: Point
    cell: Cell
