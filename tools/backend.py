"""The build backend. It is that of setuptools, but it asks for zig where no C compiler works."""

from setuptools.build_meta import (
    build_editable,
    build_sdist,
    build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

from compilers import needs_zig, wants_core
from toolchains import ZIG

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    return [ZIG] if wants_core() and needs_zig() else []


get_requires_for_build_editable = get_requires_for_build_wheel
