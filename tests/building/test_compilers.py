"""The build asks for zig only where it needs it."""

import shutil
import sys
import sysconfig
from pathlib import Path

import pytest

backend = pytest.importorskip("backend", reason="needs setuptools")
compilers = pytest.importorskip("compilers")


@pytest.fixture
def bare_machine(monkeypatch, tmp_path):
    if sys.platform != "linux" or not compilers.zig_target() or not Path(sysconfig.get_path("include")).exists():
        pytest.skip("needs a Linux that zig can compile for")
    monkeypatch.delenv("GRIDSTAR_PURE_WHEEL", raising=False)
    monkeypatch.setenv("CC", str(tmp_path / "no-compiler"))


def test_with_no_compiler_zig_is_asked_for(bare_machine):
    assert backend.get_requires_for_build_wheel() == backend.get_requires_for_build_editable() == [backend.ZIG]


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_with_a_compiler_nothing_more_is_asked_for(bare_machine, monkeypatch):
    monkeypatch.setenv("CC", "gcc")
    assert backend.get_requires_for_build_wheel() == []


@pytest.mark.parametrize("variable", ["GRIDSTAR_PURE_WHEEL", "SETUPTOOLS_EXT_SUFFIX"])
def test_a_pure_wheel_or_one_for_another_platform_needs_no_zig(bare_machine, monkeypatch, variable):
    monkeypatch.setenv(variable, "1")
    assert backend.get_requires_for_build_wheel() == []


def test_zig_is_not_fetched_for_a_python_without_headers(bare_machine, monkeypatch, tmp_path):
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(tmp_path))
    assert backend.get_requires_for_build_wheel() == []


@pytest.mark.skipif(sys.maxsize < 2**32, reason="needs 64 bits")
@pytest.mark.parametrize(
    ("platform", "target"),
    [
        ("win-amd64", "x86_64-windows-gnu"),
        ("macosx-11.0-arm64", "aarch64-macos"),
        ("win32", None),
        ("freebsd-14.1-RELEASE-amd64", None),
    ],
)
def test_the_target_follows_python_and_is_none_where_zig_is_not_to_be_had(monkeypatch, platform, target):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    assert compilers.zig_target() == target
