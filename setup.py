"""The parts of the build that pyproject.toml cannot state."""

import sys
from pathlib import Path

from setuptools import Extension, setup

sys.path.insert(0, str(Path(__file__).parent / "build_backend"))

from catalogues import BuildWithCatalogues
from compiler import BuildNative

setup(
    ext_modules=[Extension("veldheer._native", sources=[])],
    cmdclass={"build_ext": BuildNative, "build_py": BuildWithCatalogues},
)
