import runpy
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "docs" / "draw_pictures.py"


def test_each_classic_fault_gives_the_wrong_cost_that_the_docs_state():
    faults = runpy.run_path(str(SCRIPT))["faults"]()
    assert {name: [caption for caption, _ in panels] for name, panels in faults.items()} == {
        "manhattan": ["Manhattan: 7.00", "Right: 6.41"],
        "first-sight": ["At first sight: 15.14", "Right: 12.41"],
        "corner": ["There: 3.41", "And back: 4.00", "Right: 4.00"],
        "leftovers": ["First search: 3.00", "Second search: 5.66", "Right: 4.00"],
    }
