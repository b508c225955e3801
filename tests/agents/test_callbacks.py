import pickle

import pytest
from agents.stage import cells, news, run, stage
from pytest import approx

from gridstar import WALL, CellError, GridstarError


def digger(text):
    grid, finder, crowd = stage(text, {":": 4})
    agent = crowd.add(
        (0, 0), finder, speed=1, slowed_by_cost=True, on_enter=lambda _, cell: grid.fill(*cell, 1, 1, ".")
    )
    return grid, crowd, agent


def test_on_enter_runs_before_each_step():
    _, finder, crowd = stage("...")
    calls = []
    crowd.add((0, 0), finder, on_enter=lambda agent, cell: calls.append((agent.position, cell))).go_to((2, 0))
    crowd.update(9)
    assert calls == [((0.5, 0.5), (1, 0)), ((1.5, 0.5), (2, 0))]


def test_digging_takes_the_time_of_the_dirt():
    grid, crowd, agent = digger(".::")
    agent.go_to((2, 0))
    crowd.update(2)
    assert (grid[1, 0], grid[2, 0], agent.position) == (".", ":", approx((1, 0.5)))


@pytest.mark.parametrize(("text", "entered"), [(".:", [(1, 0), (0, 0)]), ("..", [(0, 0)])])
def test_a_step_that_dug_cannot_be_reversed(text, entered):
    _, crowd, agent = digger(text)
    agent.steer(1, 0)
    crowd.update(0.5)
    agent.steer(-1, 0)
    assert cells(crowd.update(9), "entered") == entered


def test_gravity_overrides_orders_and_the_finder():
    grid, finder, crowd = stage("....\n#.##\n#.##", can_step=lambda grid, a, b: a[1] == b[1])
    agent = crowd.add((0, 0), finder, speed=4, forced=lambda agent: (agent.cell[0], agent.cell[1] + 1))
    agent.go_to((3, 0))
    assert cells(crowd.update(9), "entered") == [(1, 0), (1, 1), (1, 2)]
    agent.stop()
    agent.place((3, 0))
    assert crowd.update(1) == []
    grid[3, 1] = "."
    assert cells(crowd.update(1), "entered") == [(3, 1)]


def test_ice_carries_on_until_a_wall_and_cannot_be_reversed():
    grid, finder, crowd = stage(".~~~#", {"~": 1})

    def slide(agent):
        (x, y), (dx, dy) = agent.cell, agent.direction
        return (x + dx, y + dy) if grid[x, y] == "~" else None

    agent = crowd.add((0, 0), finder, speed=1, forced=slide)
    agent.steer(1, 0)
    crowd.update(1.5)
    agent.steer(-1, 0)
    assert cells(crowd.update(2.5), "entered") == [(2, 0), (3, 0), (2, 0)]


def test_a_push_respects_thin_walls_and_other_agents():
    grid, finder, crowd = stage("....")
    grid.block_step((2, 0), (3, 0))
    other = crowd.add((2, 0), finder)
    agent = crowd.add((0, 0), finder, speed=9, forced=lambda agent: (agent.cell[0] + 1, 0))
    assert (news(run(crowd, 3)), agent.cell) == (["blocked"], (1, 0))
    crowd.remove(other)
    run(crowd, 1)
    assert agent.cell == (2, 0)


def test_a_push_into_water_traps_one_that_cannot_swim():
    _, finder, crowd = stage(".~", {"~": 2}, legend={"~": WALL})
    crowd.add((0, 0), finder, slowed_by_cost=True, forced=lambda agent: (1, 0))
    assert cells(crowd.update(2), "trapped") == [(1, 0)]


def test_forced_may_take_a_link_but_not_jump():
    grid, finder, crowd = stage(".....")
    agent = crowd.add((0, 0), finder, forced=lambda agent: (4, 0))
    with pytest.raises(CellError, match="neighbouring cell"):
        crowd.update(1)
    grid.add_link((0, 0), (4, 0), 9)
    crowd.update(1)
    assert agent.position == (4.5, 0.5)


def test_an_exception_in_a_callback_loses_no_event_and_no_agent():
    _, finder, crowd = stage("....")
    faults = [(2, 0)]

    def on_enter(agent, cell):
        if cell in faults:
            raise KeyError(faults.pop())

    crowd.add((0, 0), finder, on_enter=on_enter).go_to((3, 0))
    with pytest.raises(KeyError):
        crowd.update(9)
    assert cells(crowd.update(9), "entered") == [(1, 0), (2, 0), (3, 0)]


@pytest.mark.parametrize("hook", ["on_enter", "forced"])
def test_a_callback_may_remove_its_own_agent(hook):
    _, finder, crowd = stage("...")
    crowd.add((0, 0), finder, **{hook: lambda agent, *_: crowd.remove(agent)}).go_to((2, 0))
    assert (crowd.update(9), list(crowd)) == ([], [])
    crowd.add((0, 0), finder)
    crowd.add((1, 0), finder)


def test_a_callback_may_take_the_cell_ahead():
    _, finder, crowd = stage("...")
    agent = crowd.add((0, 0), finder, on_enter=lambda agent, cell: crowd.add(cell, finder))
    agent.go_to((2, 0))
    assert (news(crowd.update(9)), agent.cell) == (["blocked"], (0, 0))


@pytest.mark.parametrize("misuse", [lambda crowd: crowd.update(1), pickle.dumps])
def test_a_callback_cannot_update_or_save_the_crowd(misuse):
    _, finder, crowd = stage("..")
    crowd.add((0, 0), finder, forced=lambda agent: misuse(crowd))
    with pytest.raises(GridstarError, match="on_enter"):
        crowd.update(1)


@pytest.mark.parametrize("fps", [13, 60, 240, 0.5])
def test_a_wall_that_a_busy_callback_builds_just_ahead_of_another_agent_turns_it_back(fps):
    grid, finder, crowd = stage(["." * 120] * 2)

    def pave(agent, cell):
        grid[cell] = "2"
        if cell == (101, 0):
            grid[1, 1] = WALL

    slow = crowd.add((0, 1), finder, speed=1 / 1.002)
    slow.go_to((1, 1))
    crowd.add((0, 0), finder, speed=100, on_enter=pave).patrol([(x, 0) for x in range(120)])
    events = run(crowd, 4, fps)
    assert (slow.cell, news(events, slow)) == ((0, 1), ["no_route"])


def test_adding_an_agent_does_not_yet_call_its_pathfinders_callbacks():
    heights = {}
    grid, finder, crowd = stage("...", can_step=lambda _, a, b: heights[b] <= heights[a] + 1)
    crowd.add((0, 0), finder, speed=4).go_to((2, 0))
    heights.update({cell: cell[0] for cell in grid.find(".")})
    assert cells(crowd.update(1), "arrived") == [(2, 0)]


def test_a_force_that_was_waiting_is_dropped_when_a_callback_walls_its_cell():
    grid, finder, crowd = stage("....")
    pushed = crowd.add((0, 0), finder, speed=4, forced=lambda _: (1, 0))

    def build_behind(agent, cell):
        grid[agent.cell] = WALL

    builder = crowd.add((1, 0), finder, speed=4, on_enter=build_behind)
    crowd.update(0.1)
    builder.go_to((2, 0))
    crowd.update(2)
    assert (pushed.cell, builder.cell) == ((0, 0), (2, 0))
