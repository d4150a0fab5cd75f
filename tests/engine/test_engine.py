import random
import threading
from unittest.mock import Mock

import pytest

import veldheer
from support.generated_games import SHOGI_SEEDS, generated_definition
from support.shipped import FEATURED, FIRST_EIGHT, TELLING
from veldheer import Board, Engine, Limit
from veldheer.engine.draws import accepts_draw
from veldheer.engine.engine import new_searcher
from veldheer.engine.levels import LEVELS
from veldheer.engine.timing import allowance_for

DIAMONDS_MIDDLE = (
    "L(3)S(0)2L(0)1/2l(2)2l(1)/3S(2)2/6/d(4)1s(4)3/2D(4)X(2)R(2)1[TTXrsttxx] b - - 9 46"
)


def analyse(fen, game="chess", nodes=100_000, **options):
    return Engine().analyse(Board(fen, game=game), Limit(nodes=nodes), **options)


def play_out(board, choose):
    while not board.is_game_over(claim_draw=True):
        for step in choose(board):
            board.push_step(step)
    return board.outcome(claim_draw=True)


def test_it_mates_in_two_with_a_sacrifice():
    found = analyse("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1")
    assert list(map(str, found.lines[0].moves)) == ["e2e8", "a8e8", "e1e8"]
    assert found.wins_in == 2
    assert found.lines[0].expectation == pytest.approx(1)


def test_it_counts_the_turns_until_it_is_mated():
    assert analyse("r3R1k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 1 1").wins_in == -1


def test_it_underpromotes_to_fork_king_and_queen():
    assert str(analyse("8/2q1P1k1/8/8/8/8/P7/K7 w - - 0 1").move) == "e7e8n"


def test_quiescence_keeps_the_queen_from_a_defended_pawn():
    board = Board("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1")
    assert str(Engine().play(board, Limit(depth=1))) != "d1d5"


def test_it_does_not_pass_where_only_pawns_are_left():
    """Whoever is to move must give up the pawn; with a null move, neither would."""
    found = analyse("8/8/8/3pK3/2kP4/8/8/8 w - - 0 1", nodes=300_000)
    assert found.score < -200


def test_a_lost_side_steers_into_a_repetition():
    board = Board("1k6/8/8/8/8/8/r1q5/6NK w - - 0 1")
    for uci in ("g1f3", "b8a8", "f3g1", "a8b8") * 2:
        board.push_uci(uci)
    found = Engine().analyse(board, Limit(nodes=50_000))
    assert (found.steps, found.score) == (("g1f3",), 0)


def test_a_position_that_stood_once_before_the_search_is_no_draw_yet():
    board = Board("1nb1kbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ -")
    for san in ("Nf3", "Nf6", "Ng1"):
        board.push_san(san)
    assert Engine().analyse(board, Limit(depth=6)).score < -500


def can_force_a_win(board, turns):
    for move in board.legal_moves:
        board.push(move)
        wins = turns > 1 or not board.legal_moves
        for reply in board.legal_moves if turns > 1 else ():
            board.push(reply)
            wins = can_force_a_win(board, turns - 1)
            board.pop()
            if not wins:
                break
        board.pop()
        if wins:
            return True
    return False


def test_it_claims_no_win_in_diamonds_that_a_rotation_escapes():
    board = Board("6/6/1l(3)1L(5)2/4R(0)1/6/2s(4)2r(2)[] w - - 0 1", game="diamonds")
    assert not can_force_a_win(board, 2)
    for depth in range(1, 9):
        assert Engine().analyse(board, Limit(depth=depth)).wins_in not in (1, 2)


def test_a_level_does_not_inherit_what_another_found():
    board, engine = Board(), Engine()
    engine.analyse(board, Limit(nodes=20_000))
    engine.level = 4
    assert engine.analyse(board, Limit()).lines == Engine(level=4).analyse(board, Limit()).lines


def test_a_mate_on_the_hundredth_half_move_outranks_the_draw():
    assert analyse("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", nodes=2000).wins_in == 1


def test_it_captures_the_king_where_that_wins():
    assert str(analyse("3k4/4s3/8/3J2K1/8/8/8/2P3P1 b - - 50 196", "smess8").move) == "e7g5"


def test_it_finds_the_turn_that_leaves_a_diamonds_opponent_without_moves():
    fen = "5l(7)/x(4)l(7)3L(0)/t(0)5/2s(2)S(5)2/3x(2)2/5X(2)[DLRSTTXdrst] b - - 3 50"
    board = Board(fen, game="diamonds")
    board.push(analyse(fen, "diamonds").move)
    assert board.outcome() == (veldheer.Termination.NO_MOVES, False)


def test_in_mid_turn_it_finishes_the_turn_and_gives_back_the_least_valuable_piece():
    board = Board(
        "1dc2k1Be/B2aab2b/b2b5/1a2Ab3/2e2Bd2/B1DBB3B/E3KA1DE[AACCabbc] b Gg - 4 30", game="lines"
    )
    board.push_step("c3c2")
    found = Engine(weights="derived").analyse(board, Limit(nodes=50_000))
    assert (found.steps, str(found.move)) == (("give:A",), "c3c2,give:A")


@pytest.mark.slow
@pytest.mark.parametrize("weights", ["trained", "derived"])
@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "8/8/8/4k3/8/8/8/KR6 w - - 0 1"])
def test_it_mates_a_lone_king(fen, weights):
    engine = Engine(weights=weights)
    outcome = play_out(Board(fen), lambda board: engine.analyse(board, Limit(nodes=20_000)).steps)
    assert outcome == (veldheer.Termination.CHECKMATE, True)


@pytest.mark.slow
def test_wins_that_earlier_games_left_in_the_table_do_not_grow_without_end():
    engine, promised = Engine(), []

    def choose(board):
        analysis = engine.analyse(board, Limit(nodes=20_000))
        promised.append(abs(analysis.wins_in or 0))
        return analysis.steps

    for rank in ("KR6", "K1R5", "K2R4", "1K1R4", "1K3R2", "2K3R1", "3K3R", "R3K3"):
        for king in ("3k4", "5k2"):
            outcome = play_out(Board(f"8/8/8/{king}/8/8/8/{rank} b - - 0 1"), choose)
            assert outcome == (veldheer.Termination.CHECKMATE, True)
    assert 0 < max(promised) <= 50


@pytest.mark.parametrize(
    ("game", "color"),
    [*((game, True) for game in FEATURED), *((game, False) for game in FIRST_EIGHT)],
)
def test_it_beats_random_play(game, color):
    dice, engine = random.Random(1), Engine()

    def choose(board):
        if board.turn == color:
            return engine.analyse(board, Limit(nodes=4000)).steps
        return [dice.choice(board.legal_steps)]

    assert play_out(Board(game=game), choose).winner is color


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(40), *SHOGI_SEEDS])
def test_every_line_is_legal_in_any_definition_at_any_level(seed, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(generated_definition(seed), encoding="utf-8")
    board, dice = Board(game=veldheer.load_rules(path)), random.Random(seed)
    engine = Engine(seed=seed, hash_mb=1, threads=1 + seed % 2)
    while board.ply() < 30 and board.legal_moves:
        engine.level = dice.choice([1, 4, 10, 10])
        limit = Limit(nodes=dice.choice([1, 40, 3000]))
        found = engine.analyse(board, limit, multipv=dice.choice([1, 1, 3]))
        for line in found.lines:
            ahead = board.copy()
            for move in line.moves:
                ahead.push(move)
        ply = board.ply()
        for step in found.steps:
            board.push_step(step)
        assert (board.ply(), board.peek()) == (ply + 1, found.move)


@pytest.mark.parametrize("limit", [Limit(nodes=0), Limit(time=0), Limit(black_clock=0)])
def test_it_has_a_whole_turn_however_soon_it_is_stopped(limit):
    board = Board(DIAMONDS_MIDDLE, game="diamonds")
    found = Engine().analyse(board, limit)
    assert found.nodes <= 128
    assert board.fen() == DIAMONDS_MIDDLE
    assert found.move in board.legal_moves


def test_the_node_limit_holds_with_sixty_queens():
    fen = "kq1qqqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQ1QK w - - 0 1"
    assert analyse(fen, nodes=20_000).nodes == 20_000


@pytest.mark.parametrize("game", ["chess", "diamonds"])
def test_the_node_limit_is_exact_wherever_it_falls(game):
    engine = Engine(hash_mb=1)
    for nodes in range(9000, 9060):
        assert engine.analyse(Board(game=game), Limit(nodes=nodes)).nodes == nodes


def test_the_depth_and_mate_limits_end_the_search():
    assert Engine().analyse(Board(), Limit(depth=5)).depth == 5
    assert (
        Engine().analyse(Board("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -"), Limit(mate=2)).wins_in == 2
    )
    assert Engine().analyse(Board(), Limit(mate=1)).wins_in is None


def test_several_lines_start_differently_and_come_best_first():
    lines = analyse(DIAMONDS_MIDDLE, "diamonds", nodes=30_000, multipv=3).lines
    assert len({line.steps[0] for line in lines}) == 3
    assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)


def test_there_are_no_more_lines_than_moves():
    assert len(analyse("7k/8/8/8/8/8/P7/K7 w - -", nodes=5000, multipv=50).lines) == 4


def test_root_moves_hold_the_search_to_whole_turns():
    turns = random.Random(1).sample(list(Board(DIAMONDS_MIDDLE, game="diamonds").legal_moves), 8)
    for turn in turns:
        assert analyse(DIAMONDS_MIDDLE, "diamonds", nodes=2000, root_moves=[turn]).move == turn
    assert analyse(DIAMONDS_MIDDLE, "diamonds", nodes=2000, root_moves=turns).move in turns
    with pytest.raises(veldheer.IllegalMoveError):
        analyse(None, root_moves=["e2e5"])


def test_a_restricted_search_leaves_nothing_false_behind():
    board, engine = Board("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), Engine()
    assert engine.analyse(board, Limit(depth=8), root_moves=["e1e2"]).wins_in != 1
    assert engine.analyse(board, Limit(depth=2)).wins_in == 1


def test_a_node_limit_gives_the_same_line_each_time_and_seeds_vary_it():
    def opening(engine):
        engine.new_game()
        return engine.analyse(Board(game="lines"), Limit(nodes=3000)).lines

    engine = Engine(seed=5)
    assert opening(engine) == opening(engine) == opening(Engine(seed=5))
    assert len({opening(Engine(seed=seed))[0].moves for seed in range(1, 12)}) > 1


def test_one_engine_plays_one_game_after_another():
    engine = Engine()
    for game in (*FIRST_EIGHT, *TELLING):
        board, limit = Board(game=game), Limit(nodes=2000)
        assert engine.analyse(board, limit).lines == Engine().analyse(board, limit).lines


def test_two_threads_find_the_mate_and_share_the_node_limit():
    engine = Engine(threads=2)
    assert engine.analyse(Board("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -"), Limit(depth=9)).wins_in == 2
    assert 10_000 <= engine.analyse(Board(), Limit(nodes=20_000)).nodes <= 20_000


def test_a_search_without_limits_reports_its_depths_and_can_be_cancelled():
    depths, is_deep = [], threading.Event()

    def hear(analysis):
        depths.append(analysis.depth)
        if analysis.depth == 6:
            is_deep.set()

    thinking = Engine(threads=2).start(Board(), on_progress=hear)
    assert is_deep.wait(60)
    assert not thinking.is_done
    thinking.stop()
    assert thinking.wait().depth == len(depths)
    assert depths == list(range(1, len(depths) + 1))


def test_limits_wait_for_the_ponder_hit():
    is_past_limit = threading.Event()
    thinking = Engine().start(
        Board(),
        Limit(time=0, nodes=1, depth=1),
        ponder=True,
        on_progress=lambda analysis: analysis.depth > 5 and is_past_limit.set(),
    )
    assert is_past_limit.wait(60)
    thinking.ponderhit()
    assert thinking.wait().depth > 5


def test_a_new_search_stops_the_old_one_which_can_no_longer_stop_the_new():
    engine = Engine()
    old = engine.start(Board())
    new = engine.start(Board(), Limit(nodes=50_000))
    assert old.is_done
    old.stop()
    assert new.wait().nodes == 50_000


def test_an_error_in_the_callback_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        Engine().start(Board(), on_progress=lambda _: 1 / 0).wait()


def test_level_one_sometimes_overlooks_a_capture_that_level_seven_always_sees():
    board = Board("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3")

    def takes_queen(level):
        engines = (Engine(level=level, seed=seed, hash_mb=1) for seed in range(30))
        return sum(str(engine.play(board, Limit())) == "f3h4" for engine in engines)

    assert 3 <= takes_queen(1) <= 22
    assert takes_queen(7) == 30


def test_each_level_thinks_at_least_as_well_as_the_one_below():
    for low, high in zip(list(LEVELS.values())[:-1], list(LEVELS.values())[1:], strict=True):
        assert high.noise < low.noise
        assert high.oversight <= low.oversight
        assert high.nodes is None or high.nodes >= low.nodes


@pytest.mark.parametrize("clock", [0, 0.005, 0.1, 5, 3600])
@pytest.mark.parametrize("increment", [0, 0.05, 30])
@pytest.mark.parametrize("remaining_moves", [None, 0, 1, 40])
def test_a_turn_never_gets_the_whole_clock(clock, increment, remaining_moves):
    limit = Limit(
        white_clock=9999, black_clock=clock, black_inc=increment, remaining_moves=remaining_moves
    )
    assert 0 <= allowance_for(limit, False, 0.01).most <= 0.5 * clock


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Engine(level=11), "level must be from 1 to 10"),
        (lambda: Engine(threads=0), "threads must be from 1"),
        (lambda: Engine(hash_mb=0), "hash_mb must be from 1"),
        (lambda: Engine(without=["luck"]), "there is no technique"),
        (lambda: Limit(time=float("nan")), "time must be a number"),
        (lambda: Limit(nodes=-1), "nodes must be a number"),
        (lambda: Engine().analyse(Board(), multipv=0), "multipv must be from 1"),
        (lambda: analyse("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"), "the game is over"),
    ],
)
def test_faulty_settings_are_refused_with_their_cause(make, cause):
    with pytest.raises(veldheer.VeldheerError, match=cause):
        make()


def test_it_accepts_a_draw_only_when_it_is_worse():
    board = Board("4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1")
    assert accepts_draw(board, False, seconds=0.05)
    assert not accepts_draw(board, True, seconds=0.05)


def test_a_search_looks_once_for_a_turn_to_fall_back_on(monkeypatch):
    searchers = []

    def watched(*arguments):
        searchers.append(Mock(wraps=new_searcher(*arguments)))
        return searchers[-1]

    monkeypatch.setattr("veldheer.engine.engine.new_searcher", watched)
    assert str(analyse("7k/8/8/8/8/8/6q1/7K w - - 0 1", nodes=100).move) == "h1g2"
    assert searchers[0].any_turn.call_count == 1


@pytest.mark.parametrize(("number", "name"), [(0.1, "float"), (0, "int")])
def test_a_number_in_place_of_a_limit_is_refused_clearly(number, name):
    with pytest.raises(TypeError, match=rf"such as Limit\(time=0.1\), not {name}"):
        Engine().play(Board(), number)
