from pathlib import Path

from gridstar import Pathfinder
from gridstar.cli.problem import classic_example


def test_each_step_has_its_scores_and_both_lists(run):
    Path("map.txt").write_text(".S2G")
    result = run("explain", "map.txt")
    assert result.exit_code == 0
    assert result.stdout.split("\n\n")[2].splitlines() == [
        "Step 2: take (2, 0)  F 3.00 = G 2.00 + H 1.00  parent (1, 0)",
        "  add     (3, 0)      F 3.00 = G 3.00 + H 0.00  parent (2, 0)",
        "  open list, by F:  (3, 0) 3.00, (0, 0) 4.00",
        "  closed list, newest first:  (2, 0), (1, 0)",
        "oSxG",
    ]
    assert result.stdout.endswith("cost 3.00, 2 steps\n")


def test_without_a_map_it_explains_the_classic_example(run):
    output = run("explain").stdout
    assert output.count("\nStep ") == len(list(Pathfinder(classic_example()).trace((2, 3), (6, 3))))
    assert "cost 6.83" in output
    assert "dearer" not in output


def test_a_cheaper_way_to_an_open_cell_is_an_improvement(run):
    Path("map.txt").write_text("S.\n.9\n")
    assert "improve (1, 1)      F 10.00 = G 10.00" in run("explain", "map.txt", "--to", "1,1").stdout


def test_it_says_when_the_heuristic_missed_the_cheapest_path(run):
    Path("map.txt").write_text("...#G\nS#...\n.....")
    output = run("explain", "map.txt", "--heuristic", "manhattan").stdout
    assert "dearer than the cheapest path, which costs 6.41" in output


def test_a_long_search_is_cut_short_but_its_result_is_not(run):
    Path("map.txt").write_text(f"S{'.' * 98}G")
    output = run("explain", "map.txt", "--steps", "70").stdout
    assert output.count("\nStep ") == 70
    assert "30 more steps not shown: --steps 100 prints them all" in output
    assert "(10, 0), and 10 more\n" in output
    assert "cost 99.00" in output


def test_no_path_exits_with_1(run):
    Path("map.txt").write_text("S#G")
    result = run("explain", "map.txt")
    assert result.exit_code == 1
    assert "open list, by F:  empty" in result.stdout
    assert "No path" in result.stdout
    assert run("explain", "map.txt", "--from", "1,0").exit_code == 1


def test_a_readers_option_needs_a_file(run):
    result = run("explain", "--y-up")
    assert result.exit_code == 2
    assert "--y-up is for reading a map" in result.stderr
