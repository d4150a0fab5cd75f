"""`UciEngine`, with a scripted engine, with our own, and with Debian's two Stockfishes."""

import os
import shlex
import shutil
import sys
import threading

import chess.engine
import pytest

import veldheer
from support.matching import has_ended, scripted, wait_for
from veldheer import Board, EngineError, Limit, Move, UciEngine
from veldheer.engine.outside import client

QUICK = Limit(depth=1)
MATE_IN_TWO = "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1"


def scripted_engine(*arguments, **settings):
    return UciEngine(shlex.split(scripted(*arguments)), **settings)


def installed(name):
    path = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    return path or pytest.skip(f"{name} is not installed")


def test_stockfish_finds_a_mate_and_is_told_what_we_mean():
    with UciEngine(installed("stockfish"), options={"hash": 1, "Ponder": False}) as engine:
        assert engine.name.startswith("Stockfish")
        board = Board(MATE_IN_TWO)
        found = engine.analyse(board, Limit(depth=8), multipv=3)
        ours = veldheer.Engine(hash_mb=1).analyse(board, Limit(depth=8))
        assert found.lines[0] == ours.lines[0]
        assert (len({line.moves[0] for line in found.lines}), found.depth) == (3, 8)
        assert found.nodes > 0
        board.push(found.move)
        assert engine.analyse(board, Limit(time=0.02)).wins_in == -1
        assert engine.play(Board(), QUICK, root_moves=["h2h3"]) == Move("h2h3")
        assert engine.play(Board(), Limit(mate=0)) in Board().legal_moves

        # Stockfish would stop reading the moves at the null turn.
        board = Board("6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1")
        board.push(Move.null())
        assert engine.play(board, Limit(depth=4)) == Move("a1a8")
        with pytest.raises(EngineError, match=r"Stockfish.*does not offer the game xiangqi"):
            engine.play(Board(game="xiangqi"), QUICK)


@pytest.mark.slow
def test_fairy_stockfish_goes_from_game_to_game():
    with UciEngine(installed("fairy-stockfish")) as engine:
        for game in ("crazyhouse", "chess960", "minishogi", "chess"):
            board = Board(game=game)
            for _ in range(12):
                board.push(engine.play(board, Limit(nodes=200)))


def test_our_own_engine_gives_whole_turns_and_their_steps():
    board = Board(game="diamonds")
    with UciEngine([sys.executable, "-m", "veldheer", "uci"]) as engine:
        found = engine.analyse(board, Limit(depth=3), multipv=2)
    assert found.lines == veldheer.Engine().analyse(board, Limit(depth=3), multipv=2).lines


def test_a_limit_and_options_are_passed_on_and_faulty_requests_are_not(tmp_path):
    log = tmp_path / "log"
    with scripted_engine("--log", log, options={"ownbook": False}) as engine:
        engine.play(Board(), Limit(white_clock=2, white_inc=0.1, remaining_moves=5, nodes=0))
        engine.play(Board(), Limit(mate=1))
        over, mid_turn = Board("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"), Board(game="diamonds")
        mid_turn.push_step("b2b3")
        for board, limit, moves, complaint in [
            (over, QUICK, None, "the game is over"),
            (mid_turn, QUICK, None, "a turn is under way"),
            (Board(), Limit(black_clock=1), None, "never end"),
            (Board(), QUICK, ["e2e5"], "e2e5"),
        ]:
            with pytest.raises(veldheer.VeldheerError, match=complaint):
                engine.play(board, limit, root_moves=moves)
    lines = log.read_text().splitlines()
    assert [line for line in lines if line.startswith(("go", "setoption"))] == [
        "setoption name OwnBook value false",
        "setoption name UCI_Variant value chess",
        "go wtime 2000 winc 100 binc 0 movestogo 5 nodes 1",
        "go depth 14 mate 1",
    ]
    assert (lines.count("uci"), lines[-1]) == (1, "quit")
    with pytest.raises(EngineError, match="has been closed"):
        engine.play(Board(), QUICK)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"Hsh": 8}, 'the engine "Scripted": it has no option "Hsh"'),
        ({"UCI_Variant": "chess\nquit"}, "one line"),
        ({"MultiPV": 2}, "set for each search"),
    ],
)
def test_an_option_that_would_not_work_is_refused(options, complaint):
    with pytest.raises(EngineError, match=complaint):
        scripted_engine(options=options)


@pytest.mark.parametrize(
    ("command", "kind", "complaint"),
    [
        ("no-such-engine", EngineError, '"no-such-engine" cannot be started'),
        ([], EngineError, "give the path"),
        ([sys.executable, "-Sc", ""], veldheer.EngineTerminatedError, "before it said uciok"),
    ],
)
def test_a_program_that_is_no_engine_is_refused(command, kind, complaint):
    with pytest.raises(kind, match=complaint):
        UciEngine(command)


@pytest.mark.parametrize(
    ("fault", "limit", "kind", "complaint"),
    [
        ("crash", QUICK, veldheer.EngineTerminatedError, "ended before it said bestmove"),
        ("hang", QUICK, veldheer.EngineTimeoutError, "did not say bestmove in time"),
        ("babble", Limit(time=0.01), veldheer.EngineTimeoutError, "did not say bestmove in time"),
        ("illegal", QUICK, EngineError, 'played "a1h8" in rnbq.*, which is not legal'),
        ("pass", QUICK, EngineError, "found no move"),
    ],
)
def test_a_fault_ends_the_program_and_the_next_call_starts_it_afresh(
    tmp_path, monkeypatch, fault, limit, kind, complaint
):
    mark = tmp_path / "failed"
    monkeypatch.setattr(client, "STOP_SECONDS", 0.05)
    with scripted_engine("--fault", fault, "--once", mark) as engine:
        engine.new_game(Board().rules)
        with monkeypatch.context() as impatient:
            if kind is veldheer.EngineTimeoutError:
                impatient.setattr(engine, "_timeout", 0.2)
            with pytest.raises(kind, match=f'the engine "Scripted": it .*{complaint}'):
                engine.play(Board(), limit)
        mark.touch()
        assert has_ended(mark)
        assert engine.play(Board(), QUICK) == Move("a2a3")


def test_a_long_search_goes_on_while_the_engine_gives_signs_of_life(monkeypatch):
    with scripted_engine("--fault", "deep") as engine:
        engine.new_game(Board().rules)
        monkeypatch.setattr(engine, "_timeout", 0.5)
        assert engine.play(Board(), QUICK) == Move("e2e4")


def test_closing_from_another_thread_ends_a_search(tmp_path):
    mark = tmp_path / "failed"
    engine = scripted_engine("--fault", "hang", "--once", mark)
    closer = threading.Thread(target=lambda: (wait_for(mark.exists), engine.close()))
    closer.start()
    with pytest.raises(EngineError, match="has been closed"):
        engine.play(Board(), QUICK)
    closer.join()
    assert has_ended(mark)


def test_an_engine_that_nobody_closes_is_ended_too(tmp_path):
    engine = scripted_engine("--log", tmp_path / "log")
    del engine
    assert (tmp_path / "log").read_text().endswith("quit\n")


def test_an_analysis_starts_with_the_move_that_was_played():
    says = [
        "info depth 4 multipv 1 score cp 30 pv e2e4 e7e5",
        "info depth 4 multipv 2 score cp -99999999 upperbound pv d2d4 d7d5 d4d5 nodes 12",
        "info string score mate 1 pv a2a3",
        "bestmove d2d4",
    ]
    with scripted_engine("--says", "\n".join(says)) as engine:
        (line,) = engine.analyse(Board(), QUICK).lines
        assert (line.moves, line.score) == ((Move("d2d4"), Move("d7d5")), -20_000)
        with pytest.raises(EngineError, match="not in root_moves"):
            engine.play(Board(), QUICK, root_moves=["e2e4"])


def test_a_move_without_a_score_is_no_analysis():
    with scripted_engine("--says", "bestmove e2e4") as engine:
        assert engine.play(Board(), QUICK) == Move("e2e4")
        with pytest.raises(EngineError, match="no score"):
            engine.analyse(Board(), QUICK)


def test_arguments_as_for_python_chess_are_named_and_leave_the_engine_running():
    with scripted_engine() as engine:
        for search in (engine.play, engine.analyse):
            for limit, name in (
                (0.1, "float"),
                (0, "int"),
                (chess.engine.Limit(1), "chess.engine"),
            ):
                with pytest.raises(TypeError, match=rf"such as Limit\(time=0.1\), not {name}"):
                    search(Board(), limit)
            with pytest.raises(TypeError, match=r"expected a veldheer\.Board, not chess\.Board"):
                search(chess.Board(), QUICK)
        assert engine.play(Board(), QUICK) in Board().legal_moves
