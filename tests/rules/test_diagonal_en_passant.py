"""En passant after a double step that goes diagonally, as a Berolina pawn's does."""

import re
from random import Random

import pytest

from support.exercises import printed_topics
from support.paths import TESTS
from support.referee.passing import Position, name
from veldheer import Board, Engine, InvalidFenError, Limit
from veldheer.board.games import rules_from_text
from veldheer.workshop.findings.collect import findings_of

TEXT = (TESTS / "cases/definitions/berolina.toml").read_text(encoding="utf-8")
DIAGONALS = '["forward-left", "forward-right"]'
CAPTURE = '{ directions = "forward", only = "capture" }'
BEROLINA = rules_from_text("berolina.toml", TEXT)
# Its pawns move straight or to their right, and capture to their left.
LOPSIDED = rules_from_text(
    "lopsided.toml",
    TEXT.replace(DIAGONALS, '["forward", "forward-right"]').replace(
        CAPTURE, CAPTURE.replace("forward", "forward-left")
    ),
)
# Either white pawn can have come over d3.
TWO_FIT = "4k3/8/8/8/2PpP3/8/8/4K3 b - {} 0 1"


def after(fen, moves):
    board = Board(fen, game=BEROLINA)
    for move in moves.split():
        board.push_uci(move)
    return board


def test_the_pawn_is_captured_on_the_cell_that_it_passed():
    board = after("4k3/8/8/8/3p4/8/2P5/4K3 w - - 0 1", "c2e4")
    fen = "4k3/8/8/8/3pP3/8/8/4K3 b - d3 0 1"
    assert board.fen() == fen
    assert str(Engine().play(board, Limit(depth=3))) == "d4d3"
    assert str(board.push_san("dxd3")) == "d4d3"
    assert board.fen() == "4k3/8/8/8/8/3p4/8/4K3 w - - 0 2"
    board.pop()
    assert board.fen() == fen


def crowded_start(dice, rules, moves, captures):
    """Pawns about to pass each other, among line pieces that pin them."""
    while True:
        pieces = {
            (x, y): pawn
            for y, pawn in ((1, "P"), (3, "p"), (4, "P"), (6, "p"))
            for x in dice.sample(range(8), 4)
        }
        free = [(x, y) for x in range(8) for y in range(8) if (x, y) not in pieces]
        pieces |= zip(dice.sample(free, 6), "KkQqRb", strict=True)
        if not Position(pieces, True, moves, captures).can_take_king():
            ranks = ("".join(pieces.get((x, y), "1") for x in range(8)) for y in range(7, -1, -1))
            placement = re.sub("1+", lambda gap: str(len(gap[0])), "/".join(ranks))
            board = Board(f"{placement} w - - 0 1", game=rules)
            return board, Position(pieces, True, moves, captures)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "moves", "captures"), [(BEROLINA, (-1, 1), (0,)), (LOPSIDED, (0, 1), (-1,))]
)
def test_moves_fen_and_san_agree_with_a_slow_referee(rules, moves, captures):
    dice, captured = Random(1), 0
    for _ in range(40):
        board, position = crowded_start(dice, rules, moves, captures)
        for _ in range(5):
            turns, again = position.turns(), Board(board.fen(), game=rules)
            assert {str(move) for move in board.legal_moves} == set(turns), board.fen()
            for move in board.legal_moves:
                assert again.push_san(board.san(move)) == move
                expected = {name(cell): p for cell, p in turns[str(move)].pieces.items()}
                assert {cell: str(p) for cell, p in again.piece_map().items()} == expected
                again.pop()
            captured += board.fen().split()[3] != "-"
            if not turns:
                break
            move = dice.choice([m for m in turns if turns[m].passing[0]] or list(turns))
            board.push_uci(move)
            position = turns[move]
    assert captured > 30


def test_perft_agrees_with_a_slow_referee():
    pieces = {(0, 0): "K", (2, 1): "P", (4, 1): "P", (3, 3): "p", (7, 3): "k", (0, 3): "R"}
    board = Board("8/8/8/8/R2p3k/8/2P1P3/K7 w - - 0 1", game=BEROLINA)
    assert board.perft(3) == Position(pieces, True, (-1, 1), (0,)).perft(3)


def test_a_fen_says_which_of_two_pawns_passed():
    board = after("4k3/8/8/8/2Pp4/8/2P5/4K3 w - - 0 1", "c2e4")
    assert board.fen() == TWO_FIT.format("d3e4")
    assert after(TWO_FIT.format("d3e4"), "d4d3").fen().startswith("4k3/8/8/8/2P5/3p4/")
    assert after(TWO_FIT.format("d3c4"), "d4d3").fen().startswith("4k3/8/8/8/4P3/3p4/")
    assert after("4k3/8/8/8/3pP3/8/8/4K3 b - d3e4 0 1", "").fen().split()[3] == "d3"
    with pytest.raises(InvalidFenError, match=r"two pieces .* write d3e4 or d3c4"):
        after(TWO_FIT.format("d3"), "")
    for field in ("d3d4", "d3e", "e3", "z9e4"):
        with pytest.raises(InvalidFenError, match="no pawn can just have passed"):
            after(TWO_FIT.format(field), "")


def test_the_chance_makes_a_position_another_one():
    shuffle = " e8d8 e1d1 d8e8 d1e1"
    board = after("4k3/8/8/8/3p4/8/2P5/4K3 w - - 0 1", "c2e4" + 2 * shuffle)
    assert not board.is_repetition(3)
    assert after("4k3/8/8/8/7p/8/2P5/4K3 w - - 0 1", "c2e4" + 2 * shuffle).is_repetition(3)


@pytest.mark.parametrize(
    ("fen", "moves", "reason"),
    [
        ("8/8/8/8/R2p3k/8/2P5/K7 w - - 0 1", "c2e4", "in check from the piece R on a4"),
        ("4k3/8/8/8/3p4/8/2P5/4K3 w - - 0 1", "c2e4 e8d8 e1d1", "e4 can be captured en passant"),
    ],
)
def test_a_refused_capture_is_explained(fen, moves, reason):
    assert reason in after(fen, moves).explain("d4d3")


def test_the_rules_page_names_the_diagonal_step():
    def words(rules):
        topic = printed_topics(rules)["en-passant"]
        return " ".join(phrase.render("en") for phrase in topic.text)

    assert "diagonally" in words(BEROLINA)
    assert "diagonally" not in words(Board().rules)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("", "", None),
        ("distance = 2", "distance = 3", "no piece that has it can go two cells forward"),
        (f", {CAPTURE}", "", "no enemy piece that has it can capture"),
        (CAPTURE, CAPTURE.replace(" }", ', from_zone = "second rank" }'), "no enemy piece"),
        (
            "[{ leap = [2, 1] }]",
            '[{ leap = [2, 1], only = "move" }]\nen_passant = true',
            "no double",
        ),
    ],
)
def test_check_says_where_it_never_applies(old, new, cause):
    assert old in TEXT
    findings = [f for f in findings_of(TEXT.replace(old, new)) if "en_passant" in f.path]
    assert [cause in finding.message.render("en") for finding in findings] == [True] * bool(cause)
