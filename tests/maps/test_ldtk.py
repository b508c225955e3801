import json

import pytest
from maps.builders import cells, drawn, tiles_of

from gridstar import WALL, MapError, OptionError, load

VALUES = [{"value": 3, "identifier": "water"}, {"value": 1, "identifier": "rock"}, {"value": 2, "identifier": None}]


def int_grid(name, art, size=16, **fields):
    content = cells(art)
    shape = {"__cWid": content["width"], "__cHei": content["height"], "__gridSize": size}
    return {"__identifier": name, "__type": "IntGrid", **shape, "intGridCsv": content["data"], **fields}


def level(name, *layers):
    return {"identifier": name, "layerInstances": [{"__identifier": "Things", "__type": "Entities"}, *layers]}


@pytest.fixture
def project(tmp_path):
    def project(*levels, worlds=(), values=VALUES, name="game.ldtk"):
        definitions = {"layers": [{"identifier": "Land", "intGridValues": values}]}
        (tmp_path / name).write_text(json.dumps({"defs": definitions, "levels": levels, "worlds": worlds}))
        return tmp_path / name

    return project


@pytest.mark.parametrize("name", ["game.ldtk", "GAME.LDTK", "game.json"])
def test_tiles_are_the_values_and_all_but_zero_are_solid(project, name):
    grid = load(project(level("One", int_grid("Land", "01 23", size=8)), name=name))
    assert (tiles_of(grid), drawn(grid), grid.tile_size) == ([[0, 1], [2, 3]], ".# ##", (8, 8))


def test_the_legend_by_value_or_name(project):
    path = project(level("One", int_grid("Land", "0123")))
    assert load(path, legend={"water": 4, 2: 1}).to_costs() == [[1, WALL, 1, 4]]
    assert load(path, legend={"0": WALL, "rock": 2}, default=5).to_costs() == [[WALL, 2, 5, 5]]
    with pytest.raises(MapError, match=r"'watr', but .*'water', 'rock'"):
        load(path, legend={"watr": 4})


def test_one_of_several_levels_must_be_picked(project):
    path = project(level("One", int_grid("Land", "10")), level("Two", int_grid("Land", "01")))
    assert drawn(load(path, level="Two")) == ".#"
    for options in ({}, {"level": "Three"}):
        with pytest.raises(MapError, match=r"game\.ldtk: .*'One', 'Two'"):
            load(path, **options)
    with pytest.raises(OptionError, match="a level's name"):
        load(path, level=1)


def test_one_of_several_layers_must_be_picked_unless_its_name_says_walls(project):
    path = project(level("One", int_grid("Land", "10"), int_grid("Fine", "0010 0000", size=8)))
    grid = load(path, walls="Fine")
    assert (drawn(grid), grid.tile_size) == ("..#. ....", (8, 8))
    for options in ({}, {"walls": "Things"}):
        with pytest.raises(MapError, match=r"walls.*'Land', 'Fine'"):
            load(path, **options)
    with pytest.raises(OptionError, match="one IntGrid layer"):
        load(path, walls=["Land", "Fine"])
    assert drawn(load(project(level("One", int_grid("Land", "10"), int_grid("Collisions", "01"))))) == ".#"


def test_several_worlds(project):
    def world(name, *levels):
        return {"identifier": name, "levels": levels}

    day = world("Day", level("Home", int_grid("Land", "100")), level("Lake", int_grid("Land", "010")))
    path = project(worlds=[day, world("Night", level("Home", int_grid("Land", "001")))])
    assert drawn(load(path, level="Lake")) == ".#."
    assert drawn(load(path, level="Night/Home")) == "..#"
    with pytest.raises(MapError, match="'Day/Home', 'Night/Home'"):
        load(path, level="Home")


def test_external_levels(project, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/One.ldtkl").write_text(json.dumps(level("One", int_grid("Land", "13"))))
    stubs = [
        {"identifier": name, "layerInstances": None, "externalRelPath": f"game/{name}.ldtkl"} for name in ("One", "Two")
    ]
    path = project(*stubs)
    assert load(path, level="One", legend={"water": 2}).to_costs() == [[WALL, 2]]
    assert tiles_of(load(tmp_path / "game/One.ldtkl")) == [[1, 3]]
    with pytest.raises(MapError, match=r"game\.ldtk: level 'Two': level file 'game/Two\.ldtkl': cannot read"):
        load(path, level="Two")


def test_before_0_8_the_grid_is_sparse_and_counts_from_zero(project):
    layer = int_grid("Land", "00 00", intGridCsv=None, intGrid=[{"coordId": 1, "v": 0}, {"coordId": 2, "v": 1}])
    path = project(level("One", layer), values=[{"identifier": "rock"}, {"identifier": "ladder"}])
    grid = load(path, legend={"ladder": 2})
    assert (tiles_of(grid), grid.to_costs()) == ([[0, 1], [2, 0]], [[1, WALL], [2, 1]])


def test_the_layers_offset_is_the_grids_unless_one_is_given(project):
    path = project(level("One", int_grid("Land", "0", __pxTotalOffsetX=4, __pxTotalOffsetY=-2)))
    assert (load(path).offset, load(path, offset=(1, 1)).offset) == ((4, -2), (1, 1))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"intGridCsv": [0]}, "holds 1 values, but 2 by 1 cells need 2"),
        ({"intGridCsv": [0, "x"]}, r"cell \(1, 0\) holds 'x'"),
        ({"intGridCsv": None}, "'intGridCsv' is missing"),
        ({"intGridCsv": None, "intGrid": [{"coordId": 2, "v": 0}]}, "'coordId' 2 lies past"),
        ({"__type": "Tiles"}, "no IntGrid layer"),
    ],
)
def test_bad_layers(project, fields, message):
    with pytest.raises(MapError, match=f"level 'One': .*{message}"):
        load(project(level("One", int_grid("Land", "00", **fields))))
