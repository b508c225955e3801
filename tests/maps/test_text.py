"""Plain text and Moving AI maps."""

import pytest
from maps.builders import drawn, tiles_of

from gridstar import WALL, MapError

CLEAN = "S.#.\n.3#G\n....\n"
MOVING_AI = "type octile\nheight 2\nwidth 5\nmap\n.GS@O\nTW3#.\n"

AS_PEOPLE_SAVE = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no last line break": str.rstrip,
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "blank outer lines": lambda text: f"\n \n{text}\n\n",
    "double spaced": lambda text: text.replace("\n", "\r\r\n"),
    "title": lambda text: f"The crypt\n{text}",
    "comments": lambda text: f"# Level 1\n# drawn in May\n\n{text}",
}


@pytest.mark.parametrize("change", AS_PEOPLE_SAVE.values(), ids=AS_PEOPLE_SAVE)
@pytest.mark.parametrize("options", [{}, {"default": 7}])
def test_text_as_people_save_it(load_saved, change, options):
    assert tiles_of(load_saved("LEVEL.TXT", change(CLEAN), **options)) == [[*"S.#."], [*".3#G"], [*"...."]]


@pytest.mark.parametrize("change", AS_PEOPLE_SAVE.values(), ids=AS_PEOPLE_SAVE)
@pytest.mark.parametrize("name", ["a.MAP", "a.txt"])
def test_moving_ai_as_people_save_it(load_saved, change, name):
    assert drawn(load_saved(name, change(MOVING_AI))) == "...## ####."


def test_text_is_never_dedented(load_saved):
    assert tiles_of(load_saved("a.txt", "\n  #\n  S\n")) == [[*"  #"], [*"  S"]]


def test_a_full_row_of_spaces_is_a_row(load_saved):
    assert drawn(load_saved("a.txt", "   \n# #\n   \n")) == "... #.# ..."


def test_an_empty_line_among_rows_with_spaces_needs_pad(load_saved):
    with pytest.raises(MapError, match="pad="):
        load_saved("a.txt", " S#\n\n###\n")
    assert drawn(load_saved("a.txt", " S#\n\n###\n", pad=" ")) == "..# ... ###"


def test_short_rows_that_end_in_a_wall_are_filled(load_saved):
    assert drawn(load_saved("a.map", "###\n#..#\n####")) == "#### #..# ####"


def test_the_legend_adds_and_overrides(load_saved):
    assert load_saved("a", "#H~", legend={"#": 2, "H": WALL}, default=5).to_costs() == [[2, WALL, 5]]


def test_unknown_tiles_are_all_listed_with_the_first_place(load_saved):
    with pytest.raises(MapError, match=r"a\.txt: line 3, column 2: .*'T', '~' a cost with legend="):
        load_saved("a.txt", "\n...\n.~T\n")


@pytest.mark.parametrize(
    ("text", "options"),
    [("Cave\n" + CLEAN, {}), ("4 3\n" + CLEAN, {}), ("  key\n#.#\n#..#\n####\n", {"default": 1})],
    ids=["as wide as the map", "made of tiles", "above ragged rows"],
)
def test_an_unclear_title_is_settled_by_header(load_saved, text, options):
    with pytest.raises(MapError, match="header=1"):
        load_saved("a.txt", text, **options)
    assert load_saved("a.txt", text, header=1, **options).height == 3


def test_a_first_row_of_unknown_tiles_is_not_a_title(load_saved):
    with pytest.raises(MapError, match="the tile 'T' has no cost"):
        load_saved("a.txt", "TTTTTT\n" + CLEAN)


def test_a_table_with_the_wrong_suffix_gets_a_hint(load_saved):
    with pytest.raises(MapError, match=r"ends in \.csv"):
        load_saved("a.txt", "1,1\n1,1\n")


def test_moving_ai_takes_a_legend(load_saved):
    assert load_saved("a.map", MOVING_AI, legend={"W": 3, "S": 2}).to_costs()[1][:3] == [WALL, 3, WALL]


def test_the_moving_ai_header_in_any_order_and_case(load_saved):
    assert drawn(load_saved("a.map", "Type Octile\nWIDTH\t2\nHeight 1\nMap\n.@")) == ".#"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MOVING_AI[:-3], "line 6 has 3 cells, but the header says width 5"),
        (MOVING_AI[:-6], "1 rows, but the header says height 2"),
        (MOVING_AI + ".....", "3 rows"),
        (MOVING_AI[:20], "does not end with the line 'map'"),
        (MOVING_AI.replace("width 5\n", ""), "'width' is missing"),
        (MOVING_AI.replace("width 5", "width five"), "'width' should be a number"),
    ],
)
def test_a_damaged_moving_ai_map(load_saved, text, message):
    with pytest.raises(MapError, match=rf"a\.map: .*{message}"):
        load_saved("a.map", text)


@pytest.mark.parametrize(
    "text", ["1 1 1\n1 5 1\n", " 1 12  1\n11  5  1\n", "1.5 1.5 2.5\n1.5 3.5 1.5\n", "S . .\n. # G\n", "S,.,.\n.,#,G\n"]
)
def test_a_table_is_not_read_as_a_drawing(load_saved, text):
    with pytest.raises(MapError, match=r"parted by .*ends in \.csv.*legend="):
        load_saved("a.txt", text, default=1)
    assert load_saved("a.txt", text, legend={" ": 1, ",": 1, "1": 1}).width == text.index("\n")


@pytest.mark.parametrize("text", ["# # #\n# S #\n", "#  .  #\n#  G  #\n", "S .\n. G\n"])
def test_a_drawing_with_spaces_is_not_a_table(load_saved, text):
    assert load_saved("a.txt", text).width == text.index("\n")


@pytest.mark.parametrize(("title", "options"), [("Cave", {"default": 1}), ("4 3", {"pad": "."}), ("3  4", {})])
def test_a_title_that_could_be_read_as_tiles_is_not(load_saved, title, options):
    with pytest.raises(MapError, match="header=1 to skip it, or header=0 to keep it"):
        load_saved("a.txt", f"{title}\n{CLEAN}", **options)


def test_the_legend_may_spell_digits_as_numbers(load_saved):
    assert drawn(load_saved("a.txt", "010\n002", legend={1: WALL}, default=1)) == ".#. ..."
