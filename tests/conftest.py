import os
import pathlib

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("deep", settings.get_profile("quick"), derandomize=False, max_examples=3000)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of public maps that GRIDSTAR_DATA names."""
    if not os.environ.get("GRIDSTAR_DATA"):
        pytest.skip("GRIDSTAR_DATA is not set")
    return pathlib.Path(os.environ["GRIDSTAR_DATA"])
