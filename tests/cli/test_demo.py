import sys

from rich.color import Color
from rich.console import COLOR_SYSTEMS, Console

from gridstar.render import colors


def test_a_pipe_gets_the_classic_example_in_plain_text(run):
    result = run("demo")
    lines = result.stdout.splitlines()
    assert result.exit_code == 0
    assert [len(line) for line in lines[:15]] == [15] * 15
    assert lines[3] == "..S.#.G........"
    assert "".join(lines[:15]).count("*") == 5
    assert lines[15:17] == ["S start   G goal   * path   # wall", "From (2, 3) to (6, 3): cost 6.83, 6 steps"]


def test_a_terminal_gets_colours_and_a_key_to_them(run):
    key = next(line for line in run("demo", terminal=True).stdout.splitlines() if "start" in line)
    system = Console(force_terminal=True).color_system if sys.platform == "win32" else "truecolor"  # Windows decides
    for color in colors.START, colors.GOAL, colors.PATH, colors.WALL:
        codes = Color.from_rgb(*color).downgrade(COLOR_SYSTEMS[system]).get_ansi_codes(foreground=False)
        assert f"{';'.join(codes)}m" in key
