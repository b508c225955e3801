"""Fields of view as jobs for the pool, which keeps the tables still while they run.

Invariant: they leave the query as they found it.
"""

from array import array

from gridstar._core.search.query import Query
from gridstar._core.vision.shadowcaster import Shadowcaster


def view_from(query: Query, caster: Shadowcaster, viewer: int, radius: float, blocked: list[int]) -> "array[int]":
    return caster.visible(query.marks.steps, viewer, radius, blocked)


def view_around(query: Query, caster: Shadowcaster, viewers: "array[int]", least: int, most: int) -> "array[int]":
    return caster.visible_around(query.marks.steps, viewers, least, most)
