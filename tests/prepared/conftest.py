import pytest

from gridstar.queries import preparation


@pytest.fixture(scope="module")
def always_a_hierarchy():
    """Even on the plain core, and on maps too small or too easy for one to pay."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(preparation, "_best_offer", lambda trial, memory: trial.of_hierarchy(memory))
        yield


@pytest.fixture
def always_landmarks(monkeypatch):
    monkeypatch.setattr(preparation, "_best_offer", lambda trial, _: trial.of_landmarks(preparation._NOTHING))
