"""The examples in the README and the docs are true."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import veldheer

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
LIBRARY_PAGES = ("library.md", "records.md", "diagrams.md", "engine.md", "review.md")


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page",
    ["README.md", "docs/notation.md", *(f"docs/{name}" for name in LIBRARY_PAGES)],
)
def test_the_python_examples_run(page):
    run_python_examples(page)


def run_python_examples(page):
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


def test_the_worked_example_adds_a_game_in_one_file(tmp_path, monkeypatch):
    page = "docs/new-game.md"
    monkeypatch.chdir(tmp_path)
    Path("judkins.toml").write_text(*blocks(page, "toml"), encoding="utf-8")
    (session,) = blocks(page, "console")
    commands = re.findall(r"^\$ (.*)\n([^$]*)", session, re.MULTILINE)
    assert len(commands) == 2
    for command, shown in commands:
        output = subprocess.check_output([sys.executable, "-m", *command.split()], text=True)
        assert output.endswith(shown)
    run_python_examples(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_between_the_pages_leads_to_a_heading_or_file(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in anchors, (file, anchor)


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
