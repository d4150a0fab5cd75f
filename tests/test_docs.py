"""The examples in the README and the docs are true."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import veldheer

ROOT = Path(__file__).parents[1]
LIBRARY_PAGES = ("library.md", "records.md", "diagrams.md", "engine.md", "review.md")


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page",
    ["README.md", "docs/notation.md", *(f"docs/{name}" for name in LIBRARY_PAGES)],
)
def test_the_python_examples_run(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page, page, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0


def test_the_example_definition_loads(tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(blocks("docs/definitions.md", "toml")[0], encoding="utf-8")
    assert len(veldheer.Board(game=veldheer.load_rules(path)).legal_moves) == 7


def test_every_public_name_is_documented():
    page = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in LIBRARY_PAGES)
    classes = (veldheer.Board, veldheer.Move, veldheer.Rules, veldheer.Game, veldheer.GameNode)
    classes += (
        veldheer.Engine,
        veldheer.Thinking,
        veldheer.Limit,
        veldheer.Analysis,
        veldheer.Line,
    )
    names = [*veldheer.__all__, *(n for cls in classes for n in vars(cls) if n[0] != "_")]
    assert [name for name in names if not re.search(rf"\b{name}\b", page)] == []


def test_a_board_loads_no_heavy_library():
    code = "import sys, veldheer; veldheer.Board(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "veldheer._native" in loaded
    assert not loaded & {"pydantic", "rich", "typer", "babel", "cython"}
