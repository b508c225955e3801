"""The joined module means what the separate kernels mean, or it is refused."""

import contextlib
import pathlib
import sys
import textwrap
import types

import pytest

from joiner.joining import join
from joiner.kernels import JoinError
from joiner.narrowing import check_narrowings
from joiner.translating import mark_hot_and_cold, translate

BOX = """
class Box:
    def __init__(self):
        self.top = 2

    def rows(self, extra) -> range:
        "A docstring is no statement."
        return range(self.top, lowest(self.top) + extra)

def lowest(top):
    return top + 3
"""
BOX_TYPES = "cdef class Box:\n    cdef int top\ncdef int lowest(int top) noexcept nogil"


@pytest.fixture
def joined(tmp_path):
    """Joins kernels that are given as `name=source`, or as `name=(source, declarations)`."""

    def join_them(only=(), **kernels):
        core = tmp_path / "core"
        core.mkdir()
        for name, text in {"intrinsics": "BIT = 1\nwithout_gil = None", **kernels}.items():
            for suffix, part in zip([".py", ".pxd"], (text, "") if isinstance(text, str) else text, strict=True):
                if part is not None:
                    part = textwrap.dedent(part).lstrip("\n").replace("from ~", "from gridstar._core.")
                    (core / name).with_suffix(suffix).write_text(part)
        return join(core, [core / name for name in only])

    return join_them


@pytest.fixture
def run(joined, monkeypatch):
    """Runs the joined module as Python, and gives its names."""
    cython = types.SimpleNamespace(nogil=contextlib.nullcontext(), annotation_typing=lambda _: lambda method: method)
    monkeypatch.setitem(sys.modules, "cython", cython)

    def run_them(**kernels):
        def guard(owner):
            if not isinstance(owner, names["Box"]):
                raise TypeError("not a Box")

        names = {"_must_be_Box": guard}
        exec(joined(**kernels).py.text(), names)
        return names

    return run_them


@pytest.fixture
def translated(joined, tmp_path):
    pytest.importorskip("Cython")
    return lambda **kernels: translate(joined(**kernels), tmp_path / "out")


def test_a_named_number_is_written_out_where_it_is_imported(joined):
    text = joined(a="from ~b import LIMIT\nsquare = LIMIT ** 2", b="LIMIT = -3").py.text()
    assert text.endswith("LIMIT = -3\nsquare = (-3) ** 2\n")


def test_capitals_that_are_not_the_constant_are_left_alone(run):
    names = run(a="LIMIT = 1", b="class B:\n    SIZE = 5\ndef f():\n    LIMIT = 2\n    LIMIT += 1\n    return LIMIT")
    assert (names["LIMIT"], names["B"].SIZE, names["f"]()) == (1, 5, 3)


def test_kernels_may_import_the_same_thing(run):
    assert run(a="from math import pi", b="from math import pi\nturn = 2 * pi")["turn"] > 6


def test_a_range_method_is_written_out_in_loops_and_still_works_elsewhere(run):
    user = """
    from ~box import Box
    box, seen = Box(), []
    whole = list(box.rows(2))
    Box.rows = None
    for y in box.rows(1 + 1):
        seen.append(y)
    """
    names = run(a=user, box=BOX)
    assert names["seen"] == names["whole"] == [2, 3, 4, 5, 6]


def test_only_the_kernels_asked_for_are_joined_with_their_imports(run):
    names = run(only=["a.py"], a="from ~b import b\na = b", b="b = 1", c="c = 1")
    assert {"a", "b", "c"} & set(names) == {"a", "b"}


def loop(call, parameters="box"):
    return {"box": BOX, "c": f"def f({parameters}):\n    for y in {call}:\n        pass"}


def method(body, head="def rows(self) -> range:"):
    return {"c": f"class C:\n    {head}\n        {body}"}


@pytest.mark.parametrize(
    ("kernels", "message"),
    [
        ({"a": "LIMIT = 1", "b": "\n\nx = 0\nLIMIT = 2", "c": "from ~a import LIMIT"}, r"b.py:2: `LIMIT` .*a.py:1"),
        ({"a": "def f(): pass", "c": "class f: pass"}, "c.py:1: `f` is also defined"),
        ({"a": "from math import floor", "c": "from numpy import floor"}, "c.py:1: `floor` is also defined"),
        ({"a": "for x in (): pass", "c": "if 1:\n    x = 1"}, "c.py:2: `x` is also defined"),
        ({"z": "BIT = 2"}, "z.py:1: `BIT` is also defined"),
        ({"c": "def round(x): pass"}, "c.py:1: this would hide `round`"),
        ({"a": "x = 1", "c": "def f():\n    return x"}, "c.py:2: `x` would mean something else"),
        ({"c": "x = __name__"}, "c.py:1: `__name__` would mean something else"),
        ({"c": "LIMIT = 1\nLIMIT = 2"}, "c.py:1: `LIMIT` .* cannot be set again"),
        ({"a": "LIMIT = 1", "c": "from ~a import LIMIT\ndef f(LIMIT): pass"}, "c.py:2: `LIMIT` .* set again"),
        ({"a": "n = 0\ndef f():\n    global n\n    n = 1", "c": "from ~a import n"}, "c.py:1: `n` is `global`"),
        ({"a": "x = 1", "c": "from ~a import x as y"}, "c.py:1: .* without `as`"),
        ({"a": "x = 1", "c": "def f():\n    from ~a import x"}, "c.py:2: .* at the top"),
        ({"a": "x = 1", "b": "", "c": "from ~b import x"}, "c.py:1: gridstar._core.b has no `x`"),
        ({"a": "x = 1", "c": "from .a import x"}, "c.py:1: .* no relative import"),
        ({"a": "x = 1", "c": "import gridstar._core.a"}, "c.py:1: import from a kernel with `from"),
        ({"c": "from math import *"}, r"c.py:1: .* no `import \*`"),
        ({"c": "from __future__ import annotations"}, "c.py:1: .* every kernel"),
        ({"c": "from gridstar.model import Grid"}, "c.py:1: gridstar.model is not a kernel"),
        ({"a": "from ~c import y\nx = 1", "c": "from ~a import x\ny = 1"}, "import each other"),
        ({"c": ("x = 1", None)}, "c.pxd: this file is missing"),
        ({"c": "x = 1\ny = ("}, "c.py:2: "),
        (method("self.mend()\n        return range(3)"), r"c.py:2: .* can only `return range\(...\)`"),
        (method("return self.kept"), "c.py:2: .* can only"),
        (method("return range(3)", "@property\n    def rows(self) -> range:"), "c.py:3: .* no decorator"),
        ({"box": BOX, **method("return [7]", "def rows(self, extra):")}, "c.py:2: `rows` is the name .*box.py:5"),
        (loop("box.rows(extra=1)"), "c.py:2: .* by position"),
        (loop("box.rows(box.take())"), "c.py:2: .* twice"),
        (loop("box.pop().rows(1)"), "c.py:2: .* twice"),
        (loop("box.rows(1)", "box, lowest"), "c.py:2: `rows` needs `lowest`"),
    ],
)
def test_what_joining_would_change_is_refused(joined, kernels, message):
    with pytest.raises(JoinError, match=message):
        joined(**kernels)


def test_a_range_is_not_written_out_for_an_owner_of_another_class(run):
    with pytest.raises(TypeError, match="not a Box"):
        run(box=BOX, c="from types import SimpleNamespace\nfor y in SimpleNamespace.rows(1): pass")


def test_cython_names_the_kernels_own_line(translated):
    user = """
    # A comment, and a statement of two lines.
    def f(box):
        total = (1 +
                 2)
        for y in box.rows(1):
            total += len([y])
    """
    with pytest.raises(JoinError, match=r"c\.py:6: .* without gil"):
        translated(box=(BOX, BOX_TYPES), c=(user, "cdef void f(Box box) noexcept nogil"))


def test_cython_names_the_line_of_a_declaration(translated):
    with pytest.raises(JoinError, match=r"c\.pxd:2: 'Missing' is not a type"):
        translated(box=(BOX, BOX_TYPES), c=("", "cdef int n\ncdef Missing m"))


def test_output_that_the_patterns_do_not_match_is_refused(tmp_path):
    source = tmp_path / "core.c"
    source.write_text("static CYTHON_INLINE int __pyx_f_8gridstar_f(void);\nstatic int renamed_exec(void);\n")
    with pytest.raises(JoinError, match=r"matches .*__pyx_pymod_exec"):
        mark_hot_and_cold(source)


def test_the_real_kernels_are_joined():
    assert "class Searcher" in join(pathlib.Path(__file__).parents[2] / "src/gridstar/_core").py.text()


@pytest.mark.skipif(sys.platform != "linux", reason="reads the headers of a Python for Linux")
def test_a_number_that_is_cut_short_only_on_32_bits_is_found(joined, tmp_path):
    pytest.importorskip("Cython")
    pytest.importorskip("ziglang")
    types = "cdef long long wide(int n) noexcept\ncdef Py_ssize_t cut(long long n) noexcept"
    module = joined(box=(BOX, BOX_TYPES), c=("def wide(n):\n    return n\n\ndef cut(n):\n    return n", types))
    with pytest.raises(JoinError, match=r"^\S*c\.py:5: on 32 bits, long long is cut to Py_ssize_t\nGive"):
        check_narrowings(module, translate(module, tmp_path / "out"))


def test_a_second_build_replaces_the_first(joined, tmp_path):
    pytest.importorskip("Cython")
    module = joined(box=(BOX, BOX_TYPES))
    translate(module, tmp_path / "out").write_text("#define MARKED", encoding="utf-8")
    assert "Box" in translate(module, tmp_path / "out").read_text(encoding="utf-8")
