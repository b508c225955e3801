import math

import numpy as np
import pytest

from gridstar import WALL, CellError, Grid, Pathfinder

INF = math.inf


def fled(field, cell):
    trail = [cell]
    while (ahead := field.away(trail[-1])) != trail[-1]:
        assert ahead not in trail
        trail.append(ahead)
    return trail


@pytest.mark.parametrize("y_up", [False, True])
def test_the_array_is_a_copy_in_the_order_of_to_costs(y_up):
    grid = Grid.from_text(["G5.", "##."], y_up=y_up, origin=(-3, 2))
    field = Pathfinder(grid, moves=4).flow_field(grid.find("G"))
    np.asarray(field)[:] = 0
    assert np.asarray(field).tolist() == [[0, 1, 6], [INF, INF, 7]]


def test_a_small_field_on_a_big_map_follows_edits():
    grid = Grid(60, 60)
    field = Pathfinder(grid, moves=4).flow_field([(30, 30)], max_cost=2)
    assert np.isfinite(field).sum() == 13
    grid[31, 30] = WALL
    assert (np.isfinite(field).sum(), field.next((32, 30)), field.path((32, 30)).status) == (11, None, "too_far")


def test_a_field_with_no_goals_leads_nowhere():
    field = Pathfinder(Grid(2, 1)).flow_field([])
    assert (field.cost((0, 0)), field.next((0, 0)), field.path((0, 0)).status) == (INF, None, "goal_blocked")


def test_fleeing_prefers_open_ground_to_a_dead_end():
    grid = Grid.from_text("""
        ###.#########
        ###.##.......
        G..S.........
        ######.......
    """)
    field = Pathfinder(grid, moves=4).flow_field(grid.find("G"))
    assert field.away((3, 2)) == (4, 2)
    assert fled(field, (3, 2))[-1][0] == 12


def test_a_cornered_unit_does_not_run_through_the_threat():
    field = Pathfinder(Grid(60, 1), moves=4).flow_field([(2, 0)])
    assert fled(field, (1, 0)) == [(1, 0), (0, 0)]
    assert fled(field, (2, 0))[-1] == (59, 0)


def test_fleeing_leaves_a_wide_goal_and_a_bounded_field():
    field = Pathfinder(Grid(30, 30)).flow_field([(15, 15)], within=3, max_cost=2)
    cell = (15, 15)
    for _ in range(6):
        cell = field.away(cell)
    assert (field.cost(cell), field.away(cell)) == (INF, None)


def test_an_area_is_a_snapshot():
    grid = Grid.from_text(["..2.", "#..."])
    area = Pathfinder(grid, moves=4).reach((0, 0), 3, no_stop=[(1, 0)])
    grid.fill(0, 0, 4, 2, "#")
    assert list(area.items()) == [((0, 0), 0), ((2, 0), 3), ((1, 1), 2), ((2, 1), 3)]
    assert area.path((2, 1)).cells == ((0, 0), (1, 0), (1, 1), (2, 1))
    assert ((-1, 0) in area, area.get((3, 0))) == (False, None)
    assert (area.path((3, 0)).status, area.path((1, 0)).status) == ("too_far", "goal_blocked")
    with pytest.raises(CellError):
        area.path((-1, 0))


@pytest.mark.parametrize("moves", [4, 8])
def test_an_area_does_not_zigzag_over_open_ground(moves):
    area = Pathfinder(Grid(15, 15), moves=moves).reach((6, 8), INF)
    assert max(len(area.path(cell).waypoints) for cell in area) == 3
    assert None not in area
