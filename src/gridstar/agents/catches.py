"""Foresees when a chaser will touch its target, so that no frame is long enough to miss it.

Both move in straight lines until one of them lands, so the time can be worked out whenever either one's motion changes.
"""

from gridstar.agents.agenda import CATCH, INSTANT
from gridstar.agents.orders import Chase
from gridstar.agents.scene import Scene
from gridstar.agents.touch import contact
from gridstar.agents.walker import Walker


def foresee(scene: Scene, walker: Walker) -> None:
    """Sets or clears the walker's CATCH alarm."""
    order, now = walker.order, scene.agenda.now
    if type(order) is not Chase or order.quarry is None:
        return
    walker.alarms[CATCH] = 0
    span = contact(scene.grid, walker, order.quarry, now)
    if walker.touched_until > now:
        walker.touched_until = now
    if span is None:
        return
    if span[0] <= walker.touched_until + INSTANT:
        walker.touched_until = span[1]
    else:
        scene.agenda.set(walker, CATCH, span[0])


def catch(scene: Scene, walker: Walker) -> None:
    walker.report("caught")
    walker.touched_until = scene.agenda.now
    foresee(scene, walker)
