import math
import pickle
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from oracle import Oracle
from randomly import add_links, against_the_wind, needs_a_ladder, random_cell, randoms
from visibility_graph import FINE, VisibilityGraph

from gridstar import WALL, Grid, Pathfinder
from gridstar.model.grid import frame_of

TILES = [(1, 1), (1, 1), (32, 32), (24, 10), (0.1, 0.3)]
SHARES = [0, 0, 0, 0.3, 0.5, 1, 1, 1.25, 2]
BORDER = 64  # the mesh's first chunk ends in this column and row


class Scene:
    """A small cluttered patch. Some lie across the borders of the mesh's chunks, with solid rock all round."""

    def __init__(self, rng, straddles=False, is_even=True):
        self.rng, self.is_even, costs = rng, is_even, [1] if is_even else rng.choice([[1], [1, 5], [1, 1, 1, 2, 99]])
        width, height, density = rng.randint(1, 11), rng.randint(1, 11), rng.choice([0, 0.05, 0.1, 0.2, 0.3])
        rows = [[WALL if rng.random() < density else rng.choice(costs) for _ in range(width)] for _ in range(height)]
        if rng.random() < 0.2:  # a pattern, whose corners line up
            across, down, period = rng.randint(0, 3), rng.randint(1, 3), rng.randint(3, 7)
            rows = [[1 if (across * x + down * y) % period else WALL for x in range(width)] for y in range(height)]
        x, y = rng.randint(-5, 5), rng.randint(-5, 5)
        placement = {"tile_size": rng.choice(TILES), "offset": rng.choice([(0, 0), (-7, 2.5), (0.7, 100)])}
        self.patch = self.grid = Grid.from_costs(rows, origin=(x, y), y_up=rng.random() < 0.3, **placement)
        if straddles:
            origin = x - BORDER + rng.randrange(width), y - BORDER + rng.randrange(height)
            self.grid = Grid.from_costs([[WALL] * (BORDER + 11)] * (BORDER + 11), origin=origin, **placement)
            for cell in ((x + i, y + j) for i in range(width) for j in range(height)):
                self.grid[cell] = self.patch[cell]
        for _ in range(rng.choice([0, 0, 4, 20])):
            self.toggle_thin_wall()
        self.finder = Pathfinder(self.grid)

    def toggle_thin_wall(self):
        a = random_cell(self.rng, self.patch)
        dx, dy = self.rng.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        b, both_ways = (a[0] + dx, a[1] + dy), self.is_even or self.rng.random() < 0.5
        if b in self.patch:
            is_blocked = (a, b) in self.patch.blocked_steps
            for grid in self.patch, self.grid:
                (grid.unblock_step if is_blocked else grid.block_step)(a, b, both_ways=both_ways)

    def toggle_wall(self):
        cell = random_cell(self.rng, self.patch)
        self.patch[cell] = self.grid[cell] = 1 if self.patch[cell] == WALL else WALL

    def body(self):
        share = self.rng.choice(SHARES)
        shares = share, share if self.rng.random() < 0.7 else self.rng.choice(SHARES)
        return tuple(share * side for share, side in zip(shares, self.grid.tile_size, strict=True))

    def position(self):
        """Most are on a cell's centre, edge or corner, where rays run along walls and through corners."""
        cell, parts = random_cell(self.rng, self.patch), self.rng.choice([2, 2, 4, 20])
        axes = zip(cell, self.grid.tile_size, self.grid.offset, strict=True)
        return tuple(offset + (index + self.rng.randint(0, parts) / parts) * side for index, side, offset in axes)

    def check(self, queries):
        body = self.body()
        graph = VisibilityGraph(self.patch, body)
        for _ in range(queries):
            start, goal = self.position(), self.position()
            line = self.finder.find_any_angle(start, goal, body=body)
            status, length = graph.answer(start, goal)
            assert (line.status, line.length) == (status, pytest.approx(length, rel=1e-9, abs=1e-9))
            if line:
                assert (line[0], line[-1]) == (start, goal)
                assert all(graph.is_clear(a, b) for a, b in pairwise(line))
                assert all(map(is_turn, line, line[1:], line[2:]))


def is_turn(before, point, after):
    return math.dist(before, point) + math.dist(point, after) > math.dist(before, after) * (1 + 1e-13)


@given(randoms)
def test_routes_are_clear_and_shortest(rng):
    Scene(rng).check(queries=8)


@given(randoms)
@settings(max_examples=settings().max_examples // 5)
def test_routes_cross_chunks_and_follow_edits(rng):
    scene = Scene(rng, straddles=True)
    for _ in range(4):
        scene.check(queries=4)
        rng.choice([scene.toggle_wall, scene.toggle_thin_wall])()


@given(randoms)
@settings(max_examples=settings().max_examples // 3)
def test_history_does_not_choose_between_equal_routes(rng):
    scene = Scene(rng)
    for _ in range(6):
        scene.toggle_wall()
        start, goal, body = scene.position(), scene.position(), scene.body()
        fresh = pickle.loads(pickle.dumps(scene.finder))
        assert scene.finder.find_any_angle(start, goal, body=body) == fresh.find_any_angle(start, goal, body=body)


@given(randoms)
@settings(max_examples=settings().max_examples // 3)
def test_closest_moves_each_end_as_little_as_it_can(rng):
    scene = Scene(rng, straddles=rng.random() < 0.1)
    body = tuple(side or 0.01 * tile for side, tile in zip(scene.body(), scene.grid.tile_size, strict=True))
    graph, start, goal = VisibilityGraph(scene.patch, body), scene.position(), scene.position()
    line = scene.finder.find_any_angle(start, goal, body=body, closest=True)

    def places_by_distance(wanted):
        """The nearest is straight across or down from the wanted position, or at a corner of grown walls."""
        xs, ys = ({wanted[axis]} | {box[axis + i] / FINE for box in graph.boxes for i in (0, 2)} for axis in (0, 1))
        return filter(graph.standing, sorted(product(xs, ys), key=lambda place: math.dist(place, wanted)))

    if (nearest := next(places_by_distance(start), None)) is None:
        assert (line.status, list(line)) == ("start_blocked", [])
        return
    assert math.dist(line[0], start) == pytest.approx(math.dist(nearest, start), abs=1e-6)
    nearest = next(
        place for place in places_by_distance(goal) if scene.finder.find_any_angle(line[0], place, body=body)
    )
    assert math.dist(line[-1], goal) == pytest.approx(math.dist(nearest, goal), abs=1e-6)
    assert line.status == scene.finder.find_any_angle(line[0], goal, body=body).status
    assert list(line) == list(scene.finder.find_any_angle(line[0], line[-1], body=body))


def pieces(grid, line, size):
    """The line cut where the unit changes cell: the two ends of each piece, in cells."""
    axes = list(zip(grid.offset, grid.tile_size, size, strict=True))
    points = [
        [(at - offset) / tile - (side - 1) / 2 for at, (offset, tile, side) in zip(p, axes, strict=True)] for p in line
    ]
    for a, b in pairwise(points):
        ends = zip(a, b, strict=True)
        cuts = {(n - p) / (q - p) for p, q in ends for n in range(math.floor(min(p, q)) + 1, math.ceil(max(p, q)))}
        yield from pairwise((a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for t in sorted({0, 1} | cuts))


def cost_of(grid, line):
    """For a unit of one cell. A piece that runs along a side counts as the cheaper cell."""
    total = 0
    for (ax, ay), (bx, by) in pieces(grid, line, (1, 1)):
        cells = [
            (math.floor((ax + bx) / 2 + i), math.floor((ay + by) / 2 + j)) for i, j in product((-1e-6, 1e-6), repeat=2)
        ]
        length = math.hypot((bx - ax) * grid.tile_size[0], (by - ay) * grid.tile_size[1])
        total += length * min(grid[cell] for cell in cells if cell in grid)
    return total


def sides_crossed(grid, line, size):
    """The steps that a line takes, but for those at a corner or from a side."""
    for (a, b), (_, c) in pairwise(pieces(grid, line, size)):
        middles = [((p[0] + b[0]) / 2, (p[1] + b[1]) / 2) for p in (a, c)]
        cells = [(math.floor(x), math.floor(y)) for x, y in middles]
        is_plain = all(abs(value - round(value)) > 1e-6 for middle in middles for value in middle)
        is_at_corner = all(abs(value - round(value)) < 1e-6 for value in b)
        if is_plain and not is_at_corner and math.dist(*cells) == 1:
            yield cells


@given(randoms)
def test_on_uneven_ground_a_route_obeys_its_pathfinder(rng):
    scene = Scene(rng, is_even=False)
    grid, size = scene.grid, rng.choice([(1, 1), (1, 1), (1, 1), (2, 2), (1, 2)])
    rules = rng.choice([{}, {}, {"can_step": needs_a_ladder}, {"step_cost": against_the_wind}]) | {"size": size}
    walker = Pathfinder(pickle.loads(pickle.dumps(grid)), **rules)
    oracle, walls = Oracle(walker), pickle.loads(pickle.dumps(grid))
    for a, b in set(grid.blocked_steps):
        if (b, a) not in grid.blocked_steps:
            walls.unblock_step(a, b)
    add_links(rng, grid, rng.choice([0, 4]))
    finder = Pathfinder(grid, cut_corners=rng.choice(["never", "one"]), **rules)
    spare = rng.choice([1, 1, 0.5, 0.25, 0]) if size == (1, 1) else rng.choice([0.5, 0, 1])
    body = tuple((side - spare) * tile for side, tile in zip(size, grid.tile_size, strict=True))
    graph, cells = VisibilityGraph(walls, body), [cell for cell in oracle.cells if oracle.fits(cell)]
    for _ in range(4 if cells else 0):
        a, b = rng.choices(cells, k=2)
        path, ends = walker.find_path(a, b), tuple(frame_of(grid).footprint_center(cell, size) for cell in (a, b))
        line = finder.find_any_angle(*ends, body=body)
        assert line.status == path.status or spare == 1 < max(size)  # such a body passes where the footprint cannot
        if line and spare == 1 == max(size):
            assert cost_of(grid, line) <= cost_of(grid, map(grid.center, walker.smooth(path))) * (1 + 1e-6)
        anywhere = finder.find_any_angle(scene.position(), scene.position(), body=body, closest=True)
        assert anywhere and (not line or (line[0], line[-1]) == ends)
        for each in line, anywhere:
            assert all(graph.is_clear(*leg) for leg in pairwise(each))
            steps = () if spare == 1 < max(size) else sides_crossed(grid, each, size)
            assert all(there in oracle.moves[here] for here, there in steps)
