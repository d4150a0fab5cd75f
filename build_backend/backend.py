"""The setuptools backend, asking for the `ziglang` package where there is no C compiler."""

from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403

from compiler import needs_zig


def _compiler_packages() -> list[str]:
    return ["ziglang>=0.13,<0.18"] if needs_zig() else []


def get_requires_for_build_wheel(  # type: ignore[no-redef]
    config_settings: dict[str, Any] | None = None,
) -> list[str]:
    return build_meta.get_requires_for_build_wheel(config_settings) + _compiler_packages()


def get_requires_for_build_editable(  # type: ignore[no-redef]
    config_settings: dict[str, Any] | None = None,
) -> list[str]:
    return build_meta.get_requires_for_build_editable(config_settings) + _compiler_packages()
