"""Moves as people type them."""

import pytest

from veldheer import Board
from veldheer.board.spelling import promotions_meant, push_typed
from veldheer.errors import AmbiguousMoveError, MoveError

FEN = "4k3/P7/8/2p5/1P1P4/2p5/1P1B4/4K1NR w - - 0 1"


def played(text, fen=FEN, game="chess", language="en"):
    board = Board(fen, game=game)
    push_typed(board, text, language)
    return board.pop_step()


@pytest.mark.parametrize(
    ("step", "texts"),
    [
        ("g1f3", ["Nf3", "nf3", "NF3", "♘f3", "♞ f3", "Ng1\u2013f3", "G1F3", "g1 f3", "nf3!"]),
        ("b2c3", ["bxc3", "BXC3", "b\u00d7c3", "b2:c3", "♙xc3"]),
        ("d2c3", ["Bxc3", "Lxc3", "lxc3"]),
        ("a7a8q", ["a8=q", "a8Q+", "A7A8Q", "a8(Q)", "a8/D", "a8=♕"]),
    ],
)
def test_a_move_has_many_spellings(step, texts):
    assert {text: played(text) for text in texts} == dict.fromkeys(texts, step)


@pytest.mark.parametrize("text", ["o-o", "OO", "0-0", "Ke1-g1", "KE1G1"])
def test_castling_has_many_spellings(text):
    assert played(text, "4k3/8/8/8/8/8/8/4K2R w K - 0 1") == "e1g1"


@pytest.mark.parametrize(("text", "step"), [("p*e5", "P@e5"), ("C6C7+", "c6c7+"), ("pc7", "c6c7")])
def test_shogi_has_its_own_signs(text, step):
    assert played(text, "4k4/9/9/2P6/9/9/9/9/4K4 b P 1", "shogi") == step


def test_a_word_with_two_meanings_is_refused():
    with pytest.raises(AmbiguousMoveError, match="it could be b4c5 or d4c5"):
        played("♙xc5")


def test_the_pawns_letter_moves_no_dutch_knight():
    assert played("Pf3", language="nl") == "g1f3"
    with pytest.raises(MoveError):
        played("Pf3")


def test_a_promotion_without_its_piece_could_be_each():
    assert promotions_meant(Board(FEN), "A8", "nl") == ["a7a8q", "a7a8r", "a7a8b", "a7a8n"]
