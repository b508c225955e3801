"""The rules of movement written out plainly, and Dijkstra's algorithm over them. It shares no code with gridstar."""

import heapq
import math
from itertools import pairwise

INF = math.inf


def close(one, other):
    return one == other or math.isclose(one, other, rel_tol=1e-9)


class Oracle:
    """Reads only tiles, blocked steps and links from the grid, and only when it is made."""

    def __init__(self, finder, start=None, blocked=(), extra_cost=None, no_stop=(), must_stop=()):
        self.finder, self.grid, self.start = finder, finder.grid, start
        (left, top), grid = self.grid.origin, self.grid
        self.cells = [(x, y) for y in range(top, top + grid.height) for x in range(left, left + grid.width)]
        self.costs = {cell: (finder.legend or {}).get(grid[cell], grid.cost(cell)) for cell in self.cells}
        for cell, amount in (extra_cost or {}).items():
            self.costs[cell] += amount
        for cell in set(blocked) - set(self.footprint(start) if start else ()):
            self.costs[cell] = INF
        self.barred, self.links = set(grid.blocked_steps), dict(grid.links)
        self.no_stop, self.must_stop = set(no_stop), set(must_stop)
        self.entry = {cell: self._entry_cost(cell) for cell in self.cells}
        self.moves = {cell: self._moves(cell) for cell in self.cells}

    def footprint(self, cell):
        return [(cell[0] + i, cell[1] + j) for j in range(self.finder.size) for i in range(self.finder.size)]

    def _entry_cost(self, cell):
        under = self.footprint(cell)
        if any(a in under and b in under for a, b in self.barred):
            return INF
        return max(self.costs.get(each, INF) for each in under)

    def fits(self, cell):
        return self.entry.get(cell, INF) < INF

    def is_barred(self, a, b):
        if any(step in self.barred for step in zip(self.footprint(a), self.footprint(b), strict=True)):
            return True
        can_step = self.finder.can_step
        return bool(can_step and self.fits(a) and self.fits(b) and not can_step(self.grid, a, b))

    def steps(self, a):
        if not self.fits(a):
            return {}
        (x, y), rule, found = a, self.finder.cut_corners, {}
        for b in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if self.fits(b) and not self.is_barred(a, b):
                found[b] = self.entry[b]
        for b in [(x + i, y + j) for i in (-1, 1) for j in (-1, 1) if self.finder.moves == 8]:
            clear = sum(
                (rule == "always" or self.fits(middle))
                and not self.is_barred(a, middle)
                and not self.is_barred(middle, b)
                for middle in [(b[0], y), (x, b[1])]
            )
            if self.fits(b) and clear >= (2 if rule == "never" else 1):
                found[b] = self.entry[b] * self.finder.diagonal_cost
        return found

    def _moves(self, a):
        if a != self.start and self.must_stop.intersection(self.footprint(a)):
            return {}
        found = self.steps(a)
        for (source, b), cost in self.links.items():
            if source == a and self.fits(a) and self.fits(b):
                found[b] = min(cost, found.get(b, INF))
        return found

    def may_stop(self, cell):
        return self.fits(cell) and (cell == self.start or not self.no_stop.intersection(self.footprint(cell)))

    def gaps(self, cell, goal):
        """How far the footprint is from the goal, across and down."""
        return [max(cell[i] - goal[i], goal[i] - (cell[i] + self.finder.size - 1), 0) for i in (0, 1)]

    def ends(self, goals, within=None):
        count = max if self.finder.moves == 8 else sum
        return {
            cell
            for cell in self.cells
            for goal in goals
            if self.may_stop(cell) and (cell == goal if within is None else count(self.gaps(cell, goal)) <= within)
        }

    def costs_from(self, start, max_cost=None):
        return dijkstra(self.moves, [start] if self.fits(start) else [], max_cost)

    def costs_to(self, ends, max_cost=None):
        backward = {cell: {} for cell in self.cells}
        for a, moves in self.moves.items():
            for b, cost in moves.items():
                backward[b][a] = cost
        return dijkstra(backward, ends, max_cost)

    def walk(self, path):
        """Checks that each step is legal, and that the running totals are right."""
        assert self.fits(path[0])
        assert path.costs[0] == 0
        assert path.cost == path.costs[-1]
        total = 0
        for (a, b), stated in zip(pairwise(path), path.costs[1:], strict=True):
            total += self.moves[a][b]
            assert close(stated, total)

    def fewest_turns(self, ends, cost):
        """Over all paths of this cost from the start to one of the ends."""
        best = self.costs_from(self.start)
        states = {(self.start, None): {}}
        pending = [(self.start, None)]
        while pending:
            state = a, heading = pending.pop()
            ways = [(b, (b[0] - a[0], b[1] - a[1]), price) for b, price in self.steps(a).items()]
            ways += [(b, (a, b), price) for (source, b), price in self.links.items() if source == a]
            for b, way, price in ways:
                if b in self.moves[a] and close(best[a] + price, best[b]):
                    states[state][b, way] = heading not in (None, way)
                    if (b, way) not in states:
                        states[b, way] = {}
                        pending.append((b, way))
        turns = dijkstra(states, [(self.start, None)])
        return min(count for (cell, _), count in turns.items() if cell in ends and close(best[cell], cost))


def dijkstra(moves, starts, max_cost=None):
    limit = INF if max_cost is None else max_cost * (1 + 1e-9)
    done, heap, ticket = {}, [(0, -index, start) for index, start in enumerate(starts)], 0
    heapq.heapify(heap)
    while heap:
        cost, _, node = heapq.heappop(heap)
        if node not in done and cost <= limit:
            done[node] = cost
            for ahead, step in moves[node].items():
                ticket += 1
                heapq.heappush(heap, (cost + step, ticket, ahead))
    return done


def turns_in(path):
    """A link is a direction of its own, and `waypoints` has both of its ends."""
    return max(len(path.waypoints) - 2, 0)


def check_path(finder, path, start, goals, *, within=None, closest=False, max_cost=None, fewest_turns=False, **marks):
    """Checks all that is promised about the result of a query."""
    oracle = Oracle(finder, start, **marks)
    ends, best = oracle.ends(goals, within), oracle.costs_from(start, max_cost)
    if not oracle.fits(start):
        status = "start_blocked"
    elif ends & best.keys():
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
        ends = {cell for cell, square in squares.items() if close(square, min(squares.values()))}
    assert path[0] == start
    assert path[-1] in ends
    assert close(path.cost, min(best.get(end, INF) for end in ends))
    oracle.walk(path)
    if fewest_turns:
        assert turns_in(path) == oracle.fewest_turns(ends, path.cost)
