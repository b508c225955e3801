"""Sets up crowds from maps drawn in text, and runs them."""

from gridstar import Crowd, Grid, Pathfinder

FRAME_RATES = [13, 60, 240]


def stage(text, legend=None, /, placement=None, **options):
    grid = Grid.from_text(text, legend, **(placement or {}))
    return grid, Pathfinder(grid, **{"moves": 4, **options}), Crowd(grid)


def run(crowd, seconds, fps=60):
    return [event for _ in range(round(seconds * fps)) for event in crowd.update(1 / fps)]


def cells(events, kind, agent=None):
    return [event.cell for event in events if event.kind == kind and agent in (None, event.agent)]


def is_still(crowd):
    """Nobody moves for a while, and then nobody is still waiting or making plans either."""
    has_moved = cells(crowd.update(50), "entered")
    return not has_moved and {body.state.name for body in crowd._world.bodies} <= {"RESTING", "ASLEEP", "TRAPPED"}


def news(events, agent=None):
    """The kinds of all events but "entered"."""
    return [event.kind for event in events if event.kind != "entered" and agent in (None, event.agent)]
