"""Random maps, units, options and edits, against the plain Dijkstra of `oracle.py`."""

import math
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from oracle import Oracle, Turning, check_path, close
from randomly import (
    PALETTES,
    add_doors,
    add_links,
    random_cell,
    random_cells,
    random_goal_costs,
    random_grid,
    random_level,
    random_marks,
    random_options,
    random_rules,
    random_shape,
    random_unit,
    randoms,
    rebuilt,
)

from gridstar import WALL, Pathfinder


@given(randoms, st.sampled_from([(1, 70), (70, 1), (2, 9), (9, 9), (24, 24), (140, 4), (4, 140)]))
def test_plain_paths_are_cheapest(rng, shape):
    palette = rng.choice([[1], [1], rng.choice(PALETTES)])
    grid = random_grid(rng, *shape, palette, **random_shape(rng, *shape))
    finder = Pathfinder(grid, **random_rules(rng, grid))
    if rng.random() < 0.3:
        finder.prepare()
    for _ in range(2):
        oracle, start = Oracle(finder), random_cell(rng, grid)
        best = oracle.costs_from(start)
        for goal in [random_cell(rng, grid) for _ in range(12)]:
            path = finder.find_path(start, goal)
            assert close(path.cost, best.get(goal, math.inf))
            assert finder.connected(start, goal) == (goal in best)
            if path:
                assert (path[0], path[-1]) == (start, goal)
                oracle.walk(path)
        for cell in random_cells(rng, grid, 8):
            grid[cell] = rng.choice([WALL, WALL, *palette])


@settings(max_examples=settings().max_examples * 2 // 3)
@given(randoms, st.sampled_from([(24, 20), (80, 7), (7, 80)]))
def test_jumps_survive_the_features_of_real_levels(rng, shape):
    grid = random_level(rng, *shape, wrap=rng.choice([None, None, None, "x", "xy"]))
    finder = random_unit(rng, grid, [3])
    for _ in range(2):
        start, marks = random_cell(rng, grid), random_marks(rng, grid)
        oracle = Oracle(finder, start, **marks)
        best = oracle.costs_from(start)
        for goal in [random_cell(rng, grid) for _ in range(15)]:
            path = finder.find_path(start, goal, **marks)
            assert close(path.cost, best.get(goal, math.inf) if oracle.may_stop(goal) else math.inf)
            if path:
                oracle.walk(path)
        for cell in random_cells(rng, grid, 4):
            grid[cell] = rng.choice([WALL, 1, 3])
    goals, options = random_cells(rng, grid, 3), random_options(rng, grid) | {"turn_cost": 0, "fewest_turns": False}
    options |= {"goal_costs": random_goal_costs(rng, goals), "max_cost": rng.choice([None, 25])}
    path = finder.find_nearest(start, goals, **options)
    check_path(finder, path, start, goals, **options)
    assert path == rebuilt(finder).find_nearest(start, goals, **options)


class Game(RuleBasedStateMachine):
    """Edits, queries, fields and unfinished searches in any order, for several units on one grid."""

    @initialize(rng=randoms)
    def start(self, rng):
        self.palette = rng.choice(PALETTES)
        size = rng.randint(1, 13), rng.randint(1, 11)
        self.grid = random_grid(rng, *size, self.palette, **random_shape(rng, *size))
        self.finders = [random_unit(rng, self.grid, self.palette) for _ in range(2)]
        self.prepared = set()
        self.fields = []
        self.searches = []
        for _ in range(2):
            self.add_field(rng)
            self.add_search(rng)

    def tile(self, rng):
        return rng.choice([WALL, rng.choice(self.palette)])

    @rule(rng=randoms)
    def edit_tiles(self, rng):
        x, y = random_cell(rng, self.grid)
        width = rng.randint(1, min(3, self.grid.origin[0] + self.grid.width - x))
        height = rng.randint(1, min(3, self.grid.origin[1] + self.grid.height - y))
        match rng.randrange(3):
            case 0:
                self.grid[x, y] = self.tile(rng)
            case 1:
                self.grid.fill(x, y, width, height, self.tile(rng))
            case 2:
                self.grid.paste([[self.tile(rng) for _ in range(width)] for _ in range(height)], (x, y))

    @rule(rng=randoms)
    def edit_steps(self, rng):
        if self.grid.blocked_steps and rng.random() < 0.4:
            self.grid.unblock_step(*rng.choice(sorted(self.grid.blocked_steps)), both_ways=rng.random() < 0.5)
            return
        add_doors(rng, self.grid, 8)

    @rule(rng=randoms)
    def edit_links(self, rng):
        if self.grid.links and rng.random() < 0.4:
            self.grid.remove_link(*rng.choice(sorted(self.grid.links)), both_ways=rng.random() < 0.5)
            return
        add_links(rng, self.grid, rng.choice([5, 5, 60]))

    @rule(rng=randoms)
    def prepare(self, rng):
        if rng.random() < 0.5:
            self.finders[0].prepare()
            self.prepared.add(self.finders[0])

    @rule(rng=randoms)
    def find_paths(self, rng):
        finder = rng.choice(self.finders)
        for options in ({}, random_options(rng, self.grid), random_options(rng, self.grid)):
            start, goal = random_cell(rng, self.grid), random_cell(rng, self.grid)
            path = finder.find_path(start, goal, **options)
            check_path(finder, path, start, [goal], **options)
            assert finder in self.prepared or path == rebuilt(finder).find_path(start, goal, **options)

    @rule(rng=randoms)
    def find_nearest(self, rng):
        finder, start = rng.choice(self.finders), random_cell(rng, self.grid)
        goals, options = random_cells(rng, self.grid, rng.choice([3, 12])), random_options(rng, self.grid)
        options["goal_costs"] = random_goal_costs(rng, goals)
        path = finder.find_nearest(start, goals, **options)
        check_path(finder, path, start, goals, **options)
        assert finder in self.prepared or path == rebuilt(finder).find_nearest(start, goals[::-1], **options)

    @rule(rng=randoms)
    def ask_small_questions(self, rng):
        finder, start, goal = rng.choice(self.finders), random_cell(rng, self.grid), random_cell(rng, self.grid)
        blocked = random_cells(rng, self.grid, rng.choice([0, 5]))
        oracle = Oracle(finder, start, blocked)
        assert finder.neighbors(start, blocked=blocked) == oracle.moves[start]
        near = {"within": rng.choice([None, None, 0, 2]), "sight": rng.random() < 0.7}
        reached = oracle.costs_from(start).keys() & oracle.ends([goal], **near)
        assert finder.connected(start, goal, blocked=blocked, **near) == bool(reached)
        path = finder.find_path(start, goal)
        legal = bool(path) and all(b in oracle.moves[a] for a, b in pairwise(path))
        assert finder.is_valid(path, blocked=blocked) == legal
        *_, last = finder.trace(start, goal)
        check_path(finder, last.path, start, [goal])

    @rule(rng=randoms)
    def find_nearest_open(self, rng):
        finder, point = rng.choice(self.finders), (rng.randint(-30, 30), rng.randint(-30, 30))
        oracle = Oracle(finder)
        fitting = filter(oracle.fits, oracle.cells)
        expected = min(fitting, key=lambda c: round(math.hypot(*oracle.plane.vector(c, point)), 9), default=None)
        assert finder.nearest_open(point) == expected

    @rule(rng=randoms)
    def reach(self, rng):
        finder, start = rng.choice(self.finders), random_cell(rng, self.grid)
        max_cost, marks = rng.choice([0, 2, 5, math.inf]), random_marks(rng, self.grid)
        options = random_options(rng, self.grid)
        turns = {name: value for name, value in options.items() if name in ("turn_cost", "facing")}
        area, oracle = finder.reach(start, max_cost, **marks, **turns), Oracle(finder, start, **marks)
        turning = Turning(oracle, **turns)
        best = {cell: cost for cell, cost in turning.costs(max_cost).items() if oracle.may_stop(cell)}
        assert list(area) == sorted(best, key=lambda cell: cell[::-1])
        assert all(close(area[cell], cost) for cell, cost in best.items())
        for cell in rng.sample(sorted(best), min(len(best), 12)):
            assert (area.path(cell)[0], area.path(cell)[-1], area.path(cell).cost) == (start, cell, area[cell])
            turning.walk(area.path(cell))

    def add_field(self, rng):
        finder, goals = rng.choice(self.finders), [random_cell(rng, self.grid), *random_cells(rng, self.grid, 2)]
        options = {"within": rng.choice([None, None, 0, 2]), "max_cost": rng.choice([None, None, 1, 6])}
        options["sight"], costs = rng.random() < 0.7, random_goal_costs(rng, goals)
        field = finder.flow_field(goals, goal_costs=costs, **options)
        self.fields.append((finder, dict.fromkeys(goals, 0) | (costs or {}), options, field))

    @rule(rng=randoms)
    def change_goals(self, rng):
        _, goals, _, field = rng.choice(self.fields)
        if goals and rng.random() < 0.4:
            field.remove_goal(goal := rng.choice(sorted(goals)))
            del goals[goal]
        else:
            goals[goal := rng.choice([random_cell(rng, self.grid), *goals])] = rng.choice([0, 0, 2.5, 9])
            field.add_goal(goal, goals[goal])
        assert field.goal_costs == goals

    @rule(rng=randoms)
    def read_field(self, rng):
        finder, goals, options, field = rng.choice(self.fields)
        options = options | {"goal_costs": goals}
        oracle, new = Oracle(finder), rebuilt(finder).flow_field(reversed(goals), **options)
        best = oracle.costs_to(oracle.ends(goals, options["within"], goals, options["sight"]), options["max_cost"])
        for cell in oracle.cells:
            assert close(field.cost(cell), best.get(cell, math.inf))
            assert (field.cost(cell), field.next(cell), field.away(cell)) == (
                new.cost(cell),
                new.next(cell),
                new.away(cell),
            )
            assert field.away(cell) in ([cell, *oracle.moves[cell]] if cell in best else [None])
        start = random_cell(rng, self.grid)
        check_path(finder, field.path(start), start, goals, **options)

    def add_search(self, rng):
        finder, options = rng.choice(self.finders), random_options(rng, self.grid)
        start, goal = random_cell(rng, self.grid), random_cell(rng, self.grid)
        self.searches.append((finder, start, goal, options, finder.start_search(start, goal, **options)))

    @rule(rng=randoms)
    def advance_searches(self, rng):
        for entry in self.searches[:]:
            finder, start, goal, options, search = entry
            if (path := search.advance(rng.choice([1, 4, 30]))) is not None:
                check_path(finder, path, start, [goal], **options)
                assert finder in self.prepared or path == rebuilt(finder).start_search(start, goal, **options).advance(
                    10**9
                )
                self.searches.remove(entry)
                self.add_search(rng)


TestGame = Game.TestCase
