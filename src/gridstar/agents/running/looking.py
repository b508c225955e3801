"""What users may ask about an agent between frames. Asking changes nothing."""

from gridstar.agents.orders.guides import path_through
from gridstar.agents.state.body import Body
from gridstar.agents.state.world import World
from gridstar.agents.traffic.bearings import outset_of
from gridstar.model.path import Path, Status


def path_ahead(world: World, body: Body) -> Path:
    """Its booked steps, its detour, and then the way that its order would take if it were alone."""
    ground, task, cells = body.ground, body.task, [body.cell]
    if body.removed or not ground.fits(body.cell) or (task.is_idle and task.is_home(body.spot, body.footprint)):
        return path_through(ground, [], Status.UNREACHABLE)
    planned = [step.end for step in body.booked]
    if body.detour is not None and body.detour.locate(body.spot):
        planned += body.detour.lane(body.spot, len(body.detour.cells))
    for cell in planned:
        if cell not in ground.moves(cells[-1]):
            break
        cells.append(cell)
    if ground.foothold(cells[-1]) != cells[-1]:
        cells = [ground.foothold(cells[-1])]
    guide = body.guide
    is_sure = guide and (guide.aim, guide.revision, guide.is_stale) == (task.aim(), ground.log.revision, False)
    rest = guide.path_from(cells[-1]) if guide and is_sure else None
    rest = rest or task.search(outset_of(world, body)._replace(cell=cells[-1]))
    return rest if len(cells) == 1 else path_through(ground, [*cells, *rest[1:]], rest.status)
