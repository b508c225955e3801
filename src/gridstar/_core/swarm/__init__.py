"""Discs that move freely: the walls that hold them, the routes that lead them, and their contacts."""

from gridstar._core.swarm.cast import DiscCast
from gridstar._core.swarm.movers import Movers
from gridstar._core.swarm.navigator import Navigator
from gridstar._core.swarm.routes import Basin, Guide, Track, basin_of
from gridstar._core.swarm.simulation import Simulation
from gridstar._core.swarm.terrain import Terrain
from gridstar._core.swarm.walls import Walls

__all__ = ["Basin", "DiscCast", "Guide", "Movers", "Navigator", "Simulation", "Terrain", "Track", "Walls", "basin_of"]
