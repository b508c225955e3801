"""A path's cells come from tables that all paths share, up to a size."""

import pytest

from gridstar import Grid, Pathfinder


@pytest.mark.parametrize("corner", [-2, 510, 4094, 2**31 - 9])
def test_cells_are_right_on_both_sides_of_each_limit(corner):
    for x, y in (corner, 0), (0, corner), (corner, corner):
        path = Pathfinder(Grid(4, 4, origin=(x, y))).find_path((x, y), (x + 3, y + 3))
        assert path.cells == tuple((x + step, y + step) for step in range(4))
