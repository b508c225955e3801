"""The rules of movement written out plainly, and Dijkstra's algorithm over them. It takes only sight from gridstar."""

import heapq
import math
from itertools import pairwise

INF = math.inf


def close(one, other):
    return one == other or math.isclose(one, other, rel_tol=1e-9)


class Plane:
    """Geometry from where the centres lie, when those of side-by-side cells are 1 apart."""

    def __init__(self, grid):
        self.grid, self.is_hex = grid, grid.layout[-2:] in ("-r", "-q")
        pitch = math.sqrt(3) / 2
        width = grid.width * (pitch if grid.layout.endswith("-q") else 1)
        height = grid.height * (pitch if grid.layout.endswith("-r") else 1)
        self.periods = [length if axis in (grid.wrap or "") else INF for axis, length in (("x", width), ("y", height))]

    def center(self, cell):
        (x, y), layout = cell, self.grid.layout
        if not self.is_hex:
            return x, y
        line, along = (y, x) if layout.endswith("-r") else (x, y)
        point = along + 0.5 * (line % 2 == layout.startswith("odd")), line * math.sqrt(3) / 2
        return point if layout.endswith("-r") else point[::-1]

    def vector(self, a, b):
        """The short way round."""
        ends = zip(self.center(a), self.center(b), self.periods, strict=True)
        return tuple(math.remainder(to - start, period) for start, to, period in ends)

    def moved(self, cell, dx, dy):
        (left, top), x, y = self.grid.origin, cell[0] + dx, cell[1] + dy
        x = left + (x - left) % self.grid.width if self.periods[0] < INF else x
        return x, top + (y - top) % self.grid.height if self.periods[1] < INF else y

    def sides(self, cell):
        around = {self.moved(cell, dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        return sorted(each for each in around if math.isclose(math.hypot(*self.vector(cell, each)), 1))

    def angle(self, a, b):
        dx, dy = self.vector(a, b)
        return round(math.degrees(math.atan2(dy, dx))) % 360

    def hex_steps(self, a, b):
        """The farthest that the vector goes along any of the three directions that cross a line of hexes."""
        first = 0 if self.grid.layout.endswith("-q") else 30
        dx, dy = map(abs, self.vector(a, b))
        angles = [math.radians(first + turn) for turn in (0, 60, 120)]
        return round(max(abs(dx * math.cos(each) + dy * math.sin(each)) for each in angles) / (math.sqrt(3) / 2))


class Oracle:
    """Reads only tiles, blocked steps and links from the grid, and only when it is made."""

    def __init__(self, finder, start=None, blocked=(), extra_cost=None, no_stop=(), must_stop=()):
        self.finder, self.grid, self.start, self.plane = finder, finder.grid, start, Plane(finder.grid)
        self.size = finder.size if isinstance(finder.size, tuple) else (finder.size, finder.size)
        (left, top), grid = self.grid.origin, self.grid
        self.cells = [(x, y) for y in range(top, top + grid.height) for x in range(left, left + grid.width)]
        self.costs = {cell: (finder.legend or {}).get(grid[cell], grid.cost(cell)) for cell in self.cells}
        self.solid = {cell for cell, cost in self.costs.items() if cost == INF}
        for cell, amount in (extra_cost or {}).items():
            self.costs[cell] += amount
        for cell in set(blocked) - set(self.footprint(start) if start else ()):
            self.costs[cell] = INF
        self.barred, self.links = set(grid.blocked_steps), dict(grid.links)
        self.no_stop, self.must_stop = set(no_stop), set(must_stop)
        self.entry = {cell: self._entry_cost(cell) for cell in self.cells}
        self._steps = {cell: self._priced_steps(cell) for cell in self.cells}
        self.moves = {cell: self._moves(cell) for cell in self.cells}

    def footprint(self, cell):
        return [(cell[0] + i, cell[1] + j) for j in range(self.size[1]) for i in range(self.size[0])]

    def _entry_cost(self, cell):
        under = self.footprint(cell)
        if len(under) > 1 and any(a in under and b in under for a, b in self.barred):
            return INF
        return max(self.costs.get(each, INF) for each in under)

    def fits(self, cell):
        return self.entry.get(cell, INF) < INF

    def is_barred(self, a, b):
        if self.barred and any(step in self.barred for step in zip(self.footprint(a), self.footprint(b), strict=True)):
            return True
        can_step = self.finder.can_step
        return bool(can_step and self.fits(a) and self.fits(b) and not can_step(self.grid, a, b))

    def steps(self, a):
        return dict(self._steps.get(a, {}))

    def _priced_steps(self, a):
        step_cost = self.finder.step_cost or (lambda *_: 0)
        prices = {b: price + step_cost(self.grid, a, b) for b, price in self._legal_steps(a).items()}
        return {b: price for b, price in prices.items() if price < INF}

    def _legal_steps(self, a):
        if not self.fits(a):
            return {}
        moved, rule = self.plane.moved, self.finder.cut_corners
        sides = self.plane.sides(a) if self.plane.is_hex else [moved(a, *d) for d in [(1, 0), (-1, 0), (0, 1), (0, -1)]]
        found = {b: self.entry[b] for b in sides if self.fits(b) and not self.is_barred(a, b)}
        for b in [moved(a, i, j) for i in (-1, 1) for j in (-1, 1) if self.finder.moves == 8]:
            clear = sum(
                (rule == "always" or self.fits(middle))
                and not self.is_barred(a, middle)
                and not self.is_barred(middle, b)
                for middle in [(b[0], a[1]), (a[0], b[1])]
            )
            if self.fits(b) and clear >= (2 if rule == "never" else 1):
                found[b] = self.entry[b] * self.finder.diagonal_cost
        return found

    def may_leave(self, cell):
        return self.fits(cell) and (cell == self.start or not self.must_stop.intersection(self.footprint(cell)))

    def links_from(self, a):
        return [(b, cost) for (source, b), cost in self.links.items() if source == a and self.fits(b)]

    def _moves(self, a):
        if not self.may_leave(a):
            return {}
        found = self.steps(a)
        for b, cost in self.links_from(a):
            found[b] = min(cost, found.get(b, INF))
        return found

    def may_stop(self, cell):
        return self.fits(cell) and (cell == self.start or not self.no_stop.intersection(self.footprint(cell)))

    def gaps(self, cell, goal):
        """How far the footprint is from the goal, across and down."""
        vector = self.plane.vector(cell, goal)
        return [max(-along, along - (side - 1), 0) for along, side in zip(vector, self.size, strict=True)]

    def steps_between(self, cell, goal):
        if self.plane.is_hex:
            return self.plane.hex_steps(cell, goal)
        return (max if self.finder.moves == 8 else sum)(self.gaps(cell, goal))

    def ends(self, goals, within=None, goal_costs=None, sight=True):
        """Each cell where a path may end, and the price of ending there. `around` has an oracle of its own."""
        ends = {}
        for goal in goals:
            near = [goal] if within is None else [c for c in self.cells if self.steps_between(c, goal) <= within]
            if within and sight and goal not in self.solid:
                seen = self.finder.around([goal], within, sight=True)
                near = [cell for cell in near if not seen.isdisjoint(self.footprint(cell))]
            for cell in filter(self.may_stop, near):
                ends[cell] = min((goal_costs or {}).get(goal, 0), ends.get(cell, INF))
        return ends

    def costs_from(self, start, max_cost=None):
        return dijkstra(self.moves.get, {start: 0} if self.fits(start) else {}, max_cost)

    def costs_to(self, ends, max_cost=None):
        backward = {cell: {} for cell in self.cells}
        for a, moves in self.moves.items():
            for b, cost in moves.items():
                backward[b][a] = cost
        return dijkstra(backward.get, ends if isinstance(ends, dict) else dict.fromkeys(ends, 0), max_cost)

    def walk(self, path, ending=0):
        """Checks that each step is legal, and that the running totals are right."""
        assert self.fits(path[0])
        totals = [0]
        for a, b in pairwise(path):
            totals.append(totals[-1] + self.moves[a][b])
        totals[-1] += ending
        assert path.cost == path.costs[-1]
        assert all(close(*each) for each in zip(path.costs, totals, strict=True))


class Turning:
    """The same rules over states: a cell, the angle that the unit faces, and whether a step led there."""

    def __init__(self, oracle, turn_cost=0, facing=None):
        self.oracle, self.turn_cost = oracle, turn_cost
        self.notch = 360 // oracle.finder.moves
        angles = range(30 if oracle.grid.layout.endswith("-q") else 0, 360, self.notch)
        if facing is not None:
            angles = [max(angles, key=lambda each: math.cos(math.radians(each) - math.atan2(facing[1], facing[0])))]
        self.starts = [(oracle.start, angle, False) for angle in angles if oracle.fits(oracle.start)]

    def moves(self, state):
        """The cost of getting to each state that follows."""
        (a, facing, _), found = state, {}
        if self.oracle.may_leave(a):
            for b, price in self.oracle.steps(a).items():
                angle = self.oracle.plane.angle(a, b)
                turn = abs(math.remainder(angle - facing, 360)) / self.notch
                found[b, angle, True] = price + self.turn_cost * turn
            found.update(((b, facing, False), cost) for b, cost in self.oracle.links_from(a))
        return found

    def costs(self, max_cost=None):
        best = {}
        for (cell, _, _), cost in dijkstra(self.moves, dict.fromkeys(self.starts, 0), max_cost).items():
            best.setdefault(cell, cost)
        return best

    def legs_after(self, state, ahead):
        """A link is a leg of its own."""
        return not (state[2] and ahead[2] and state[1] == ahead[1])

    def walk(self, path, ending=0):
        """Checks the steps and the running totals. Returns the fewest legs that explain them."""
        legs, totals = dict.fromkeys(self.starts, 0), [*path.costs[:-1], path.cost - ending]
        assert abs(totals[0]) <= 1e-9 * path.cost
        for b, (before, after) in zip(path[1:], pairwise(totals), strict=True):
            onward = {}
            for state, count in legs.items():
                for ahead, price in self.moves(state).items():
                    if ahead[0] == b and abs(before + price - after) <= 1e-12 * path.cost:
                        onward[ahead] = min(count + self.legs_after(state, ahead), onward.get(ahead, INF))
            assert onward, f"no legal step to {b} costs {after - before}"
            legs = onward
        return min(legs.values())

    def fewest_legs(self, ends, cost):
        """Over all paths of this cost from the start to one of the ends."""
        best = dijkstra(self.moves, dict.fromkeys(self.starts, 0))

        def tight(state):
            moves = self.moves(state).items()
            return {b: self.legs_after(state, b) for b, price in moves if close(best[state] + price, best[b])}

        legs = dijkstra(tight, dict.fromkeys(self.starts, 0))
        return min(count for state, count in legs.items() if close(best[state] + ends.get(state[0], INF), cost))


def dijkstra(moves, starts, max_cost=None):
    """From a function that gives `{node: cost}` for a node, and the cost of each start. The cheapest come first."""
    limit = INF if max_cost is None else max_cost * (1 + 1e-9)
    done, heap, ticket = {}, [(cost, -index, start) for index, (start, cost) in enumerate(starts.items())], 0
    heapq.heapify(heap)
    while heap:
        cost, _, node = heapq.heappop(heap)
        if node not in done and cost <= limit:
            done[node] = cost
            for ahead, step in moves(node).items():
                ticket += 1
                heapq.heappush(heap, (cost + step, ticket, ahead))
    return done


def turns_in(path):
    """A link is a direction of its own, and `waypoints` has both of its ends."""
    return max(len(path.waypoints) - 2, 0)


def check_path(finder, path, start, goals, *, within=None, closest=False, max_cost=None, goal_costs=None, **more):
    """Checks all that is promised about the result of a query."""
    fewest_turns, turn_cost, facing = (more.pop(name, None) for name in ("fewest_turns", "turn_cost", "facing"))
    sight = more.pop("sight", True)
    oracle = Oracle(finder, start, **more)
    turning = Turning(oracle, turn_cost or 0, facing)
    best = turning.costs(max_cost) if turn_cost else oracle.costs_from(start, max_cost)
    ends = oracle.ends(goals, within, goal_costs, sight)
    cheapest = min((best.get(end, INF) + price for end, price in ends.items()), default=INF)
    if not oracle.fits(start):
        status = "start_blocked"
    elif cheapest < INF and (max_cost is None or cheapest <= max_cost * (1 + 1e-9)):
        status = "found"
    elif not ends:
        status = "goal_blocked"
    else:
        status = "unreachable" if max_cost is None else "too_far"
    assert path.status == status
    assert path.found == (status == "found")
    if status != "found" and not (closest and best and goals):
        assert (len(path), path.cost) == (0, INF)
        return
    if status != "found":
        squares = {c: min(math.hypot(*oracle.gaps(c, goal)) for goal in goals) for c in best if oracle.may_stop(c)}
        least = min(squares.values())
        ends = {cell: 0 for cell, square in squares.items() if close(square, least)}
        cheapest = min(map(best.get, ends))
    assert path[0] == start
    assert close(path.cost, cheapest)
    if not turn_cost:
        oracle.walk(path, ends[path[-1]])
    legs = turning.walk(path, ends[path[-1]])
    if fewest_turns:
        assert legs == turning.fewest_legs(ends, path.cost)
