"""Round things that move freely over a grid.

`swarm.py` and `mover.py` are what users see, and check their input. `world.py` keeps the core's arrays and runs its
ticks, `planner.py` finds the routes that the core asks for, and `terrains.py` keeps its view of the map current.
"""
