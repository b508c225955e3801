import pytest
from click.testing import CliRunner

from gridstar.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in an empty folder, as if into a pipe, or with `terminal=True` on a terminal."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, terminal=False):
        environment = dict.fromkeys(["NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"])
        if terminal:
            environment |= {"FORCE_COLOR": "1", "TERM": "xterm", "COLORTERM": "truecolor", "COLUMNS": "80"}
        return CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)

    return run
