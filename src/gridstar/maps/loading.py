"""`load`: picks the reader for a file, and checks the options against it."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from gridstar.maps.files import naming
from gridstar.model.errors import MapError, OptionError, shown
from gridstar.model.grid import Grid, Placement
from gridstar.model.limits import checked_cost
from gridstar.model.palette import Legend, checked_legend
from gridstar.model.topology import Topology

_PLACEMENT = ("tile_size", "offset", "y_up", "layout", "hex_side", "wrap")


def load(
    path: str | os.PathLike[str],
    *,
    walls: str | Sequence[str] | None = None,
    legend: Legend | Callable[[dict[str, Any]], float | None] | None = None,
    default: float | None = None,
    level: str | Sequence[str] | None = None,
    **format_options: Any,
) -> Grid:
    """Reads a map file: Tiled, LDtk, CSV or TSV, an image, a Moving AI `.map`, or text.

    `walls` names the solid layers or objects of a Tiled map or an LDtk `level`. A list of levels, or "*" for all, is
    joined into one grid. `legend` gives tiles their costs, and `default` is the cost of the others; for Tiled, `legend`
    may be a function of a tile's properties.

    Every format also takes `tile_size`, `offset`, `y_up`, `layout`, `hex_side` and `wrap`, as `Grid` does. Tiled takes
    `ground`, `tile_shapes` and `margin`, images `threshold` and `invert`, tables `wall` and `header`, and text `pad`
    and `header`.

    Raises `MapError`, naming the file and the place, if the file cannot be read or does not say what is solid.
    """
    from gridstar.maps.formats import format_of  # The readers' libraries would slow `import gridstar`.

    if not isinstance(path, str | os.PathLike):
        raise MapError(f"load takes the path of a file, not {shown(path)}")
    given = {"walls": walls, "legend": legend, "default": default, "level": level, **format_options}
    options = {name: value for name, value in given.items() if value is not None}
    placement = cast(Placement, {name: options.pop(name) for name in _PLACEMENT if name in options})
    Topology(4, 4, (0, 0), placement.get("layout", "square"), placement.get("wrap"))  # Refuses an unknown name.
    file = Path(path)
    with naming(file):
        kind = format_of(file)
        if unknown := [name for name in options if name not in kind.options]:
            raise OptionError(
                f"{file}: the option {unknown[0]} does not apply to {kind.name}; "
                f"the options are {', '.join([*kind.options, *_PLACEMENT])}"
            )
        if legend is not None and (isinstance(legend, Mapping) or not (callable(legend) and kind.has_properties)):
            options["legend"] = checked_legend(legend)
        if default is not None:
            options["default"] = checked_cost(default, "default")
        try:
            return kind.read(file, placement, **options)
        except MemoryError:
            raise MapError("there is not enough memory to load it") from None
