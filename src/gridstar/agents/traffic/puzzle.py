"""The search for a series of steps, by one agent and those whom it may push, that brings it to one of some cells.

It is a sliding-block puzzle in a window of the map. The agent and the big units are *blocks*. They cut the floor into
*pockets*, and small agents of one kind can take any places in their pocket. So a state is where the blocks are, and how
many small ones lie in each pocket. After Papadimitriou and others, "Motion Planning on a Graph", 1994.

Invariant: it reads only the map and what it was given, so it may be run a little at a time while the crowd moves on.
"""

from collections import deque
from collections.abc import Collection, Iterator, Set
from heapq import heappop, heappush
from itertools import combinations, count, permutations
from typing import Final, NamedTuple

from gridstar.agents.ground.strides import SMALL, covered
from gridstar.agents.state.body import Body
from gridstar.agents.traffic.precedence import pushed_moves
from gridstar.agents.traffic.pushing import Move, Pusher, Sketch
from gridstar.model.numbers import Cell

BYSTANDER: Final = 20
"""What it counts for moving a big unit that is not in the way."""


class SearchEntry(NamedTuple):
    sketch: Sketch
    parent: "SearchEntry | None"
    moves: list[Move]  # from the parent


class Puzzle:
    def __init__(self, body: Body, pieces: list[Body], window: Set[Cell], lane: list[Cell], targets: Set[Cell]) -> None:
        """The body is one of the pieces. Along its `lane` it may take steps that cannot be taken back."""
        self.body, self.window, self.targets = body, window, targets
        self.plan: list[Move] = []
        self.states = 0
        self._lane_steps = dict(zip([body.spot, *lane], lane, strict=False))
        holders = {part: piece for piece in pieces for part in covered(piece.spot, piece.footprint)}
        self._first = Sketch(holders, {piece: piece.spot for piece in pieces})
        self._pusher = Pusher(lambda _: True, window.__contains__, lambda *_: 1, self._hinders, {body}, 4 * len(window))
        self._distances: dict[Cell, int] = {}  # of the body from a target
        self._onward: dict[Cell, Cell] = {}
        self._lanes: dict[Cell, dict[Cell, int]] = {}
        self._pockets: dict[tuple[Cell, ...], list[set[Cell]]] = {}

    def solve(self, most_states: int) -> Iterator[int]:
        """Best first. It yields the work of each state, and leaves the answer in `plan`."""
        yield from self._measure()
        pieces, pusher = self._first.spots, self._pusher
        self._blocks = [piece for piece in pieces if pusher.moves_alone(piece)]
        self._small = [piece for piece in pieces if not pusher.moves_alone(piece)]
        are_alike = len({(piece.ground, piece.on_enter is None) for piece in self._small}) <= 1
        self._order = count()
        seen: set[object] = set()
        self._frontier: list[tuple[float, int, int, SearchEntry, list[Move]]] = []
        if pieces[self.body] in self._distances:
            self._offer(SearchEntry(self._first, None, []), self._first, 0, [])
        while self._frontier and self.states < most_states:
            _, _, steps, parent, moves = heappop(self._frontier)
            sketch = parent.sketch.copy()
            for piece, _, end in moves:
                sketch.put(piece, end)
            node, places = SearchEntry(sketch, parent, moves), tuple(sketch.spots[block] for block in self._blocks)
            yield 200 + 5 * len(pieces) + (0 if places in self._pockets or not self._small else 25 * len(self.window))
            if self._finish(node):
                return
            yield self._work_of_pushing()
            pockets = self._pockets_between(places)
            filling = tuple(len(pocket & sketch.holders.keys()) for pocket in pockets)
            state = places, filling if are_alike else tuple(sketch.spots.values())
            if moves and are_alike and len(pockets) > 1 and (state, moves[-1]) not in seen:
                seen.add((state, moves[-1]))
                yield from self._share_out(node, steps, pockets)
            if state not in seen:
                seen.add(state)
                self.states += 1
                yield from self._expand(node, steps, self._blocks if are_alike else pieces)

    def _expand(self, node: SearchEntry, steps: int, movers: Collection[Body]) -> Iterator[int]:
        sketch, in_way = node.sketch, self._in_way(node.sketch)
        for piece in movers:
            is_bystander = piece.footprint != SMALL and piece is not self.body and piece not in in_way
            for end in self._moves(piece, sketch.spots[piece]):
                if self._pusher.step(sketch, piece, end):
                    self._offer(node, sketch, steps + BYSTANDER * is_bystander, [])
                yield self._work_of_pushing() + (300 if piece.footprint == SMALL else 600)

    def _share_out(self, node: SearchEntry, steps: int, pockets: list[set[Cell]]) -> Iterator[int]:
        """Offers the last step again, with one more small agent sent from one of its pockets to another first."""
        assert node.parent is not None
        sketch, (block, start, end) = node.sketch.copy(), node.moves[-1]
        sketch.put(block, start)
        for source, sink in permutations(pockets, 2):
            if self._pusher.shift(sketch, source & node.sketch.holders.keys(), sink.__contains__):
                sketch.move(block, end)
                self._offer(node.parent, sketch, steps - 1, node.moves[:-1])
            yield self._work_of_pushing() + 300

    def _work_of_pushing(self) -> int:
        """Since it was last asked. Each push may look at the window several times over."""
        left, self._pusher.looks = self._pusher.looks, 4 * len(self.window)
        return 250 * (self._pusher.looks - left)

    def _offer(self, parent: SearchEntry, sketch: Sketch, steps: int, before: list[Move]) -> None:
        """The sketch has just made some moves, after those `before` from the parent. They are taken back."""
        estimate = self._estimate(sketch)
        moves = sketch.undo()
        steps += len(moves)
        heappush(self._frontier, (steps + 4 * estimate, next(self._order), steps, parent, before + moves))

    def _estimate(self, sketch: Sketch) -> float:
        """Big units count for more the nearer they are to the body, so that those in front make way first."""
        here = self._distances.get(sketch.spots[self.body], len(self.window))
        farthest = self._farthest
        return here + sum(
            2 if each.footprint == SMALL else 2 + 2 * (farthest - at) for each, at in self._in_way(sketch).items()
        )

    def _finish(self, node: SearchEntry) -> bool:
        if node.sketch.spots[self.body] in self.targets:
            self.plan = _moves_to(node)
        return bool(self.plan)

    def _moves(self, piece: Body, cell: Cell) -> Collection[Cell]:
        moves = pushed_moves(piece, cell)
        ahead = self._lane_steps.get(cell) if piece is self.body else None
        return moves if ahead is None or ahead in moves else [*moves, ahead]

    def _measure(self) -> Iterator[int]:
        """How far each cell of the window is from a target, for the body alone."""
        ways_in: dict[Cell, list[Cell]] = {}
        for cell in sorted(self.window):
            if all(part in self.window for part in covered(cell, self.body.footprint)):
                ways_in.setdefault(cell, [])
                for end in self._moves(self.body, cell):
                    ways_in.setdefault(end, []).append(cell)
            yield 60
        queue = deque(
            cell
            for cell in sorted(self.targets)
            if all(part in self.window for part in covered(cell, self.body.footprint))
        )
        self._distances = dict.fromkeys(queue, 0)
        while queue:
            cell = queue.popleft()
            for before in ways_in.get(cell, ()):
                if before not in self._distances:
                    self._distances[before], self._onward[before] = self._distances[cell] + 1, cell
                    queue.append(before)
        self._farthest = max(self._distances.values(), default=0)

    def _in_way(self, sketch: Sketch) -> dict[Body, int]:
        """The pieces on the body's shortest way, each with how far from a target it is met."""
        spot = cell = sketch.spots[self.body]
        if spot not in self._lanes:
            self._lanes[spot] = lane = {}
            while (cell := self._onward.get(cell)) is not None:  # type: ignore[assignment]
                lane.update(dict.fromkeys(covered(cell, self.body.footprint), self._distances[cell]))
        found = {sketch.holders.get(part, self.body): at for part, at in self._lanes[spot].items()}
        found.pop(self.body, None)
        return found

    def _hinders(self, start: Cell, end: Cell) -> bool:
        return self._distances.get(end, len(self.window)) < self._distances.get(start, 0)

    def _pockets_between(self, places: tuple[Cell, ...]) -> list[set[Cell]]:
        if self._small and places not in self._pockets:
            blocks = (covered(place, block.footprint) for block, place in zip(self._blocks, places, strict=True))
            left, pockets = set(self.window).difference(*blocks), []
            while left:
                pocket = [min(left)]
                left.remove(pocket[0])
                for cell in pocket:
                    pocket += (joined := [end for end in pushed_moves(self._small[0], cell) if end in left])
                    left.difference_update(joined)
                pockets.append(set(pocket))
            self._pockets[places] = pockets
        return self._pockets.get(places, [])


class Exchange(Puzzle):
    """Two small agents change places: they go to a fork and turn round each other, and then all steps are undone.

        . b a .   ->   . a b .
            .              .

    After Luna and Bekris, "Push and Swap", 2011.
    """

    def __init__(self, body: Body, partner: Body, pieces: list[Body], window: Set[Cell]) -> None:
        super().__init__(body, pieces, window, [], window)
        self.partner = partner
        self._pusher.singled_out = {body, partner}

    def _estimate(self, sketch: Sketch) -> float:
        return self.body.ground.frame.steps_between(sketch.spots[self.body], sketch.spots[self.partner], False)

    def _finish(self, node: SearchEntry) -> bool:
        sketch, roles = node.sketch, {self.body: self.partner, self.partner: self.body}
        for a, b in roles.items():
            fork, stem = sketch.spots[a], sketch.spots[b]
            arms = [arm for arm in pushed_moves(a, fork) if arm in self.window]
            for left, right in combinations([arm for arm in arms if arm != stem], 2) if stem in arms else ():
                is_clear = all(self._clear(sketch, arm, (left, right)) for arm in (left, right))
                there = _moves_to(node) + sketch.undo()
                if is_clear:
                    turn = (
                        (a, fork, left),
                        (b, stem, fork),
                        (b, fork, right),
                        (a, left, fork),
                        (a, fork, stem),
                        (b, right, fork),
                    )
                    self.plan = [
                        *there,
                        *turn,
                        *((roles.get(each, each), end, start) for each, start, end in reversed(there)),
                    ]
                    return True
        return False

    def _clear(self, sketch: Sketch, arm: Cell, arms: tuple[Cell, Cell]) -> bool:
        holder = sketch.holders.get(arm)
        return holder is None or (
            not self._pusher.moves_alone(holder) and self._pusher.shift(sketch, [arm], lambda cell: cell not in arms)
        )


def _moves_to(node: SearchEntry | None) -> list[Move]:
    moves: list[Move] = []
    while node is not None:
        moves[:0], node = node.moves, node.parent
    return moves
