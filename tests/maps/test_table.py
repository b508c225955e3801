import pytest
from maps.builders import drawn, tiles_of

from gridstar import WALL, MapError

CLEAN = "1,2,1\n3,0,1\n1,1,4\n"
VALUES = [[1, 2, 1], [3, 0, 1], [1, 1, 4]]

AS_PEOPLE_SAVE = {
    "crlf and bom": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "  "),
    "padded": CLEAN.replace(",", " , "),
    "quoted": '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing tabs": CLEAN.replace("\n", "\t\n"),
    "simple export of LDtk": CLEAN.strip().replace("\n", ",\n"),
    "blank lines": "\n" + CLEAN.replace("\n", "\n\n"),
    "blank rows and columns": ",,,,\n,1,2,1,\n,3,0,1,\n,,,,\n,1,1,4,\n,,,,\n",
    "decimals": CLEAN.replace(",", ".0,"),
    "title": "Level 1\n" + CLEAN,
    "title in cells": "Level,1,\n" + CLEAN,
    "title with another separator": "Caves, level 1\n" + CLEAN.replace(",", ";"),
    "title with many commas": "Caves, level 1, draft, May\n" + CLEAN,
    "header": "A,B,C\n" + CLEAN,
    "title and header": "# costs\n\nx0,x1,x2\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
}


@pytest.mark.parametrize("text", AS_PEOPLE_SAVE.values(), ids=AS_PEOPLE_SAVE)
def test_as_people_save_it(load_saved, text):
    assert load_saved("A.CSV", text, wall=0).to_costs() == [[1, 2, 1], [3, WALL, 1], [1, 1, 4]]
    assert tiles_of(load_saved("a.tsv", text, legend={0: WALL, 1: 1, 2: 1, 3: 1, 4: 1})) == VALUES


def test_costs_need_no_options(load_saved):
    grid = load_saved("a.csv", "1;2,5\ninf;1e1\n")
    assert (grid.to_costs(), grid.legend) == ([[1, 2.5], [WALL, 10]], None)


def test_one_row_and_one_column(load_saved):
    assert load_saved("a.csv", "1,2,3,4,5,6").to_costs() == [[1, 2, 3, 4, 5, 6]]
    assert load_saved("a.csv", "cost\n5\n2\n").to_costs() == [[5], [2]]


def test_the_meaning_of_zero_is_never_guessed(load_saved):
    with pytest.raises(MapError, match=r"a\.csv: line 2, cell 2: 0 .*wall=0.*legend="):
        load_saved("a.csv", CLEAN)
    with pytest.raises(MapError, match=r"line 2, cell 1: the tile 3 has no cost; give 3, 0, 4 a cost"):
        load_saved("a.csv", CLEAN, legend={1: 1, 2: 1})


def test_a_tiled_export_has_minus_one_for_empty_and_a_real_tile_zero(load_saved):
    with pytest.raises(MapError, match=r"legend=\{-1: 1\}, default=WALL"):
        load_saved("a.csv", "-1,0,7")
    assert drawn(load_saved("a.csv", "-1,0,7,\N{MINUS SIGN}1", legend={-1: 1}, default=WALL)) == ".##."


def test_flag_bits_are_cleared(load_saved):
    text = "-2147483643,1610612741,2147483653,-536870907,-1,-2"
    assert tiles_of(load_saved("a.csv", text, legend={5: 2, -1: 1, -2: 1})) == [[5, 5, 5, 5, -1, -2]]


@pytest.mark.parametrize("top", ["", "Meadow\n", "A,B\n"])
def test_names(load_saved, top):
    grid = load_saved("a.csv", top + "tall grass,rock\n-1,rock\n", legend={"tall grass": 2, "rock": WALL, "-1": 1})
    assert tiles_of(grid) == [["tall grass", "rock"], [-1, "rock"]]


def test_a_first_row_of_one_name_is_not_a_header(load_saved):
    assert drawn(load_saved("a.csv", "tree,tree\n-1,-1\n", legend={-1: 1}, default=WALL)) == "## .."


def test_blank_cells_are_tiles_when_the_legend_names_them(load_saved):
    assert drawn(load_saved("a.csv", ",x,\n,,\n,x,\n", legend={"": 1, "x": WALL})) == ".#. ... .#."


def test_a_first_row_of_blanks_and_a_name_is_not_a_title(load_saved):
    grid = load_saved("a.csv", ",door,\nx,x,x\n", legend={"": 1, "x": WALL}, default=2)
    assert grid.to_costs()[0] == [1, 2, 1]


def test_a_first_column_that_counts_up_under_a_title_is_part_of_the_map(load_saved):
    assert load_saved("a.csv", "Hill\n1,1\n2,1\n3,1\n").to_costs() == [[1, 1], [2, 1], [3, 1]]


def test_the_wall_may_be_a_name(load_saved):
    assert load_saved("a.csv", "#,2\n1,#", wall="#").to_costs() == [[WALL, 2], [1, WALL]]


@pytest.mark.parametrize("text", ["0,1,2,3,4\n1,1,1,1,1\n", "oak,elm\nfir,fir\n", "Level,7\n1,1\n", "A,B\n1,1\n"])
def test_an_unclear_header_is_settled_by_header(load_saved, text):
    with pytest.raises(MapError, match="header=1 to skip it, or header=0 to keep it"):
        load_saved("a.csv", text, default=1)
    assert [load_saved("a.csv", text, default=1, header=lines).height for lines in (0, 1)] == [2, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,1,1\n1,1\n", "line 2 has 2 cells, but line 1 has 3"),
        ("1,1,1\n1,,1\n", "line 2, cell 2: the cell is blank"),
        ("1;1\n1;1,000\n", "'1,000' is not a plain number"),
        ("1,1\n1,(1)\n", r"'\(1\)' is not a plain number"),
        ("1,1\n1,NaN\n", "'NaN' is not a plain number"),
        ("1,1\n1,#DIV/0!\n", "is not a plain number"),
        ("1,1\n1,Rock\n", "'Rock' differs from the legend's 'rock' only in case"),
        ("y,a,b\n0,1,1\n1,1,1\n2,1,1\n", "the first column may number the rows"),
        (",0,1\n0,1,1\n1,1,1\n2,1,1\n", "the first column may number the rows"),
        (",,\n,,\n", "holds no values"),
    ],
)
def test_a_default_hides_no_slip(load_saved, text, message):
    with pytest.raises(MapError, match=rf"a\.csv: .*{message}"):
        load_saved("a.csv", text, legend={"rock": WALL}, default=1)


@pytest.mark.parametrize("text", ["0,1,2\n1,1,1\n", "1,2,3,4\n1,1,4,1\n", "0,1,2,3,4\n4,3,2,1,0\n"])
@pytest.mark.parametrize("options", [{"wall": 0}, {"legend": {1: 1}, "default": WALL}])
def test_column_numbers_are_not_read_as_a_row(load_saved, text, options):
    with pytest.raises(MapError, match="header=1 to skip it, or header=0 to keep it"):
        load_saved("a.csv", text, **options)


@pytest.mark.parametrize("text", ["0,1\n2,0\n", "1,2,3\n1,1,1\n"])
def test_too_short_a_count_is_a_row(load_saved, text):
    assert load_saved("a.csv", text, legend={2: WALL}, default=1).height == 2


def test_a_blank_among_costs_may_be_the_wall(load_saved):
    with pytest.raises(MapError, match="pass wall='' if"):
        load_saved("a.csv", "1,2,1\n1,,1")
    assert drawn(load_saved("a.csv", "1,2,1\n1,,1", wall="")) == "... .#."


def test_wall_is_advised_only_where_it_is_enough(load_saved):
    with pytest.raises(MapError, match="legend=") as error:
        load_saved("a.csv", "-1,0,7")
    assert "wall=" not in str(error.value)
