"""A promotion in the terminal, where turning the piece over is one of the choices."""

import pytest
from typer.testing import CliRunner

from veldheer.cli.main import app

DEFINITION = """
format = 1
id = "row"
name.en = "Row"
start = "P4p w - - 0 1"
board.grid = ". . . . . ."
zones.far = { white = ["b1"], black = ["e1"] }
ending.no_moves = "loss"

[pieces.P]
name.en = "pawn"
moves = [{ directions = "all" }]
promotion = { zone = "far", to = ["+P", "Q"] }

[pieces."+P"]
name.en = "tokin"
moves = [{ directions = "all" }]

[pieces.Q]
name.en = "Queen"
moves = [{ directions = "all" }]
"""


@pytest.mark.parametrize(("answer", "letter"), [("+p", "+P"), ("tokin", "+P"), ("queen", "Q")])
def test_the_piece_is_chosen_by_letter_or_name(tmp_path, answer, letter):
    file = tmp_path / "row.toml"
    file.write_text(DEFINITION)
    words = ["play", str(file), "--black", "human", "--language", "en"]
    result = CliRunner().invoke(app, words, input=f"a1b1\n{answer}\n")
    assert f"White plays Pb1={letter}" in result.stdout
