import random

import pytest

from gridstar import WALL, Grid
from gridstar.render import colors, to_text
from gridstar.render.raster import Raster
from gridstar.render.terrain_shades import Terrain

pytest.importorskip("pygame")
from gridstar.viewer import panels, window
from gridstar.viewer.controls import Button, controls

FIELD = ["S...G", ".....", "....."]


@pytest.fixture
def user(open_viewer):
    return open_viewer(Grid.from_text(FIELD))


def rows(user):
    return to_text(user.board.grid).split()


def test_it_opens_with_the_search_done(user):
    assert [user.sees((x, 0)) for x in (0, 2, 4)] == [colors.START, colors.PATH, colors.GOAL]
    assert user.session.status() == "Cost 4.00, over 5 cells. A* ended at step 5."


def test_dragging_draws_a_wall_without_gaps_and_the_path_goes_round(user):
    user.drag((1, 0), (3, 1))
    assert rows(user) == [".##..", "..##.", "....."]
    assert user.sees((2, 1)) == colors.WALL
    assert (2, 2) in user.session.path


def test_a_stroke_that_starts_on_its_own_kind_erases(user):
    user.drag((0, 2), (4, 2))
    user.drag((1, 2), (2, 2))
    assert rows(user)[2] == "#..##"


def test_terrain_and_the_ends_that_it_spares(user):
    user.press("7")
    user.drag((2, 0), (9, 0), (-3, 0))
    assert rows(user)[0] == ".777."
    user.press("1")
    user.drag((2, 0))
    assert rows(user)[0] == ".7.7."


def test_undo_takes_back_a_stroke_or_a_clearing_at_a_time(user):
    user.drag((0, 2), (4, 2))
    user.drag((1, 1), (2, 1))
    user.press("x")
    assert rows(user) == ["....."] * 3
    user.press("z", "z")
    assert rows(user) == [".....", ".....", "#####"]
    assert (user.sees((3, 2)), user.sees((1, 1)) == colors.WALL) == (colors.WALL, False)
    user.press("z", "z")
    assert rows(user) == ["....."] * 3


@pytest.mark.parametrize("placement", [{}, {"origin": (-9, -4), "y_up": True}])
def test_the_path_follows_the_goal_while_it_is_dragged(open_viewer, placement):
    grid = Grid.from_text(["S...G", ".....", "2...#"], **placement)
    (start,), (goal,), (mud,), (wall,) = map(grid.find, "SG2#")
    user = open_viewer(grid)
    assert user.pixel(start)[1] < user.pixel(mud)[1]
    user.drag(goal, mud, release=False)
    assert (user.session.path.cost, user.sees(mud)) == (3, colors.GOAL)
    for forbidden in wall, start, (40, 40):
        user.hover(forbidden)
        assert user.board.ends == {"start": start, "goal": mud}


def test_a_marker_bigger_than_its_cell_can_be_grabbed_by_its_edge(open_viewer):
    user = open_viewer(Grid.from_text(["SG" + "." * 398]))
    user.drag((4, 0), (30, 0))
    assert user.board.ends["goal"] == (30, 0)


def test_a_long_trace_is_spread_over_frames_while_the_path_shows_at_once(user, monkeypatch):
    monkeypatch.setattr(window, "_BUSY_SECONDS", 0)
    user.drag((4, 0), (0, 2), release=False)
    assert (user.playback.search.steps, user.sees((0, 1))) == (1, colors.PATH)
    user.wait()
    assert user.playback.search.steps == 2


def test_stepping(user):
    user.press("n", "n", "n", "b")
    assert user.session.status() == "Step 2: took (1, 0), with F 4.00 = G 1.00 + H 3.00."
    assert user.sees((3, 0)) == colors.GROUND
    user.press("return")
    assert user.sees((3, 0)) == colors.PATH
    user.press("escape")
    assert (user.sees((0, 1)), user.sees((3, 0))) == (colors.GROUND, colors.PATH)


def test_playing_keeps_its_speed_and_pauses(user):
    user.press(",", "space")
    assert (user.playback.speed, user.playback.search.steps) == (2, 1)
    for _ in range(4):
        user.wait(0.25)
    assert user.playback.search.steps == 3
    user.press("space")
    user.wait(9)
    assert user.playback.search.steps == 3
    user.press("space")
    user.wait(9)
    assert (user.playback.search.steps, user.playback.playing) == (5, False)


def test_an_edit_in_the_middle_of_a_search_starts_it_again(user):
    user.press("n", "n")
    user.drag((2, 0), (2, 2))
    assert user.session.status().startswith("No path: no route")


def test_hovering_shows_f_g_and_h(user):
    x, y = user.pixel((1, 0))
    user.hover((1, 0))
    assert user.session.describe((1, 0))[1:] == ["F 4.00 = G 1.00 + H 3.00", "closed list, parent (0, 0)"]
    assert sum(user.pygame.display.get_surface().get_at((x + 22, y + 30))[:3]) < 150  # the dark tooltip


def test_moves_and_the_corner_rule(open_viewer):
    user = open_viewer(Grid.from_text(["S#", "#G"]))
    costs = []
    for key in "ccmmc":
        user.press(key)
        costs.append(round(user.session.path.cost, 2))
    assert costs == [WALL, 1.41, WALL, 1.41, WALL]


def test_it_says_when_the_heuristic_gave_a_dearer_path(open_viewer):
    user = open_viewer(Grid.from_text("...#G\nS#...\n....."))
    user.press("h")
    assert user.session.warning() == ""
    user.press("h")
    assert "manhattan" in user.session.warning()
    assert "costs 6.41" in user.session.warning()
    user.press("m")
    assert user.session.warning() == ""


def test_buttons_can_be_clicked(user):
    for label in "Ground", "euclidean", "Quit":
        buttons = panels.placed(controls(user.session))
        rect = next(rect for button, rect in buttons if isinstance(button, Button) and button.label == label)
        user.post("MOUSEBUTTONDOWN", pos=rect.move(user.window.map_area.right, 0).center, button=1)
    assert (user.session.brush, user.playback.heuristic, user.session.is_over) == (1, "euclidean", True)


def test_zoom_holds_the_cell_under_the_pointer_and_fit_comes_back(user):
    under, beside = user.pixel((1, 1)), user.pixel((2, 1))
    user.hover((1, 1))
    user.post("MOUSEWHEEL", y=2)
    assert user.pixel((1, 1)) == pytest.approx(under, abs=1)
    assert user.pixel((2, 1))[0] > beside[0] + 20
    user.press("f")
    assert user.pixel((2, 1)) == beside


def test_panning_moves_the_view_and_never_loses_the_map(user):
    x, y = user.pixel((0, 0))
    user.post("MOUSEBUTTONDOWN", pos=(x, y), button=3)
    user.post("MOUSEMOTION", pos=(x + 30, y - 20))
    assert (user.pixel((0, 0)), user.board.ends["start"]) == ((x + 30, y - 20), (0, 0))
    user.post("MOUSEMOTION", pos=(9000, 9000))
    assert user.session.camera.view.window(*user.window.map_area.size).area == 1


@pytest.mark.parametrize("size", [(1, 1), (310, 70), (640, 480)])
def test_any_window_size_will_do(user, size):
    user.pygame.display.set_mode(size)
    user.post("VIDEORESIZE", size=size)
    assert user.session.camera.view.cell_size * 5 <= user.window.map_area.width


def test_ends_are_chosen_for_a_map_without_any(open_viewer):
    assert open_viewer(Grid.from_text(["...#....", "...#....", "...#...."])).session.path.cost < WALL
    assert open_viewer(Grid.from_text("#")).session.status().startswith("No path: the start is solid")


def test_no_order_of_events_leaves_the_picture_out_of_step_with_the_map(open_viewer):
    user, chance = open_viewer(Grid.from_text(["S..#.", ".3..G", "#...."], origin=(-2, 5), y_up=True)), random.Random(1)
    keys = [*"wmchnbzxflrta19,.-=", "space", "return", "escape", "left", "up", "[5]", "f1"]
    for _ in range(40):
        cells = [(chance.randint(-3, 3), chance.randint(4, 8)) for _ in range(2)]
        user.drag(*cells, release=chance.random() < 0.8)
        user.press(*chance.choices(keys, k=3))
        user.wait(0.3)
        board, grid = user.board, user.board.grid
        assert user.session.cheapest == board.finder.find_path(board.ends["start"], board.ends["goal"])
        whole = Raster.of(grid).whole
        assert board.terrain.shades(grid, whole) == Terrain(grid, (1, 9)).shades(grid, whole)


def test_each_layout_in_turn_keeps_the_drawing_and_what_undo_takes_back(user):
    user.drag((2, 0), (2, 1))
    user.press("m", "h", "h")
    seen = {}
    for _ in range(6):
        user.press("l")
        seen[user.board.grid.layout] = user.session.path.cost
        assert [user.sees(cell) for cell in [(0, 0), (2, 1), (4, 0)]] == [colors.START, colors.WALL, colors.GOAL]
    assert seen == {"isometric": 8, "odd-r": 6, "even-r": 6, "odd-q": 6, "even-q": 6, "square": 8}
    user.press("z")
    assert rows(user) == ["....."] * 3


@pytest.mark.parametrize("layout", ["odd-r", "even-q", "isometric"])
def test_a_wall_drawn_in_a_hurry_has_no_gaps_on_any_layout(open_viewer, layout):
    user = open_viewer(Grid.from_text(["S.....G"] + ["......."] * 6, layout=layout, y_up=True))
    user.drag((1, 6), (5, 0))
    assert user.session.status().startswith("No path")


def test_wrap_opens_a_way_over_the_edge(user):
    user.press("r")
    assert (user.board.grid.wrap, user.session.path.cost) == ("x", 1)
    assert user.sees((2, 0)) != colors.PATH
    user.drag((1, 2), (4, 2))
    assert rows(user)[2] == ".####"
    user.press("t", "r")
    assert (user.board.grid.wrap, user.session.path.cost) == ("y", 4)


def test_it_says_when_the_size_forbids_a_wrap(user):
    user.press("t", "l", "l")
    assert (user.board.grid.layout, user.board.grid.wrap) == ("odd-r", None)
    assert user.session.message.startswith("Wrap is now off")
    user.press("r", "t")
    assert user.board.grid.wrap == "x"
    assert "needs an even number of rows" in user.session.message


def test_a_thin_wall_that_a_layout_cannot_have_comes_back(open_viewer):
    grid = Grid.from_text(FIELD, layout="odd-r")
    grid.block_step((1, 0), (0, 1))
    user = open_viewer(grid)
    user.press("l")
    assert (len(user.board.grid.blocked_steps), "left out" in user.session.message) == (0, True)
    user.press(*"lllll")
    assert (len(user.board.grid.blocked_steps), user.session.message) == (2, "")


def test_the_any_angle_route_goes_round_dear_ground(open_viewer):
    user = open_viewer(Grid.from_text(["S.9.G", "....."]))
    user.press("a")
    assert max(y for _, y in user.session.any_angle) == 1.5


def test_the_any_angle_route_is_shown_beside_the_path_and_follows_edits(open_viewer):
    user = open_viewer(Grid.from_text(["S....", ".....", "....G"]))
    user.press("m", "a")
    assert (user.sees((2, 1)), user.sees((0, 0))) == (colors.ANY_ANGLE, colors.START)
    assert "4.47 cells long" in user.session.warning()
    user.drag((2, 0), (2, 2))
    assert user.session.warning() == "There is no any-angle route."
    user.press("z", "l")
    assert "need the square layout" in user.session.warning()
    user.press(*"lllll", "a")
    assert (user.session.warning(), user.sees((2, 1)) == colors.ANY_ANGLE) == ("", False)
