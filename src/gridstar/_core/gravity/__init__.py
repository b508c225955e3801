"""Where a unit with gravity can stand, and the jumps and falls between those places, which become its links."""

from gridstar._core.gravity.airspace import Airspace
from gridstar._core.gravity.arcs import Arcs
from gridstar._core.gravity.flights import Flights
from gridstar._core.gravity.footholds import Footholds

__all__ = ["Airspace", "Arcs", "Flights", "Footholds"]
