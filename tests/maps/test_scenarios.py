import math

import pytest

from gridstar import MapError
from gridstar.maps.scenarios import read_scenarios


@pytest.fixture
def read(tmp_path):
    (tmp_path / "old yard.map").touch()

    def read(text):
        (tmp_path / "yard.scen").write_bytes(text.encode())
        return read_scenarios(tmp_path / "yard.scen")

    return read


def query(cost, name="maps/set/old yard.map", start=1):
    return f"0\t{name}\t9\t8\t{start}\t2\t3\t4\t{cost}\n"


@pytest.mark.parametrize("change", [str, lambda text: "\ufeff" + text.replace("\t", " ").replace("\n", "\r\n")])
@pytest.mark.parametrize("name", ["old yard.map", "maps/set/old yard.map", "C:\\maps\\old yard.map"])
def test_the_fields(read, tmp_path, change, name):
    (scenario,) = read(change("version 1.0\n\n" + query("2.83", name) + "\n"))
    assert scenario.map_file == (tmp_path / "old yard.map").resolve()
    assert (scenario.start, scenario.goal, scenario.cost, scenario.line) == ((1, 2), (3, 4), 2.83, 3)


def test_the_map_may_lie_in_the_folder_that_the_column_names(read, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps/field.map").touch()
    assert read(query(1, "maps/field.map"))[0].map_file == (tmp_path / "maps/field.map").resolve()


@pytest.mark.parametrize(
    ("style", "tolerances"),
    [(".2f", [1e-2, 1e-2, 1e-2]), ("g", [1e-5, 1e-5, 1e-2]), (".8f", [1.1e-8, 1.5e-8, 1e-6])],
)
def test_the_tolerance_follows_the_digits_of_the_file(read, style, tolerances):
    costs = [math.sqrt(2), 5, 1000 + math.sqrt(2)]
    scenarios = read("".join(query(format(cost, style)) for cost in costs))
    assert [scenario.tolerance for scenario in scenarios] == pytest.approx(tolerances, rel=0.05)
    assert all(abs(each.cost - cost) <= each.tolerance for each, cost in zip(scenarios, costs, strict=True))


def test_whole_costs_are_not_taken_as_rounded(read):
    assert read(query(5))[0].tolerance < 1e-4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("version 1\n", "no queries"),
        (query(1) + query(""), "line 2 .* nine columns"),
        (query("nan"), "line 1 .* nine columns"),
        (query(1, start=9), r"line 1: \(9, 2\) .* off its map"),
        (query(1, "gone.map"), r"line 1: its map 'gone\.map' is missing"),
    ],
)
def test_bad_files(read, text, message):
    with pytest.raises(MapError, match=rf"yard\.scen: .*{message}"):
        read(text)
