from pathlib import Path

import pytest


def write_scenarios(*queries):
    Path("a.map").write_text("type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n")
    Path("b.map").write_text("type octile\nheight 2\nwidth 4\nmap\n....\n....\n")
    Path("all.scen").write_text("\n".join(["version 1", *(f"0 {query}" for query in queries)]))


@pytest.mark.parametrize("flags", [[], ["--prepare"]])
def test_right_costs_on_several_maps(run, flags):
    write_scenarios("a.map 4 2 0 0 1 1 1.41421", "b.map 4 2 0 0 3 0 3", "a.map 4 2 3 0 3 1 1")
    result = run("bench", "all.scen", *flags)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("3 of 3 costs right\n")
    assert "median" in result.stdout
    assert "2 maps" in result.stdout


def test_wrong_costs_are_listed_and_exit_with_1(run):
    write_scenarios("a.map 4 2 0 0 1 1 1.41431", "a.map 4 2 0 0 3 0 3", "a.map 4 2 0 0 1 0 1")
    result = run("bench", "all.scen")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:3] == [
        "line 2: from (0, 0) to (1, 1) the cost is 1.414213562, not 1.41431",
        "line 3: from (0, 0) to (3, 0) there is no path, not 3",
        "1 of 3 costs right, 2 wrong",
    ]


def test_a_terminal_gets_a_progress_bar(run):
    write_scenarios("a.map 4 2 0 0 1 0 1")
    assert "0/1" in run("bench", "all.scen", terminal=True).stderr


def test_a_query_that_is_off_the_real_map_names_its_line(run):
    write_scenarios("a.map 9 9 0 0 8 8 1")
    result = run("bench", "all.scen")
    assert result.exit_code == 2
    assert "all.scen: line 2 does not fit a.map" in result.stderr


def test_a_published_scenario_file(data, run):
    assert run("bench", data / "movingai" / "arena.map.scen").exit_code == 0
