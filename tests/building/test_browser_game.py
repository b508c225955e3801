import pathlib
import random
import runpy

GAME = pathlib.Path(__file__).parents[2] / "examples" / "browser" / "game.py"


def test_a_drag_leaves_an_unbroken_wall_and_the_swarm_heads_for_the_pointer():
    random.seed(0)
    game = runpy.run_path(str(GAME))
    walls_before = len(game["walls"]())
    game["paint"](900, 22, 2000, 22, "#")  # it ends off the map
    assert len(game["walls"]()) == walls_before + 2 * 4

    game["point_at"](150, 590)
    before, after = game["advance"](0)[3::2], game["advance"](0.1)[3::2]
    assert len(after) == 1000
    assert sum(after) / 1000 > sum(before) / 1000 + 3
