"""Compiles the gettext catalogues, so that only their .po sources are kept in git."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from setuptools.command.build_py import build_py


class BuildWithCatalogues(build_py):
    def run(self) -> None:
        super().run()
        root = Path("src" if self.editable_mode else self.build_lib)
        for source in Path("src").glob("veldheer/locale/*/LC_MESSAGES/*.po"):
            target = root / source.relative_to("src").with_suffix(".mo")
            target.parent.mkdir(parents=True, exist_ok=True)
            with source.open("rb") as po, target.open("wb") as mo:
                write_mo(mo, read_po(po))
