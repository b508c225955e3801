import copy
import math
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from randomly import random_cell, random_grid, random_marks, random_shape, random_unit, randoms

from gridstar import WALL, CellError, Gravity, Grid, MapError, Pathfinder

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


def random_finder(rng):
    palette = [1, 1, 3]
    return random_unit(rng, random_grid(rng, 6, 4, palette, **random_shape(rng, 6, 4)), palette)


def reloaded(thing):
    return pickle.loads(pickle.dumps(thing))


def cells_of(grid):
    return [(grid.origin[0] + x, grid.origin[1] + y) for y in range(grid.height) for x in range(grid.width)]


@given(randoms)
@settings(max_examples=settings().max_examples // 5)
def test_a_saved_field_gives_the_same_paths_and_follows_its_own_grid(rng):
    finder = random_finder(rng)
    options = {"within": rng.choice([None, 0, 2]), "sight": rng.random() < 0.5, "max_cost": rng.choice([None, 4, INF])}
    field = finder.flow_field([random_cell(rng, finder.grid)], **options)
    field.add_goal(random_cell(rng, finder.grid), 2)
    grid, saved = reloaded((finder.grid, field))
    assert saved.goal_costs == field.goal_costs
    for _ in range(2):
        assert all(saved.path(cell) == field.path(cell) for cell in cells_of(grid))
        wall = random_cell(rng, grid)
        grid[wall] = finder.grid[wall] = WALL


class Game:
    def __init__(self):
        self.grid = Grid(4, 1)
        self.finder = Pathfinder(self.grid, can_step=self.can_step)
        self.cliff = 1
        self.finder.fields = self.grid.fields = [self.finder.flow_field([(x, 0)]) for x in (0, 3)]

    def can_step(self, grid, a, b):
        return (a[0], b[0]) != (self.cliff, self.cliff + 1)


@pytest.mark.parametrize("copied", [reloaded, copy.deepcopy])
def test_fields_are_saved_within_a_game_that_their_callback_reads(copied):
    game = Game()
    for left, right in copied(game).grid.fields, copied(game.finder).fields, copied(game.grid).fields:
        assert (left.cost((3, 0)), right.cost((0, 0)), right.cost((2, 0))) == (3, INF, 1)
        assert left._tables is right._tables


@given(randoms)
@settings(max_examples=settings().max_examples // 5)
def test_a_saved_area_is_the_snapshot_that_it_was(rng):
    finder = random_finder(rng)
    options = random_marks(rng, finder.grid) | {"turn_cost": rng.choice([0, 1])}
    area = finder.reach(random_cell(rng, finder.grid), rng.choice([0, 4, INF]), **options)
    finder.grid[random_cell(rng, finder.grid)] = WALL
    saved = reloaded(reloaded(area))
    assert (list(saved.items()), len(saved)) == (list(area.items()), len(area))
    assert all(saved.path(cell) == area.path(cell) for cell in cells_of(finder.grid))


def test_an_area_keeps_its_jumps_and_kinds_of_link():
    grid = Grid.from_text(["......#.", "......#.", "##.#####"])
    grid.add_link((5, 1), (7, 1), 1, kind="door")
    finder = Pathfinder(grid, gravity=Gravity(pull=40, run=6, jump=10))
    area, actions = finder.reach((0, 0), INF), finder.find_path((0, 0), (7, 1)).actions
    grid.fill(0, 0, 8, 1, WALL)
    assert finder.reach((0, 1), INF).keys() < area.keys()
    for each in area, reloaded(area):
        assert each.path((7, 1)).actions[-1] == actions[-1] and actions[-1].kind == "door"
        assert any(action.flight for action in each.path((7, 1)).actions)


@pytest.mark.parametrize(
    "damage",
    [{"entries": [(0, 0, 0, None, 0)]}, {"entries": [(9, 0, 0, None, -1)]}, {"stops": [5]}, {"stops": None}],
)
def test_a_damaged_area_is_refused(damage):
    area = Pathfinder(Grid(2, 1)).reach((0, 0), 0)
    state = area.__getstate__()
    with pytest.raises(MapError, match="saved Area is damaged"):
        area.__setstate__(state | {"flood": state["flood"] | damage})


@pytest.mark.parametrize("damage", [{"grid": None}, {"goals": {(9, 0): 0}}, {"within": -1}, {"options": {"moves": 5}}])
def test_a_damaged_field_is_refused(damage):
    field = Pathfinder(Grid(2, 1)).flow_field([(0, 0)])
    with pytest.raises(MapError, match="saved FlowField is damaged"):
        field.__setstate__(field.__getstate__() | damage)


def test_a_field_is_right_after_an_edit_that_spoils_nearly_all_of_it():
    grid = Grid(60, 60)
    finder = Pathfinder(grid)
    field = finder.flow_field([(0, 0)])
    assert field.cost((59, 0)) == 59
    grid.fill(1, 0, 1, 59, WALL)
    for cell in grid.find(1)[::37]:
        assert field.cost(cell) == pytest.approx(finder.find_path(cell, (0, 0)).cost)
