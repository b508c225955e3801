import pytest
from agents.stage import news, run, stage

from gridstar import Pathfinder


@pytest.mark.parametrize(
    ("text", "touch"),
    [("SG", True), ("S.G", False), ("S.\n.G", True), ("S#\n.G", False), ("S.\n#G", False), ("S..\n..G", False)],
)
def test_agents_at_rest(text, touch):
    grid, finder, crowd = stage(text)
    a, b = (crowd.add(grid.find(tile)[0], finder, speed=0, solid=False) for tile in "SG")
    a.chase(b)
    assert (a.touching() == [b], b.touching() == [a], "caught" in news(crowd.update(1))) == (touch,) * 3


@pytest.mark.parametrize("step", [((0, 0), (1, 0)), ((1, 0), (0, 0))])
@pytest.mark.parametrize("other", [(1, 0), (1, 1)])
def test_a_thin_wall_parts_them_whichever_way_it_faces(step, other):
    grid, finder, crowd = stage("..\n..")
    a, b = crowd.add((0, 0), finder, speed=0), crowd.add(other, finder)
    a.chase(b)
    grid.block_step(*step, both_ways=False)
    assert a.touching() == b.touching() == []
    assert "caught" not in news(crowd.update(1))
    grid.unblock_step(*step)
    assert a.touching() == [b]
    assert "caught" in news(crowd.update(1))


def test_agents_on_either_side_of_a_fence_never_touch():
    grid, finder, crowd = stage("......\n......")
    for x in range(6):
        grid.block_step((x, 0), (x, 1))
    target, chaser = crowd.add((0, 0), finder, speed=3), crowd.add((5, 1), finder, speed=2.3)
    target.patrol([(0, 0), (5, 0)])
    chaser.chase(target)
    assert news(run(crowd, 6), chaser) == ["no_route"]


def test_touch_goes_by_position_and_not_by_cell():
    _, finder, crowd = stage("...")
    a, b = crowd.add((0, 0), finder, speed=1), crowd.add((2, 0), finder)
    a.go_to((1, 0))
    crowd.update(0.99)
    assert (a.cell, a.touching()) == ((1, 0), [])
    crowd.update(0.01)
    assert a.touching() == [b]


def test_footprints_that_overlap_at_a_bend_touch():
    _, finder, crowd = stage("..\n#.")
    a, b = crowd.add((0, 0), finder, speed=1), crowd.add((1, 0), finder, speed=2)
    a.go_to((1, 0))
    b.go_to((1, 1))
    crowd.update(0.4)
    assert a.touching() == [b]


def test_a_big_unit_touches_all_round_its_footprint():
    grid, finder, crowd = stage(["." * 8] * 8)
    giant = crowd.add((2, 2), Pathfinder(grid, size=4))
    near = [crowd.add(cell, finder, solid=False) for cell in [(6, 6), (1, 1), (3, 3), (6, 2)]]
    crowd.add((7, 3), finder)
    assert giant.touching() == near
    assert near[0].touching() == [giant]
