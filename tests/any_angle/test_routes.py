import csv
import gc
import math
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gridstar
from gridstar import COMPILED, WALL, CellError, Grid, OptionError, Pathfinder, Status
from gridstar.queries.any_angle.meshes import MESHES_KEPT

PUBLIC_MAPS = ["arena", "den312d"]
if COMPILED:
    PUBLIC_MAPS += ["16room_000", "AR0011SR", "Aftershock", "Berlin_0_512", "brc202d", "maze512-4-0", "random512-20-0"]


def finder_of(*rows, **placement):
    return Pathfinder(Grid.from_walls([[cell == "#" for cell in row] for row in rows], **placement))


def rubble(side, density, seed=1):
    return Grid.from_walls(np.random.default_rng(seed).random((side, side)) < density)


def memory_kept_by(action):
    tracemalloc.start()
    try:
        action()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", PUBLIC_MAPS)
def test_public_maps(data, name):
    finder = Pathfinder(gridstar.load(next((data / "movingai").rglob(f"{name}.map"))))
    with (data / "any-angle" / f"{name}.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for body, column in (0, "point"), (0.5, "half_cell_body"):
        for row in rows:
            start, goal = (
                finder.grid.center((int(row[f"{end}_x"]), int(row[f"{end}_y"]))) for end in ("start", "goal")
            )
            assert finder.find_any_angle(start, goal, body=body).length == pytest.approx(float(row[column]), abs=1e-6)


def test_a_point_turns_on_corners_and_a_box_beside_them():
    finder = finder_of(
        ".....",
        ".###.",
        ".###.",
        tile_size=32,
    )
    assert list(finder.find_any_angle((16, 80), (144, 80))) == [(16, 80), (32, 32), (128, 32), (144, 80)]
    assert finder.find_any_angle((16, 80), (144, 80), body=(20, 10))[1:-1] == ((22, 27), (138, 27))


@pytest.mark.parametrize("tile", [32, 0.1, 1 / 3])
def test_a_body_that_just_fits_gets_through(tile):
    finder = finder_of(
        "..#..",
        "#...#",
        tile_size=tile,
    )
    start, goal = finder.grid.center((0, 0)), finder.grid.center((4, 0))
    line = finder.find_any_angle(start, goal, body=tile)
    assert [finder.grid.cell_at(point) for point in line] == [(0, 0), (1, 0), (1, 1), (3, 1), (3, 0), (4, 0)]
    assert line.length == pytest.approx(6 * tile)
    assert finder.find_any_angle(start, goal, body=tile * 1.000001).status is Status.START_BLOCKED


def test_a_pinched_corner_is_shut_and_belongs_to_one_side():
    finder = finder_of(
        ".#",
        "#.",
    )
    assert finder.find_any_angle((0.5, 0.5), (1.5, 1.5)).status is Status.UNREACHABLE
    assert finder.find_any_angle((1, 1), (1.5, 1.5))
    assert not finder.find_any_angle((1, 1), (0.5, 0.5))


def test_a_point_may_lie_on_a_face_but_not_in_a_seam():
    finder = finder_of(
        "..",
        "##",
        "..",
    )
    assert list(finder.find_any_angle((0, 1), (2, 1))) == [(0, 1), (2, 1)]
    assert finder.find_any_angle((1, 1), (1, 2)).status is Status.UNREACHABLE
    assert finder.find_any_angle((1, 1), (1, 1.5)).status is Status.GOAL_BLOCKED
    assert finder.find_any_angle((1, 1.5), (1, 1.5)).status is Status.START_BLOCKED


def test_a_route_doubles_back_round_a_thin_wall():
    finder = finder_of("...", "...")
    for x in 0, 1:
        finder.grid.block_step((x, 0), (x, 1))
    assert list(finder.find_any_angle((0.5, 1), (0.5, 0.5))) == [(0.5, 1), (2, 1), (0.5, 0.5)]


def test_collinear_corners_are_no_turns():
    finder = Pathfinder(Grid(150, 150))
    for index in range(1, 148, 3):
        finder.grid[index, index - 1] = finder.grid[index, index + 1] = WALL
    assert list(finder.find_any_angle((0, 0), (150, 150))) == [(0, 0), (150, 150)]


def test_already_there():
    line = finder_of("..").find_any_angle((1, 0.5), np.array([1, 0.5]))
    assert (list(line), line.length, line.at(3)) == ([(1, 0.5)], 0, (1, 0.5))


def test_it_sees_the_units_own_walls_and_takes_no_links():
    grid = Grid.from_text(".~.\n.~9", {".": 1, "~": 1, "9": 9})
    grid.add_link((0, 0), (2, 0), 1)
    grid.block_step((2, 0), (2, 1), both_ways=False)
    assert Pathfinder(grid).find_any_angle((0.5, 0.5), (2.5, 0.5)).length == 2
    assert Pathfinder(grid, legend={"~": WALL}).find_any_angle((0.5, 0.5), (2.5, 0.5)).status == "unreachable"


@pytest.mark.parametrize(("size", "found"), [(1, True), (2, False), ((2, 1), True), ((1, 2), False)])
def test_the_default_body_is_the_footprint(size, found):
    finder = Pathfinder(Grid.from_text("..#..\n.....\n..#..", tile_size=32), size=size)
    width, height = (size, size) if isinstance(size, int) else size
    ends = (16 * width, 16 * height), (96 + 16 * width, 16 * height)
    assert finder.find_any_angle(*ends).found == finder.find_path((0, 0), (3, 0)).found == found
    assert finder.find_any_angle(*ends, body=20)


def lava_field(**rules):
    rows = [
        "...~...",
        "...~...",
        ".......",
        ".......",
    ]
    return Pathfinder(Grid.from_text(rows, {".": 1, "~": 1000}, tile_size=32), **rules)


def test_it_goes_round_lava():
    line = lava_field().find_any_angle((10, 20), (210, 12))
    assert (line[0], line[-1]) == ((10, 20), (210, 12)) and line.length < 260
    assert all(line.at(along)[1] >= 64 or not 96 < line.at(along)[0] < 128 for along in range(260))
    assert list(lava_field().find_any_angle((10, 70), (210, 120))) == [(10, 70), (210, 120)]


def test_a_body_smaller_than_the_footprint_may_start_and_end_beside_a_wall():
    line = lava_field(size=2).find_any_angle((20, 10), (204, 10), body=(40, 20))
    assert (line[0], line[-1], max(y for _, y in line)) == ((20, 10), (204, 10), 96)


@pytest.mark.parametrize(("body", "size"), [(40, "2"), ((20, 40), r"\(1, 2\)")])
def test_a_body_too_big_for_the_path_over_cells_is_refused_where_that_is_needed(body, size):
    assert lava_field().find_any_angle((30, 100), (190, 100), body=body).length == 160
    with pytest.raises(OptionError, match=f"size={size}"):
        lava_field().find_any_angle((30, 30), (190, 30), body=body)
    assert lava_field(size=2).find_any_angle((30, 30), (190, 30), body=body).length > 160


@pytest.mark.parametrize(
    "rule",
    [
        {"can_step": lambda _, a, b: (a[0], b[0]) != (1, 2)},
        {"step_cost": lambda _, a, b: WALL if b[0] == 2 > a[0] else 0},
    ],
)
def test_a_forbidden_step_cuts_it_off(rule):
    finder = Pathfinder(Grid(4, 2), **rule)
    assert finder.find_any_angle((0.5, 0.5), (3.5, 1.2)).status == "unreachable"
    assert finder.find_any_angle((3.5, 0.5), (0.5, 0.5)).length == 3
    nearest = finder.find_any_angle((0.5, 0.5), (3.5, 1.4), body=0.5, closest=True)
    assert (nearest.status, nearest[-1]) == ("unreachable", pytest.approx((1.75, 1.4)))


def test_it_takes_a_one_way_step_in_its_direction_only():
    finder = finder_of("...", "#.#")
    finder.grid.block_step((1, 0), (0, 0), both_ways=False)
    assert finder.find_any_angle((0.2, 0.5), (2.9, 0.5)).length == pytest.approx(2.7)
    assert not finder.find_any_angle((2.9, 0.5), (0.2, 0.5))
    finder.grid.block_step((0, 0), (1, 0))
    assert not finder.find_any_angle((0.2, 0.5), (2.9, 0.5))


def test_closest_takes_any_click_and_any_start():
    finder = finder_of(
        "...#.",
        ".#.#.",
        tile_size=32,
    )
    line = finder.find_any_angle((16, 16), (90, 60), body=24, closest=True)
    assert (line.status, line.found, line[-1]) == ("goal_blocked", False, (84, 52))
    line = finder.find_any_angle((16, 16), (144, 20), body=24, closest=True)
    assert (line.status, list(line)) == ("unreachable", [(16, 16), (84, 20)])
    line = finder.find_any_angle((22, 23), (16, 48), body=24, closest=True)  # a round sprite that touches the corner
    assert (line.found, list(line)) == (True, [(20, 23), (16, 48)])
    assert finder.grid.cell_at(finder.find_any_angle((16, 16), (100, 16), closest=True)[-1]) == (2, 0)
    with pytest.raises(OptionError, match="closest"):
        finder.find_any_angle((16, 16), (16, 16), closest="yes")


def test_closest_looks_past_many_pockets_and_chunks():
    finder = Pathfinder(Grid(200, 12))
    finder.grid.fill(30, 0, 170, 12, WALL)
    for x in range(2, 30, 3):
        finder.grid[x, 2] = finder.grid[x, 8] = WALL
    for x in 60, 130, 190:
        finder.grid[x, 5] = 1
    assert finder.find_any_angle((1, 1), (195, 5.5), body=0.5, closest=True)[-1] == (29.75, 5.5)


@pytest.mark.parametrize("body", [3.5, (0, 2), 1e308, 10**400])
def test_a_body_bigger_than_the_grid_is_blocked(body):
    assert finder_of("...", tile_size=0.9).find_any_angle((1, 0.5), (2, 0.5), body=body).status is Status.START_BLOCKED


def test_a_turn_far_from_zero_serves_as_an_end():
    finder = finder_of("...", ".#.", ".#.", tile_size=0.7, origin=(10**9, -(10**9)), offset=(0.1, 0.2))
    start, goal = (finder.grid.center((10**9 + x, 2 - 10**9)) for x in (0, 2))
    line = finder.find_any_angle(start, goal, body=0.3)
    assert [len(finder.find_any_angle(point, goal, body=0.3)) for point in line] == [4, 3, 2, 1]


@pytest.mark.parametrize("position", [(math.nan, 0), (0, math.inf), (1, 2, 3), "ab", None, 1])
def test_a_bad_position_is_refused_by_name(position):
    with pytest.raises(CellError, match="start is a world position"):
        finder_of("..").find_any_angle(position, (0, 0))
    with pytest.raises(CellError, match="goal is a world position"):
        finder_of("..").find_any_angle((0, 0), position)


@pytest.mark.parametrize("position", [(-0.001, 0), (65, 0), (0, 1e300)])
def test_a_position_off_the_grid_is_refused(position):
    with pytest.raises(CellError, match=r"goal .* is off the grid.* to \(64.0, 32.0\)"):
        finder_of("..", tile_size=32).find_any_angle((0, 0), position)


@pytest.mark.parametrize("body", [-1, math.nan, math.inf, (1, -1), (math.nan, 1), (1, 2, 3), "1", True])
def test_a_bad_body_is_refused_by_name(body):
    with pytest.raises(OptionError, match="body is a finite number"):
        finder_of("..").find_any_angle((0, 0), (1, 1), body=body)


@pytest.mark.parametrize(("name", "value"), [("layout", "isometric"), ("layout", "odd-r"), ("wrap", "x")])
def test_other_shapes_of_grid_are_refused_by_name(name, value):
    with pytest.raises(OptionError, match=f"find_any_angle needs.*{name}.*{value}"):
        Pathfinder(Grid(4, 4, **{name: value})).find_any_angle((1, 1), (2, 2))


@pytest.mark.parametrize("placement", [{"tile_size": 1e308}, {"offset": (1e30, 0)}])
def test_a_world_too_big_for_floats_is_refused(placement):
    with pytest.raises(OptionError, match="tile_size and offset"):
        finder_of("...", **placement).find_any_angle((1, 1), (2, 2))


@pytest.mark.skipif(not COMPILED, reason="the plain core takes minutes")
class TestBigMaps:
    @pytest.mark.parametrize("density", [0.003, 0.05, 0.2])
    def test_threads_edits_and_other_bodies_change_no_answer(self, density):
        grid, rng = rubble(200, density), random.Random(2)
        shared = Pathfinder(grid)
        for _ in range(2):
            spots = [(rng.randrange(400) / 2, rng.randrange(400) / 2) for _ in range(60)]
            queries = [(*rng.sample(spots, 2), rng.choice([0, 0.3, 0.7, 1, 1.5])) for _ in range(60)]
            with ThreadPoolExecutor(3) as pool:
                lines = list(pool.map(lambda query: shared.find_any_angle(*query[:2], body=query[2]), queries))
            fresh = Pathfinder(grid)
            for (start, goal, body), line in reversed(list(zip(queries, lines, strict=True))):
                assert fresh.find_any_angle(start, goal, body=body) == line
                assert fresh.find_any_angle(goal, start, body=body).length == pytest.approx(line.length, rel=1e-9)
            assert any(lines)
            for _ in range(30):
                grid.fill(rng.randrange(195), rng.randrange(195), 5, 3, rng.choice([1, WALL]))

    @pytest.mark.parametrize("is_sealed", [False, True])
    def test_a_short_query_builds_only_the_mesh_around_it(self, is_sealed):
        finder = Pathfinder(rubble(1500, 0.02))
        finder.grid.fill(700, 700, 9, 9, WALL if is_sealed else 1)
        finder.grid.fill(701, 701, 7, 7, 1)  # it lies in four chunks
        finder.grid[690, 690] = 1
        assert finder.find_path((690, 690), (690, 690))
        assert memory_kept_by(lambda: finder.find_any_angle((690.5, 690.5), (702.5, 702.5))) < 5_000_000
        assert finder.find_any_angle((690.5, 690.5), (702.5, 702.5)).found != is_sealed

    def test_meshes_for_many_bodies_do_not_pile_up(self):
        def memory_for(count):
            finder = Pathfinder(Grid(100, 100))
            return memory_kept_by(lambda: [finder.find_any_angle((45, 45), (55, 55), body=n) for n in range(count)])

        assert memory_for(8 * MESHES_KEPT) < 2 * memory_for(MESHES_KEPT)
