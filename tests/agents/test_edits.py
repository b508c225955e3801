import random

import pytest
from agents.stage import cells, news, run, stage
from pytest import approx

from gridstar import WALL, Pathfinder


def under_way(text, goal, seconds=0.7, **options):
    grid, finder, crowd = stage(text, **options)
    agent = crowd.add((0, 0), finder, speed=1)
    agent.go_to(goal)
    crowd.update(seconds)
    return grid, crowd, agent


def test_it_goes_back_when_the_cell_ahead_turns_solid():
    grid, crowd, agent = under_way("...\n...", (2, 0))
    grid[1, 0] = WALL
    crowd.update(0.2)
    assert (agent.cell, agent.position) == ((0, 0), approx((1, 0.5)))
    events = crowd.update(9)
    assert cells(events, "entered") == [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    assert news(events) == ["arrived"]


def test_it_is_trapped_when_the_step_back_is_illegal():
    grid, finder, crowd = stage("...")
    grid.block_step((1, 0), (0, 0), both_ways=False)
    agent = crowd.add((0, 0), finder, speed=1)
    agent.go_to((2, 0))
    crowd.update(0.2)
    grid[1, 0] = WALL
    assert [(event.kind, event.cell) for event in run(crowd, 3)] == [("entered", (1, 0)), ("trapped", (1, 0))]
    assert not agent.path
    grid[1, 0] = "."
    assert news(run(crowd, 2)) == ["arrived"]


def test_it_is_trapped_when_can_step_forbids_the_way_back():
    grid, crowd, _ = under_way("...", (2, 0), can_step=lambda grid, a, b: b[0] > a[0])
    grid[1, 0] = WALL
    assert cells(crowd.update(3), "trapped") == [(1, 0)]


@pytest.mark.parametrize("held", [True, False])
def test_it_is_trapped_when_the_cell_behind_is_held_or_solid(held):
    grid, crowd, agent = under_way("...", (2, 0))
    if held:
        crowd.add((0, 0), agent.finder)
    else:
        grid[0, 0] = WALL
    grid[1, 0] = WALL
    assert cells(crowd.update(3), "trapped") == [(1, 0)]


@pytest.mark.parametrize(("seconds", "end"), [(0.3, (0, 0)), (0.7, (1, 0))])
def test_a_door_that_shuts_leaves_it_on_the_side_where_it_is(seconds, end):
    grid, crowd, agent = under_way("..", (1, 0), seconds)
    grid.block_step((0, 0), (1, 0))
    crowd.update(3)
    assert agent.cell == end


@pytest.mark.parametrize(("both_ways", "end", "kind"), [(True, (0, 0), "no_route"), (False, (3, 0), "trapped")])
def test_the_far_end_of_a_link_turns_solid(both_ways, end, kind):
    grid, finder, crowd = stage(".##.")
    grid.add_link((0, 0), (3, 0), 1, both_ways=both_ways)
    agent = crowd.add((0, 0), finder, speed=1)
    agent.go_to((3, 0))
    crowd.update(0.5)
    grid[3, 0] = WALL
    crowd.update(0.1)
    assert agent.position == (0.5, 0.5)
    assert (news(crowd.update(3)), agent.cell) == ([kind], end)


def test_an_idle_agent_is_trapped_once_for_each_wall():
    grid, finder, crowd = stage("...\n...")
    crowd.add((0, 0), Pathfinder(grid, size=2))
    crowd.add((2, 0), finder)
    for _ in range(2):
        grid[1, 1] = WALL
        assert cells(run(crowd, 1), "trapped") == [(0, 0)]
        grid[2, 1] = WALL
        assert run(crowd, 1) == []
        grid.fill(0, 1, 3, 1, ".")
        assert run(crowd, 1) == []


@pytest.mark.parametrize("x", range(-9, 1))
def test_edits_beside_an_agent_are_noticed_wherever_it_is(x):
    grid, finder, crowd = stage(["." * 30] * 2, placement={"origin": (-15, -1)}, moves=8)
    crowd.update(1)
    agent = crowd.add((x, -1), finder)
    agent.go_to((x + 1, 0))
    crowd.update(0.1)
    grid[x, 0] = WALL
    assert cells(crowd.update(0.2), "entered") == [(x, -1)]


def test_more_edits_than_the_grid_remembers_are_noticed():
    grid, crowd, agent = under_way("." * 30, (2, 0))
    grid[1, 0] = WALL
    for number in range(5000):
        grid[29, 0] = "#."[number % 2]
    assert (news(crowd.update(1)), agent.cell) == (["no_route"], (0, 0))


def test_no_route_is_reported_once_for_each_time_the_way_shuts():
    grid, crowd, _ = under_way("......\n######", (5, 0))
    for _ in range(2):
        grid[4, 0] = WALL
        assert news(run(crowd, 1)) == ["no_route"]
        grid[0, 1] = "." if grid.is_wall((0, 1)) else "#"
        assert run(crowd, 1) == []
        grid[4, 0] = "."
        assert news(run(crowd, 0.5)) == []


def test_a_new_shortcut_is_taken_at_the_next_centre():
    grid, crowd, _ = under_way("....\n###.\n....", (0, 2))
    grid[1, 1] = "."
    assert cells(crowd.update(9), "entered") == [(1, 0), (1, 1), (1, 2), (0, 2)]


def test_a_wall_that_a_callback_builds_in_a_long_frame_is_heeded():
    grid, finder, crowd = stage("..\n##\n..")
    walker = crowd.add((0, 0), finder, speed=0.1)
    walker.go_to((1, 0))
    crowd.update(1)
    crowd.add((0, 2), finder, speed=1, on_enter=lambda agent, cell: grid.fill(1, 0, 1, 1, WALL)).go_to((1, 2))
    assert news(crowd.update(20), walker) == ["no_route"]


@pytest.fixture
def searches(monkeypatch):
    """The start of each search."""
    starts, find_path = [], Pathfinder.find_path
    monkeypatch.setattr(Pathfinder, "find_path", lambda *a, **k: starts.append(a[1]) or find_path(*a, **k))
    return starts


@pytest.mark.parametrize(
    ("cell", "tile", "concerned"),
    [((5, 39), "#", []), ((20, 6), "9", []), ((0, 39), ".", []), ((20, 0), "#", [0]), ((20, 12), "9", [12])],
)
def test_an_edit_replans_only_those_whom_it_could_concern(searches, cell, tile, concerned):
    grid, finder, crowd = stage(["." * 30] * 39 + ["#" + "." * 29], {"9": 9})
    for y in 0, 12:
        crowd.add((0, y), finder).go_to((29, y))
    crowd.update(0.5)
    searches.clear()
    grid[cell] = tile
    crowd.update(3)
    assert [y for _, y in searches] == concerned


@pytest.mark.parametrize("wrap", [None, "x"])
@pytest.mark.parametrize("seed", range(8))
def test_the_path_ahead_is_a_cheapest_one_after_any_edit(seed, wrap):
    dice = random.Random(seed)
    rows = ["".join(dice.choices(".3#", [6, 2, 1], k=24)) for _ in range(24)]
    grid, finder, crowd = stage(rows, placement={"wrap": wrap}, moves=dice.choice([4, 8]))
    goals = {crowd.add(dice.choice(grid.find(".")), finder, solid=False): dice.choice(grid.find(".")) for _ in range(9)}
    for _ in range(25):
        x, y, kind = dice.randrange(22), dice.randrange(22), dice.random()
        if kind < 0.8:
            grid.fill(x, y, 2, dice.randint(1, 2), dice.choice(".3#"))
        elif kind < 0.97:
            grid.block_step((x, y), (x + 1, y))
            grid.unblock_step(*dice.choice(list(grid.blocked_steps)), both_ways=False)
        else:
            grid.add_link((x, y), (23, 23), 1, both_ways=True)
        for agent, goal in goals.items():
            agent.go_to(goal)
            assert agent.cell == goal or agent.path.cost == approx(finder.find_path(agent.cell, goal).cost)
        crowd.update(0.4)
