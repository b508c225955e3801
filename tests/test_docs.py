"""Runs the Python examples of each page, in order, in one namespace."""

import pathlib
import re
import shutil
import sys
import types

import pytest

import gridstar

ROOT = pathlib.Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(read(page))], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests" / "fixtures" / "docs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)  # so that its functions pickle
    for example in EXAMPLE.finditer(read(page)):
        lines_before = "\n" * read(page).count("\n", 0, example.start(1))
        exec(compile(lines_before + example[1], page, "exec"), vars(module))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", EXAMPLE.sub("", read(page)))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_each_public_name_is_in_the_manual():
    manual = "".join(map(read, PAGES))
    kinds = [kind for kind in map(vars(gridstar).get, gridstar.__all__) if isinstance(kind, type)]
    names = [*gridstar.__all__, *(name for kind in kinds for name in vars(kind) if not name.startswith("_"))]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", manual)] == []
