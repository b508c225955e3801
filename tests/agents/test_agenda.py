"""The core's agenda and path cursor, against plain lists."""

from hypothesis import given
from hypothesis import strategies as st

from gridstar import Grid, Pathfinder
from gridstar._core import kernels


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 5), st.none() | st.integers(1, 20)), max_size=80))
def test_alarms_ring_by_time_kind_and_serial(changes):
    agenda, expected = kernels.Agenda(10), {}
    owners = [kernels.Alarms(agenda, serial, serial) for serial in range(10)]
    for serial, kind, time in changes:
        if time is None:
            owners[serial].clear(kind)
            expected.pop((kind, serial), None)
        else:
            owners[serial].set(kind, time)
            expected[kind, serial] = time
    rung = []
    while (serial := agenda.pop(150, 2)) is not None:
        rung.append((agenda.now, agenda.kind, serial))
    due = sorted((time, kind, serial) for (kind, serial), time in expected.items())
    assert rung == [alarm for alarm in due if alarm[:2] <= (15, 2)]
    assert agenda.now == 15
    left = [(time, kind, serial) for serial in range(10) for kind, time in owners[serial].pending().items()]
    assert sorted(left) == due[len(rung) :]


corners = st.tuples(st.integers(0, 19), st.integers(0, 19))


@given(corners, corners, st.integers(0, 30), corners, st.integers(0, 4), st.booleans())
def test_a_cursor_knows_whether_the_rest_of_its_path_meets_a_rectangle(start, goal, index, low, side, has_link):
    grid = Grid(20, 20)
    if has_link:
        grid.add_link((3, 3), (16, 16), 1)
    path = Pathfinder(grid).find_path(start, goal)
    cursor, high = kernels.PathCursor(path, index), (low[0] + side, low[1] + side)
    rest = list(path)[min(index, len(path) - 1) :]
    assert cursor.cells_after(cursor.index, 3) == rest[1:4]
    meets = any(low[0] <= x <= high[0] and low[1] <= y <= high[1] for x, y in rest)
    assert cursor.passes_through([(low, high)]) == meets
