"""The examples in the README and the docs are true."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import veldheer
from support.paths import ROOT
from veldheer.cli.main import app

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
LIBRARY_PAGES = (
    "library.md",
    "records.md",
    "diagrams.md",
    "engine.md",
    "review.md",
    "learning.md",
    "puzzles.md",
)
COMMANDS_BY_PAGE = {
    "playing.md": ("games", "play", "perft", "bench", "schema"),
    "hosting.md": ("serve", "backup", "ceilings", "restore", "export"),
    "records.md": ("check", "convert"),
    "diagrams.md": ("diagram",),
    "print.md": ("print",),
    "uci.md": ("uci",),
    "review.md": ("review",),
    "matches.md": ("match",),
    "balance.md": ("balance",),
    "training.md": ("train",),
    "puzzles.md": ("puzzles",),
}


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/notation.md",
        "docs/python-chess.md",
        *(f"docs/{name}" for name in LIBRARY_PAGES),
    ],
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


@pytest.mark.slow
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


def library_terms():
    """All that the library's pages set as code, outside their examples."""
    pages = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in LIBRARY_PAGES)
    return re.findall("`([^`]+)`", re.sub("```.*?```", "", pages, flags=re.DOTALL))


def own_names(cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("veldheer")]
    return {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}


def public_functions():
    """Each with the name that it is called by."""
    for name in veldheer.__all__:
        value = getattr(veldheer, name)
        if isinstance(value, type):
            members = ((key, getattr(value, key, None)) for key in own_names(value))
            yield from (pair for pair in members if pair[0][0] != "_" and callable(pair[1]))
        elif callable(value):
            yield name, value


def parameters(function):
    return [name for name in inspect.signature(function).parameters if name != "self"]


def raised(call, *arguments):
    with pytest.raises(veldheer.VeldheerError) as caught:
        call(*arguments)
    return caught.value


def test_every_public_name_and_argument_is_documented():
    board, game, engine = veldheer.Board(), veldheer.Game(), veldheer.Engine(hash_mb=1)
    thinking = engine.start(board, veldheer.Limit(depth=1))
    # These may set attributes that their classes do not declare.
    samples = [board.rules, board.legal_steps[0], game, game.headers, engine, thinking]
    samples += [thinking.wait(), raised(veldheer.Board, ""), raised(board.push_san, "e5")]
    samples += [raised(veldheer.load_rules, ROOT), raised(list, veldheer.parse_games("1. e5 *"))]
    names = {*veldheer.__all__, *(name for sample in samples for name in vars(sample))}
    for value in (getattr(veldheer, name) for name in veldheer.__all__):
        names |= own_names(value) if isinstance(value, type) else set()
    made_by_users = veldheer.Engine, veldheer.Game, veldheer.Limit, veldheer.Arrow, veldheer.Piece
    for function in (*made_by_users, *(function for _, function in public_functions())):
        names.update(parameters(function))
    documented = set(re.findall(r"\w+", " ".join(library_terms())))
    assert {name for name in names if name[0] != "_"} - documented == set()
    assert {name for name in dir(game.headers) if name[0] != "_"} <= {*dir(dict)}


def test_the_documented_calls_have_the_true_names_of_their_arguments():
    calls = [re.fullmatch(r"(?:\w*\.)?(\w+)\((.*)\)", term) for term in library_terms()]
    signatures = [(name, parameters(function)) for name, function in public_functions()]
    wrong = []
    for call in filter(None, calls):
        shown = re.findall(r"(?:^|, )(\w+)", call[2])
        forms = [true for name, true in signatures if name == call[1]]
        if forms and not any(shown == true[: len(shown)] for true in forms):
            wrong.append(call[0])
    assert wrong == []


def undocumented_options(command, page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    documented = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))
    # playing.md says once, for all commands, that these two are the same.
    documented |= {"--output"} if "-o" in documented else set()
    names = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
    return {name for name in names if name.startswith("-")} - documented


def test_every_command_and_option_is_documented():
    root = typer.main.get_command(app)
    pages = {name: page for page, names in COMMANDS_BY_PAGE.items() for name in names}
    overview = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    assert set(root.commands) == set(pages) == set(re.findall(r"`veldheer (\w+)", overview))
    assert undocumented_options(root, "playing.md") == set()
    for name, page in pages.items():
        assert undocumented_options(root.commands[name], page) == set(), name


def test_a_board_loads_no_heavy_library():
    code = "import sys, veldheer; veldheer.Board(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "veldheer._native" in loaded
    assert not loaded & {"pydantic", "rich", "typer", "babel", "cython"}
