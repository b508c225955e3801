import subprocess
import sys
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridstar import WALL, CellError, Grid, OptionError, Pathfinder
from gridstar.render import to_text

CORRIDOR = """
    ....
    ###.
    ..5.
"""


def picture(text):
    return dedent(text).strip("\n")


def test_a_path_and_its_ends():
    grid = Grid.from_text(CORRIDOR)
    assert to_text(grid, Pathfinder(grid).find_path((0, 0), (1, 2))) == picture("""
        S***
        ###*
        .G**
    """)


def test_y_up_and_a_negative_origin_keep_the_picture_the_way_it_was_typed():
    grid = Grid.from_text(CORRIDOR, origin=(-3, -7), y_up=True)
    assert to_text(grid, Pathfinder(grid).find_path((-3, -5), (0, -7))) == picture("""
        S***
        ###*
        ..5G
    """)


@given(st.lists(st.text("#.SG129", min_size=4, max_size=4), min_size=1, max_size=4), st.booleans())
def test_a_text_map_comes_back_as_it_was_typed(rows, y_up):
    assert to_text(Grid.from_text(rows, y_up=y_up)) == "\n".join(rows)


def test_other_tiles_are_drawn_by_their_cost():
    assert to_text(Grid.from_costs([[0.5, 1, 2.5, 40, WALL]])) == "..39#"
    assert to_text(Grid.from_tiles([["mud", 7, WALL]], {"mud": 4, 7: 1})) == "4.#"


def test_a_character_is_kept_unless_it_would_mislead_or_upset_a_terminal():
    legend = {"~": 3, "#": 1, "\x1b": 2, "森": 4, "\u0301": 5, ".": WALL}
    assert to_text(Grid.from_tiles([list(legend)], legend)) == "~.245#"


def test_the_maps_own_ends_give_way_to_the_paths():
    assert to_text(Grid.from_text("S...G"), [(1, 0), (2, 0), (3, 0)]) == ".S*G."


def test_without_a_path_only_the_given_ends_are_marked():
    grid = Grid.from_text("..#.")
    missed = Pathfinder(grid).find_path((0, 0), (3, 0))
    assert to_text(grid, missed) == "..#."
    assert to_text(grid, missed, start=(0, 0), goal=(3, 0)) == "S.#G"


def test_the_end_of_a_near_miss_is_no_goal():
    grid = Grid.from_text("..#.")
    assert to_text(grid, Pathfinder(grid).find_path((0, 0), (3, 0), closest=True)) == "S*#."


def test_a_trace_shows_both_lists_and_brings_its_own_path():
    grid = Grid.from_text(".....")
    steps = list(Pathfinder(grid).trace((1, 0), (4, 0)))
    assert to_text(grid, trace=steps[:2]) == "oSxo."
    assert to_text(grid, trace=iter(steps)) == "oS**G"


@pytest.mark.parametrize(("y_up", "goal"), [(False, (1, 0)), (True, (1, 1))])
def test_a_fields_arrows_point_the_way_on_the_page(y_up, goal):
    grid = Grid.from_text(["...#.", "...#."], y_up=y_up)
    assert to_text(grid, field=Pathfinder(grid).flow_field([goal])) == "→◎←#.\n↗↑↖#."


def test_an_area_or_any_cells():
    grid = Grid.from_text("..2..")
    assert to_text(grid, area=Pathfinder(grid).reach((0, 0), 3), start=(0, 0)) == "S++.."
    assert to_text(grid, area=[(4, 0)]) == "..2.+"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"path": [(0, 0), (9, 0)]}, CellError, r"\(9, 0\) is off the grid"),
        ({"path": (0, 0)}, CellError, "collection of cells"),
        ({"start": (-1, 0)}, CellError, "off the grid"),
        ({"goal": (0.5, 0)}, CellError, "fraction"),
        ({"area": [(0, 1)]}, CellError, "off the grid"),
        ({"field": {}}, OptionError, "flow_field"),
        ({"trace": [(0, 0)]}, OptionError, "finder.trace"),
        ({"trace": 3}, OptionError, "finder.trace"),
        ({"searched": []}, OptionError, "choose from start, goal, trace, field, area"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        to_text(Grid(3, 1), **arguments)


def test_a_trace_of_a_bigger_grid_is_refused():
    with pytest.raises(CellError, match="off the grid"):
        to_text(Grid(3, 1), trace=Pathfinder(Grid(9, 1)).trace((0, 0), (8, 0)))


def test_a_pathfinder_is_not_a_grid():
    with pytest.raises(OptionError, match=r"finder\.grid"):
        to_text(Pathfinder(Grid(3, 1)))


def test_text_does_not_load_pillow():
    code = "import sys, gridstar.render as r; r.to_text(sys.modules['gridstar'].Grid(2, 2)); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "gridstar.render" in loaded
    assert not {"PIL", "pygame", "numpy", "rich"} & set(loaded)
