"""python-chess's engine client drives `veldheer uci`, and checks each move that it is sent."""

import sys

import chess
import pytest
from chess.engine import INFO_ALL, Limit, Mate, SimpleEngine


@pytest.fixture(scope="module")
def engine():
    with SimpleEngine.popen_uci([sys.executable, "-m", "veldheer", "uci"], timeout=60) as engine:
        yield engine
        engine.quit()
        assert engine.returncode.result() == 0


@pytest.fixture(autouse=True)
def _the_client_has_no_complaint(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


@pytest.mark.slow
@pytest.mark.parametrize("number", [None, 0, 959])
def test_it_plays_a_game(engine, number):
    board = chess.Board() if number is None else chess.Board.from_chess960_pos(number)
    while not board.is_game_over() and board.ply() < 60:
        played = engine.play(board, Limit(nodes=300), game=number, info=INFO_ALL)
        assert "string" not in played.info
        assert played.move in board.legal_moves
        board.push(played.move)


def test_it_ponders_on_a_clock_with_hits_and_misses(engine):
    board = chess.Board()
    clocks = Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, depth=4, remaining_moves=20)
    for is_hit in (True, False, True, True, False):
        played = engine.play(board, clocks, ponder=True, info=INFO_ALL)
        assert "string" not in played.info
        assert played.move in board.legal_moves
        board.push(played.move)
        other = next(move for move in board.legal_moves if move != played.ponder)
        board.push(played.ponder if is_hit and played.ponder else other)
    engine.ping()


def test_it_gives_mates_for_and_against(engine):
    board = chess.Board("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1")
    info = engine.analyse(board, Limit(mate=2))
    assert (info["score"].relative, len(info["pv"])) == (Mate(2), 3)
    assert {"depth", "seldepth", "nodes", "nps", "hashfull", "time"} <= info.keys()
    board.push(info["pv"][0])
    assert engine.analyse(board, Limit(depth=5))["score"].relative == Mate(-1)


def test_multipv_gives_different_moves_with_the_best_first(engine):
    board = chess.Board("4k3/ppp5/8/3q1n2/4P3/8/PPP5/4K1N1 w - - 0 1")
    lines = engine.analyse(board, Limit(depth=4), multipv=3)
    assert len({line["pv"][0] for line in lines}) == 3
    assert lines[0]["pv"][0].uci() == "e4d5"
    scores = [line["score"].relative for line in lines]
    assert scores == sorted(scores, reverse=True)


def test_root_moves_are_kept_to(engine):
    moves = {chess.Move.from_uci("a2a3"), chess.Move.from_uci("h2h4")}
    lines = engine.analyse(chess.Board(), Limit(depth=3), multipv=5, root_moves=moves)
    assert {line["pv"][0] for line in lines} == moves


def test_it_castles_in_chess960(engine):
    board = chess.Board("4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1", chess960=True)
    move = engine.play(board, Limit(depth=3)).move
    assert board.san(move) == "O-O#"


def test_an_endless_analysis_on_two_threads_can_be_stopped(engine):
    with engine.analysis(chess.Board(), options={"Threads": 2, "Hash": 4}) as analysis:
        assert next(info for info in analysis if info["depth"] >= 3)["pv"]
    assert analysis.wait().move in chess.Board().legal_moves
