import json
import math
import pathlib
from typing import Any

import click

from gridstar.cli.map_options import file_name, size_or_pair
from gridstar.cli.problem import Problem, problem_options, read_problem
from gridstar.cli.terminal import fits, new_console, print_key, print_map, print_outcome, with_progress
from gridstar.model.errors import OptionError
from gridstar.model.numbers import Point
from gridstar.model.path import Path
from gridstar.model.polyline import Polyline
from gridstar.queries.pathfinder import Pathfinder
from gridstar.render import to_gif, to_image, to_text
from gridstar.render.picture_contents import checked_scene
from gridstar.render.safe_writing import is_same_file, replacing


@click.command()
@click.argument("file", metavar="MAP", type=file_name)
@click.option("--json", "as_json", is_flag=True, help="Print the status, the cost and the cells as JSON.")
@click.option("-o", "--output", metavar="FILE", type=file_name, help="Write a .png, a .gif of the search, or a .txt.")
@click.option("--any-angle", is_flag=True, help="Go in straight lines at any angle, from centre to centre.")
@click.option("--body", metavar="W[,H]", type=size_or_pair, help="The hitbox for --any-angle, in world units.")
@problem_options
def path(
    file: pathlib.Path,
    as_json: bool,
    output: pathlib.Path | None,
    any_angle: bool,
    body: float | Point | None,
    **flags: Any,
) -> None:
    """Find the cheapest path on a map."""
    if output is not None:
        _check_output(output, file)
    if any_angle:
        _check_any_angle(flags, output)
    elif body is not None:
        raise OptionError("--body is the hitbox of a route at any angle: add --any-angle")
    problem = read_problem(file, **flags)
    finder, grid, (start, goal) = problem.finder, problem.finder.grid, problem.ends()
    found: Path | Polyline
    if any_angle:
        found = _big_enough(finder, body or 0).find_any_angle(grid.center(start), grid.center(goal), body=body or 0)
    else:
        found = finder.find_path(start, goal)
    if output is not None:
        _write(output, problem, found)

    if as_json:
        click.echo(json.dumps(_as_data(found)))
    else:
        console = new_console()
        if output is None and fits(console, grid):
            scene = checked_scene(grid, found, {"start": start, "goal": goal})
            print_map(console, scene)
            print_key(console, scene)
        elif output is None:
            console.print(f"The map, {grid.width} by {grid.height}, is too big to print: draw it with -o path.png")
        print_outcome(console, found, start, goal)
    click.get_current_context().exit(0 if found else 1)


def _check_output(output: pathlib.Path, file: pathlib.Path) -> None:
    if output.suffix.lower() not in (".png", ".gif", ".txt"):
        raise OptionError(f"cannot write {output}: the name must end in .png, .gif or .txt")
    if is_same_file(output, file):
        raise OptionError(f"cannot write {output}: it is the map itself, so choose another name")


def _check_any_angle(flags: dict[str, Any], output: pathlib.Path | None) -> None:
    if flags["moves"] is not None or flags["cut_corners"] is not None:
        raise OptionError("--moves and --cut-corners are rules for steps between cells, and --any-angle takes none")
    if output is not None and output.suffix.lower() == ".gif":
        raise OptionError("a .gif shows the search from cell to cell: with --any-angle, write a .png or a .txt")


def _big_enough(finder: Pathfinder, body: float | Point) -> Pathfinder:
    """On uneven ground a route may go by cells, and then the footprint must hold the body."""
    grid, sides = finder.grid, body if isinstance(body, tuple) else (body, body)
    columns, rows = sides[0] / grid.tile_size[0], sides[1] / grid.tile_size[1]
    if grid.layout != "square" or grid.wrap or not (0 <= columns <= grid.width and 0 <= rows <= grid.height):
        return finder  # it will say what is wrong
    return Pathfinder(grid, size=(math.ceil(columns - 1e-9) or 1, math.ceil(rows - 1e-9) or 1))


def _as_data(found: Path | Polyline) -> dict[str, object]:
    if isinstance(found, Polyline):
        return {"status": found.status, "length": found.length if found else None, "points": list(found)}
    return {"status": found.status, "cost": found.cost if found else None, "cells": found.cells}


def _write(output: pathlib.Path, problem: Problem, found: Path | Polyline) -> None:
    grid, (start, goal), kind = problem.finder.grid, problem.ends(), output.suffix.lower()
    with replacing(output) as file:
        if kind == ".gif":
            to_gif(grid, with_progress(problem.finder.trace(start, goal), "Tracing the search"), file, goal=goal)
        elif kind == ".png":
            to_image(grid, found, start=start, goal=goal).save(file, "PNG")
        else:
            file.write(f"{to_text(grid, found, start=start, goal=goal)}\n".encode())
