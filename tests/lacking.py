"""A pytest plugin that skips a test at the moment when it needs what the platform lacks.

A browser has no threads and no processes, and may have none of the optional packages. The rest of a file still runs.
"""

import sys
from importlib.util import find_spec
from types import ModuleType

import pytest

MISSING = {name for name in ("numpy", "PIL", "pygame", "zstandard") if not find_spec(name)}


class Missing(ModuleType):
    """Stands for a missing package while test files are imported."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        if self.__name__ == "PIL":  # all that it has are modules
            return Missing(f"PIL.{name}")
        pytest.skip(f"needs {self.__name__.partition('.')[0]}", allow_module_level=True)


def lack_behind(error):
    """Its name, if the error or one of its causes comes from something that is missing here."""
    while error:
        if isinstance(error, ModuleNotFoundError) and str(error.name).partition(".")[0] in MISSING:
            return error.name
        if sys.platform == "emscripten" and "can't start new thread" in str(error):
            return "threads"
        if sys.platform == "emscripten" and "does not support processes" in str(error):
            return "processes"
        error = error.__cause__ or error.__context__
    return None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    with pytest.MonkeyPatch.context() as patch:
        for name in MISSING:
            patch.setitem(sys.modules, name, Missing(name))
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except Exception as error:
        if lack := lack_behind(error):
            pytest.skip(f"needs {lack}")
        raise


pytest_runtest_setup = pytest_runtest_call
