"""Fields of view, rings and lines of cells, against rays and counting."""

import math
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from randomly import HEXES, randoms
from shapes import TINY, Shapes, crosses, gap_to_point, nearest_turn, random_world

from gridstar import WALL, CellError, Grid, OptionError, Pathfinder

HALF = Fraction(1, 2)


def finder_on(grid, rng):
    return Pathfinder(grid) if "-" in grid.layout else Pathfinder(grid, moves=rng.choice([4, 8]))


def any_corner_rule(grid, rng):
    """A pathfinder, and whether it can slip between two walls that touch at a corner."""
    rule = "never" if "-" in grid.layout else rng.choice(["never", "one", "always"])
    return (finder_on(grid, rng) if rule == "never" else Pathfinder(grid, cut_corners=rule)), rule == "always"


def by_fords_rule(grid, viewer, slips=False):
    """Row by row in exact fractions. `forward` is the direction of a sector's column 0."""
    shapes, seen = Shapes(grid), {viewer}
    cells = {_rounded(shapes.centre(cell) - shapes.centre(viewer)): cell for cell in shapes.cells}

    def cell_at(point):
        return cells.get(_rounded(point))

    def is_solid(point):
        return cell_at(point) is None or grid[cell_at(point)] == WALL

    def scan(forward, sideways, depth, start, end):
        was_wall = None
        for column in range(math.floor(depth * start + HALF), math.ceil(depth * end - HALF) + 1):
            point, inward = depth * forward + column * sideways, -sideways if column > 0 else sideways
            is_sealed = (
                column and not (slips or shapes.is_hex) and is_solid(point - forward) and is_solid(point + inward)
            )
            is_wall = bool(is_solid(point) or is_sealed)
            if is_solid(point) or (not is_sealed and depth * start <= column <= depth * end):
                seen.add(cell_at(point))
            if was_wall and not is_wall:
                start = (column - HALF) / depth
            if was_wall is False and is_wall:
                scan(forward, sideways, depth + 1, start, (column - HALF) / depth)
            was_wall = is_wall
        if was_wall is False:
            scan(forward, sideways, depth + 1, start, end)

    for cell in shapes.beside(viewer):
        forward = shapes.centre(cell) - shapes.centre(viewer)
        turn = complex(-0.5, math.sqrt(0.75)) if shapes.is_hex else 1j
        scan(forward, forward * turn, 1, 0 if shapes.is_hex else -1, 1)
    return seen - {None}


def _rounded(point):
    return round(point.real, 5), round(point.imag, 5)


def open_cells_by_rays(grid, viewer, slips=False):
    """A ray just to one side of the centre must miss each thin wall, each wall's crossbar and each sealed corner."""
    shapes = Shapes(grid)
    rim = {other for cell in shapes.cells for copy in shapes.copies(cell) for other in shapes.beside(copy, 1.5)}
    walls = {cell for cell in rim if not shapes.on_grid(cell) or grid[shapes.on_grid(cell)] == WALL}
    centres, eye = list(map(shapes.centre, walls)), shapes.centre(viewer)
    screens = [shapes.side(*cells) for cells in shapes.thin_walls() if not walls.issuperset(cells)]
    screens += [(end, centre) for side in screens for end in side for centre in centres if abs(end - centre) < 0.75]
    if not (slips or shapes.is_hex):
        joins = [((x, y), (x + 1, y + dy)) for x, y in walls for dy in (-1, 1) if (x + 1, y + dy) in walls]
        screens += [(shapes.centre(one), shapes.centre(other)) for one, other in joins]

    def is_lit(target):
        if not shapes.is_hex:
            across = nearest_turn(target - eye, 4) * 0.5j
        elif grid.layout.endswith("-q"):
            across = nearest_turn(target - eye, 6) * 0.5j
        else:
            across = nearest_turn((target - eye) * 1j, 6) * 0.5
        bars = [(each - across, each + across) for each in centres if gap_to_point(eye, target, each) < 0.6]
        short = eye + (target - eye) * 0.999
        return not any(crosses(eye, short, *screen) for screen in screens + bars)

    def is_seen(copy):
        line = shapes.centre(copy) - eye
        return copy == viewer or any(is_lit(eye + line * complex(1, aside)) for aside in (-1e-6, 1e-6))

    return {c for c in shapes.cells if grid[c] != WALL and any(map(is_seen, shapes.nearest_copies(c, viewer)))}


@given(randoms)
def test_the_view_follows_fords_rule(rng):
    grid = random_world(rng, 14, doors=0, wraps=False)
    shapes, (finder, slips) = Shapes(grid), any_corner_rule(grid, rng)
    for viewer in rng.choices(shapes.cells, k=3):
        whole, radius = (
            by_fords_rule(grid, viewer, slips),
            rng.choice([0, 1, math.sqrt(2), math.sqrt(3), 2.5, 5, math.inf]),
        )
        assert list(finder.visible(viewer)) == [cell for cell in shapes.cells if cell in whole]
        near = {cell for cell in whole if abs(shapes.centre(cell) - shapes.centre(viewer)) < radius + TINY}
        assert finder.visible(viewer, radius) == near
        grid[rng.choice(shapes.cells)] = rng.choice([1, WALL])


@given(randoms)
@settings(max_examples=settings().max_examples // 2)
def test_open_cells_are_seen_along_rays_and_see_back(rng):
    grid = random_world(rng, doors=14)
    (finder, slips), floor = any_corner_rule(grid, rng), {cell for cell in Shapes(grid).cells if grid[cell] != WALL}
    views = {cell: finder.visible(cell) & floor for cell in floor}
    assert all(cell in views[other] for cell in floor for other in views[cell])
    for viewer in rng.sample(sorted(floor), min(len(floor), 2)):
        assert views[viewer] == open_cells_by_rays(grid, viewer, slips)


@given(randoms)
def test_a_unit_can_walk_to_all_the_floor_that_it_sees(rng):
    grid = random_world(rng, 10, doors=rng.choice([0, 14]))
    finder, floor = finder_on(grid, rng), [cell for cell in Shapes(grid).cells if grid[cell] != WALL]
    crates = rng.sample(floor, len(floor) // rng.choice([4, 100]))
    for viewer in rng.sample(floor, min(len(floor), 4)):
        walked = finder.reach(viewer, 1e9, blocked=crates)
        assert all(cell in walked or cell in crates for cell in finder.visible(viewer, blocked=crates) & floor)


@pytest.mark.parametrize("made_of", ["walls", "blocked", "both"])
def test_no_light_passes_a_diagonal_wall(made_of):
    grid, diagonal = Grid(12, 12), [(x, 11 - x) for x in range(12)]
    blocked = {"walls": [], "blocked": diagonal, "both": diagonal[::2]}[made_of]
    for cell in set(diagonal) - set(blocked):
        grid[cell] = WALL
    near_side = {(x, y) for x in range(12) for y in range(12) if x + y <= 11}
    assert Pathfinder(grid).visible((3, 3), blocked=blocked) == near_side
    assert Pathfinder(grid, cut_corners="always").visible((3, 3), blocked=blocked) > near_side
    assert (11, 11) in Pathfinder(grid).visible((7, 7))


@given(randoms)
def test_a_wrapped_view_is_the_near_part_of_a_repeated_world(rng):
    grid = random_world(rng, wraps=True)
    shapes = Shapes(grid)
    (left, top), (right, bottom) = min(shapes.copies(shapes.cells[0])), max(shapes.copies(shapes.cells[-1]))
    repeated = Grid(right - left + 1, bottom - top + 1, origin=(left, top), layout=grid.layout)
    for cell in grid.find(WALL):
        for copy in shapes.copies(cell):
            repeated[copy] = WALL
    for one, other in shapes.thin_walls():
        if other in repeated:
            repeated.block_step(one, other)
    viewer = rng.choice(shapes.cells)
    view = Pathfinder(repeated).visible(viewer)
    assert Pathfinder(grid).visible(viewer) == {c for c in shapes.cells if view & shapes.nearest_copies(c, viewer)}


@pytest.mark.parametrize("layout", ["square", *HEXES])
@pytest.mark.parametrize("share_thin", [0, 0.5, 1])
def test_all_of_a_room_is_seen_and_nothing_outside(layout, share_thin):
    grid = Grid(11, 11, layout=layout)
    shapes, finder = Shapes(grid), Pathfinder(grid)
    steps = shapes.steps_from((5, 5), finder.moves)
    room = {cell for cell in steps if steps[cell] <= 3}
    walls = {cell for cell in steps if steps[cell] == 4 and cell[0] >= 11 * share_thin}
    for cell in walls:
        grid[cell] = WALL
    for cell in room:
        for other in set(shapes.beside(cell)) - room - walls:
            grid.block_step(cell, other)
    bounds = {wall for wall in walls if share_thin == 0 or room.intersection(shapes.beside(wall))}
    for viewer in room:
        assert room | bounds <= finder.visible(viewer) <= room | walls


def test_blocked_cells_and_the_units_own_walls_cast_shadows():
    grid = Grid.from_text(["..~..", "#####"], legend={"~": WALL})
    assert (3, 0) not in Pathfinder(grid).visible((0, 0))
    lookout = Pathfinder(grid, legend={"~": 1}, size=2, can_step=lambda *_: False)
    assert len(lookout.visible((0, 0))) == 10
    assert [x for x, y in lookout.visible((0, 0), blocked=[(0, 0), (3, 0)]) if y == 0] == [0, 1, 2, 3]


@pytest.mark.parametrize("layout", ["square", "odd-r", "even-q"])
def test_a_lone_thin_wall_is_never_overlooked(layout):
    """Rows with no thin wall near them are only glanced at."""
    grid = Grid(9, 9, layout=layout)
    shapes, finder = Shapes(grid), Pathfinder(grid)
    for cell in (2, 2), (6, 3), (4, 6), (1, 5), (4, 3):
        for other in shapes.beside(cell):
            grid.block_step(cell, other, both_ways=False)
            assert finder.visible((4, 4)) == open_cells_by_rays(grid, (4, 4))
            grid.unblock_step(cell, other)


def test_a_forest_of_thin_beams():
    grid = Grid(90, 90)
    for index in range(0, 8100, 37):
        grid[index % 90, index // 90] = WALL
    finder = Pathfinder(grid)
    assert finder.visible((1, 44)) == by_fords_rule(grid, (1, 44))
    viewers = [(x, 45) for x in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(finder.visible, viewers)) == list(map(finder.visible, viewers))


@given(randoms)
def test_rings_by_counting_steps(rng):
    grid = random_world(rng, rng.choice([5, 9]))
    shapes, finder = Shapes(grid), finder_on(grid, rng)
    first = rng.randrange(len(shapes.cells))
    cells = rng.choices(shapes.cells, k=rng.randint(0, 2)) + shapes.cells[first : first + rng.randint(0, 3)]
    most = rng.choice([0, 1, 2, 3, 5, 10**30])
    least = rng.randint(0, min(most, 4))
    rings = {c: {to for to, n in shapes.steps_from(c, finder.moves).items() if least <= n <= most} for c in cells}
    around = finder.around(iter(cells), most, min_steps=least)
    assert list(around) == [cell for cell in shapes.cells if any(cell in ring for ring in rings.values())]
    in_sight = finder.around(cells, most, min_steps=least, sight=True)
    assert in_sight == set().union(*(finder.visible(cell) & ring for cell, ring in rings.items()))
    assert finder.visible(shapes.cells[first], 0) == {shapes.cells[first]}
    assert finder.around(around, 1) == finder.around(list(around), 1)


def test_a_ring_that_is_wider_than_a_word_of_bits():
    ring = Pathfinder(Grid(200, 3)).around([(100, 1)], 90, min_steps=10)
    assert ring == {(x, y) for x in range(200) for y in range(3) if 10 <= abs(x - 100) <= 90}


@given(randoms)
def test_a_line_follows_its_segment(rng):
    grid = random_world(rng, 10)
    shapes, finder = Shapes(grid), finder_on(grid, rng)
    a = rng.choice(shapes.cells)
    steps = shapes.steps_from(a, finder.moves)
    for b in rng.choices(shapes.cells, k=8):
        line = finder.line(a, b)
        assert (line[0], line[-1], len(line) - 1, finder.distance(a, b)) == (a, b, steps[b], steps[b])
        assert line[::-1] == finder.line(b, a)
        assert all(finder.distance(*step) == 1 for step in pairwise(line))
        assert any(
            all(_is_touched(shapes, cell, shapes.centre(a), shapes.centre(end)) for cell in line)
            for end in shapes.nearest_copies(b, a)
        )


def _is_touched(shapes, cell, a, b):
    nudges = [complex(x, y) * 1e-6 for x in (-1, 1) for y in (-1, 1)]
    return any(shapes.share_inside(copy, a + each, b + each) for copy in shapes.copies(cell) for each in nudges)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda finder: finder.visible((0, 0), -1), OptionError, "radius"),
        (lambda finder: finder.visible((0, 0), math.nan), OptionError, "radius"),
        (lambda finder: finder.visible((3, 0)), CellError, "off the grid"),
        (lambda finder: finder.visible((0, 0), blocked=[(3, 0)]), CellError, "in blocked"),
        (lambda finder: finder.around((0, 0), 1), CellError, r"\[\(x, y\)\]"),
        (lambda finder: finder.around([], 1.5), OptionError, "steps is a whole number"),
        (lambda finder: finder.around([], 1, min_steps=-1), OptionError, "min_steps"),
        (lambda finder: finder.around([], 1, min_steps=2), OptionError, "min_steps"),
        (lambda finder: finder.around([], 1, sight="yes"), OptionError, "sight"),
        (lambda finder: finder.line((0, 0), (0, 3)), CellError, "off the grid"),
        (lambda finder: finder.distance((0, 0), (0.5, 0)), CellError, "fraction"),
    ],
)
def test_bad_input_is_refused_by_name(call, error, words):
    with pytest.raises(error, match=words):
        call(Pathfinder(Grid(3, 3)))
