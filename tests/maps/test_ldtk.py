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
    def project(*levels, worlds=(), values=VALUES, name="game.ldtk", tags=(), layout=None):
        groups = [{"uid": 1, "identifier": "walls"}]
        definitions = {
            "layers": [{"identifier": "Land", "intGridValues": values, "intGridValuesGroups": groups}],
            "tilesets": [{"uid": 7, "enumTags": [{"enumValueId": tag, "tileIds": tags[tag]} for tag in tags]}],
        }
        document = {"defs": definitions, "levels": levels, "worlds": worlds, "worldLayout": layout}
        (tmp_path / name).write_text(json.dumps(document))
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
    with pytest.raises(MapError, match="of 'Day' has 'Day/Home', 'Day/Lake'; depth 0 of 'Night' has 'Night/Home'"):
        load(path, level="*")


def test_external_levels(project, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/One.ldtkl").write_text(json.dumps(level("One", int_grid("Land", "130"))))
    stubs = [
        {"identifier": name, "layerInstances": None, "externalRelPath": f"game/{name}.ldtkl"} for name in ("One", "Two")
    ]
    path = project(*stubs)
    assert load(path, level="One", legend={"water": 2}).to_costs() == [[WALL, 2, 1]]
    assert tiles_of(load(tmp_path / "game/One.ldtkl")) == [[1, 3, 0]]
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
        ({"__type": "Entities"}, "no IntGrid layer"),
    ],
)
def test_bad_layers(project, fields, message):
    with pytest.raises(MapError, match=f"level 'One': .*{message}"):
        load(project(level("One", int_grid("Land", "00", **fields))))


def tiles(name, art, kind="Tiles", size=16):
    """A digit is the id of a tile."""
    content = cells(art)
    width = content["width"]
    placed = [{"px": [n % width * size, n // width * size], "t": t} for n, t in enumerate(content["data"]) if t]
    key = "gridTiles" if kind == "Tiles" else "autoLayerTiles"
    return int_grid(name, art, size, __type=kind, intGridCsv=[], __tilesetDefUid=7, **{key: placed})


def test_a_legend_that_says_what_is_solid_leaves_the_rest_open(project):
    values = [*VALUES, {"value": 4, "identifier": "stone_wall"}, {"value": 5, "identifier": "dirt", "groupUid": 1}]
    path = project(level("One", int_grid("Land", "012345")), values=values)
    assert drawn(load(path, legend={"water": WALL})) == "...###"
    assert drawn(load(path, legend={"water": WALL, "dirt": 1})) == "...##."
    assert drawn(load(path, legend={"water": 2})) == ".##.##"
    assert drawn(load(project(level("One", int_grid("Walls", "012"))), legend={1: WALL})) == ".##"


@pytest.mark.parametrize("kind", ["Tiles", "AutoLayer"])
def test_layers_of_tiles_are_solid_by_name(project, kind):
    path = project(level("One", tiles("COLLISIONS", "1...", kind), tiles("Trees", "..2.", kind)))
    assert [drawn(load(path, walls=walls)) for walls in (None, "Trees", [])] == ["#...", "..#.", "...."]
    path = project(level("One", tiles("Walls", "1.", kind, size=32), int_grid("Land", "0003 0000")))
    assert drawn(load(path)) == "##.# ##.."
    assert drawn(load(path, walls="Walls")) == "##.. ##.."
    with pytest.raises(MapError, match=r"walls=.*'Trees'"):
        load(project(level("One", tiles("Trees", "1.", kind))))


def test_tags_are_solid_by_name_and_are_keys_of_the_legend(project):
    tags = {"Solid": [1], "Mud": [2], "Door": [3]}
    path = project(level("One", tiles("Walls", "...34"), tiles("Ground", "12555")), tags=tags)
    assert drawn(load(path)) == "#..##"
    assert load(path, legend={"Mud": 3, "Door": 2}).to_costs() == [[WALL, 3, 1, 2, WALL]]
    assert load(path)[1, 0] == "Mud"
    assert drawn(load(path, walls=["Mud", "Walls"], legend={"Door": 2})) == ".#.##"


@pytest.mark.parametrize(
    ("layers", "options", "message"),
    [
        ([int_grid("Land", "13")], {}, "solid.*'rock', 'water' on layer 'Land'"),
        ([int_grid("Land", "13"), int_grid("Height", "01")], {"walls": "Land"}, "solid.*legend="),
        ([int_grid("Land", "13")], {"legend": {7: WALL}}, "no key of the legend"),
        ([int_grid("Walls", "00"), tiles("Trees", "1.")], {}, "open.*walls="),
    ],
)
def test_nonsense_is_refused(project, layers, options, message):
    with pytest.raises(MapError, match=message):
        load(project(level("One", *layers)), **options)


def placed(name, art, x=-1, y=-1, **fields):
    layer = int_grid("Land", art)
    return level(name, layer) | {"worldX": x, "worldY": y, "pxHei": 16 * layer["__cHei"], **fields}


def test_levels_are_joined_where_the_world_places_them(project):
    path = project(placed("A", "10 00", -32, 16), placed("B", "03", 0, 32), placed("C", "0", 16, 16), layout="Free")
    grid = load(path, level="*")
    assert (drawn(grid), grid.origin, grid[grid.cell_at((20, 40))]) == ("#.#. ...#", (-2, 1), 3)
    assert drawn(load(path, level=["B", "A"])) == "#.## ...#"
    assert (load(path, level=["B"]).center((1, 2)), load(path, level="B").center((1, 0))) == ((24, 40), (24, 8))
    mirrored = load(path, level="*", y_up=True)
    assert mirrored.center(*mirrored.find(3)) == (24, 24)


@pytest.mark.parametrize(("layout", "expected"), [("LinearHorizontal", "#..# ..##"), ("LinearVertical", "#. .. .#")])
def test_a_linear_layout_is_joined_end_to_end(project, layout, expected):
    levels = placed("A", "10 00"), placed("Skipped", "11"), placed("B", "01", 272, 0)
    assert drawn(load(project(*levels, layout=layout), level=["B", "A"])) == expected
    world = {"identifier": "W", "worldLayout": layout, "levels": levels[::2]}
    assert drawn(load(project(worlds=[world]), level="*")) == expected


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (placed("B", "01", 32, 0, worldDepth=1), "depth 0 has 'A'; depth 1 has 'B'"),
        (placed("B", "01", 40, 0), "level 'B': its cells do not line up"),
        (placed("B", "01", 16 * 10**6, 16 * 99), "1000002 by 100 is too big"),
    ],
)
def test_levels_that_cannot_be_joined(project, second, message):
    with pytest.raises(MapError, match=message):
        load(project(placed("A", "10", 0, 0), second, layout="GridVania"), level="*")


def test_big_tiles_piled_over_small_cells_are_refused(project):
    pile = tiles("Walls", "1", size=64) | {"gridTiles": [{"px": [0, 0]}] * 200}
    with pytest.raises(MapError, match="more than the limit"):
        load(project(level("One", pile, int_grid("Land", "0000 0000 0000 0000"))))
