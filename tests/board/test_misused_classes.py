"""The public classes refuse values that mean nothing, and survive a skipped `__init__`."""

import copy
import inspect
import itertools
import pickle
import subprocess
import sys
from contextlib import suppress

import chess
import pytest

import veldheer
from support.paths import BUILTIN, TESTS
from veldheer import BLACK, WHITE, Board, Move, Piece


def run_alone(code):
    """In a process that has loaded no designs, and whose crash spares the other tests."""
    done = subprocess.run([sys.executable, "-c", code], cwd=TESTS, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *((text, "another cell") for text in ("e2e2", "a1a1", "e8e8q", "B@a1,b2b2")),
        *((text, "no board has") for text in ("e2e99", "a24a1", "P@a30")),
        *((text, "exactly one") for text in ("e2e4,e7e5", "end", "d3=1", "give:A", "e2e4,win")),
        ("P@a1,P@a2", "exactly one"),
        ("d2d3,end,d3=1", "follow the end"),
    ],
)
def test_a_move_that_no_game_has_is_refused(text, words):
    for make in (Move, Move.from_uci):
        with pytest.raises(veldheer.InvalidMoveError, match=words):
            make(text)
    assert text not in Board().legal_moves


@pytest.mark.parametrize(
    "text", ["0000", "e1h1", "c7c8s", "c7c8+", "P@e5", "win", "B@a1,a1a2,give:A", "w23a1,a1=2"]
)
def test_a_move_that_only_looks_odd_is_kept(text):
    assert pickle.loads(pickle.dumps(Move(text))).uci() == text


@pytest.mark.slow
def test_a_promotion_needs_a_game_that_has_it():
    run_alone("import board.test_misused_classes as tests; tests.promote_to_x()")


def promote_to_x():
    from support.generated_games import rules_from_text

    for text in ("e7e8x", "e7e8z", "e7e8p"):
        with pytest.raises(veldheer.InvalidMoveError, match="nothing promotes to"):
            Move(text)
    known = set(veldheer.board.turn_text._promotion_letters)
    for game in veldheer.games():
        Board(game=game)
    assert veldheer.board.turn_text._promotion_letters == known

    chess = BUILTIN / "chess.toml"
    design = chess.read_text("utf-8").replace('to = ["Q",', 'to = ["X", "Q",')
    design += '[pieces.X]\nname = { en = "camel" }\nmoves = [{ leap = [3, 1] }]\n'
    board = Board("k7/4P3/8/8/8/8/8/K7 w - - 0 1", game=rules_from_text(design))
    assert Move("e7e8x") in board.legal_moves


@pytest.mark.parametrize(
    ("values", "words"),
    [
        *(((letter, WHITE), "letter") for letter in (6, None, "", "n", "KQ", "+", "♞", ["K"])),
        *((("K", color), "colour") for color in ("white", None, 2)),
        *((("K", WHITE, facing), "facing") for facing in (8, -1, "4", 0.5, True)),
    ],
)
def test_a_piece_that_no_game_has_is_refused(values, words):
    with pytest.raises(veldheer.VeldheerError, match=words):
        Piece(*values)


def test_a_piece_is_still_a_named_tuple():
    piece = Piece("+P", BLACK)
    assert pickle.loads(pickle.dumps(piece)) == copy.copy(piece) == ("+P", False, None)
    assert repr(piece._replace(facing=4)) == "Piece(letter='+P', color=False, facing=4)"
    with pytest.raises(veldheer.VeldheerError):
        piece._replace(letter=6)


@pytest.mark.parametrize("method", [Board.push, Board.san, Board.usi])
def test_a_move_of_python_chess_is_named_as_such(method):
    board = Board(game="shogi")
    with pytest.raises(TypeError, match=r"expected a veldheer\.Move or its text, .* chess\.Move"):
        method(board, chess.Move.from_uci("e3e4"))
    assert method(board.copy(), "e3e4") == method(board, Move("e3e4"))


def test_the_text_of_the_null_move_skips_no_turn():
    with pytest.raises(veldheer.IllegalMoveError):
        Board().push("0000")


def test_a_board_without_init_says_so():
    class Forgetful(Board):
        def __init__(self):
            pass

    for call in (lambda board: board.usi(Move("e2e4")), Board.reset, Board.fen, str, repr):
        with pytest.raises(TypeError, match="__init__ was not called"):
            call(Forgetful())


def test_nothing_crashes_on_an_object_without_init():
    run_alone("import board.test_misused_classes as tests; tests.use_blank_objects()")


def use_blank_objects():
    public = [getattr(veldheer, name) for name in veldheer.__all__]
    blanks = []
    for cls in (c for c in public if inspect.isclass(c) and not issubclass(c, BaseException)):
        with suppress(TypeError):
            blanks.append(cls.__new__(cls))
    assert {Board, Move, veldheer.Game} <= set(map(type, blanks))
    values = [None, True, "e2e4", "7g7f", Move("e2e4"), [Move("e2e4")], Board(), *blanks]
    operators = [str, repr, hash, bool, len, list, copy.copy, copy.deepcopy, pickle.dumps]

    def attempt(function, *arguments):
        try:
            return function(*arguments)
        except SystemError:
            raise
        except Exception:
            return None

    for owner in (*blanks, Board(), veldheer.Game()):
        for operator in operators:
            attempt(operator, owner)
        for name in ("__eq__", *(name for name in dir(owner) if name[0] != "_")):
            method = attempt(getattr, owner, name)
            for count in range(3) if callable(method) else ():
                for arguments in itertools.product(values, repeat=count):
                    attempt(method, *arguments)
