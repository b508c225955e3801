import pytest
from maps.builders import tiled_map, write

from gridstar import load


@pytest.fixture(params=[".tmx", ".tmj"])
def tiled(request, tmp_path):
    """Writes a Tiled map of some layers, once in each syntax, and gives its path."""
    return lambda *layers, **fields: write(tmp_path / f"level{request.param}", tiled_map(*layers, **fields))


@pytest.fixture
def load_saved(tmp_path):
    """Saves text or bytes under a name, exactly as given, and loads that."""

    def load_saved(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load(tmp_path / name, **options)

    return load_saved
