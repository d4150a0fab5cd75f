import random

import pytest

import veldheer
from generated_games import generated_definition
from veldheer.engine.opponent import accepts_draw, choose_turn


def best(fen, game="chess", nodes=200_000):
    steps = choose_turn(veldheer.Board(fen, game=game), nodes=nodes).steps
    return ",".join(step for step in steps if step != "end")


def play_out(board, choose):
    while not board.is_game_over(claim_draw=True):
        for step in choose(board):
            board.push_step(step)
    return board.outcome(claim_draw=True)


def test_it_mates_in_two_with_a_sacrifice():
    assert best("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1") == "e2e8"


def test_it_underpromotes_to_fork_king_and_queen():
    assert best("8/2q1P1k1/8/8/8/8/P7/K7 w - - 0 1") == "e7e8n"


def test_quiescence_keeps_the_queen_from_a_defended_pawn():
    board = veldheer.Board("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1")
    # The first depth on its own, whose horizon lies right behind the capture.
    nodes = next(n for n in range(2, 500) if choose_turn(board, nodes=n).depth == 1)
    assert choose_turn(board, nodes=nodes).steps != ["d1d5"]


def test_a_lost_side_steers_into_a_repetition():
    board = veldheer.Board("1k6/8/8/8/8/8/r1q5/6NK w - - 0 1")
    for uci in ("g1f3", "b8a8", "f3g1", "a8b8"):
        board.push_uci(uci)
    choice = choose_turn(board, nodes=50_000)
    assert (choice.steps, choice.score) == (["g1f3"], 0)


def test_it_captures_the_king_where_that_wins():
    assert best("3k4/4s3/8/3J2K1/8/8/8/2P3P1 b - - 50 196", "smess8") == "e7g5"


def test_it_finds_the_turn_that_leaves_a_diamonds_opponent_without_moves():
    fen = "5l(7)/x(4)l(7)3L(0)/t(0)5/2s(2)S(5)2/3x(2)2/5X(2)[DLRSTTXdrst] b - - 3 50"
    board = veldheer.Board(fen, game="diamonds")
    board.push_uci(best(fen, "diamonds"))
    assert board.outcome() == (veldheer.Termination.NO_MOVES, False)


def test_it_gives_back_the_least_valuable_piece():
    board = veldheer.Board(
        "1dc2k1Be/B2aab2b/b2b5/1a2Ab3/2e2Bd2/B1DBB3B/E3KA1DE[AACCabbc] b Gg - 4 30", game="lines"
    )
    board.push_step("c3c2")
    assert choose_turn(board, nodes=50_000).steps == ["give:A"]


@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "8/8/8/4k3/8/8/8/KR6 w - - 0 1"])
def test_it_mates_a_lone_king(fen):
    outcome = play_out(veldheer.Board(fen), lambda board: choose_turn(board, nodes=30_000).steps)
    assert outcome == (veldheer.Termination.CHECKMATE, True)


@pytest.mark.parametrize("game", veldheer.games())
@pytest.mark.parametrize("color", [True, False])
def test_it_beats_random_play(game, color):
    dice = random.Random(1)

    def choose(board):
        if board.turn == color:
            return choose_turn(board, nodes=4000).steps
        return [dice.choice(board.legal_steps)]

    assert play_out(veldheer.Board(game=game), choose).winner is color


@pytest.mark.parametrize("seed", range(25))
def test_it_plays_whole_legal_turns_in_any_definition(seed, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(generated_definition(seed), encoding="utf-8")
    board = veldheer.Board(game=veldheer.load_rules(path))
    while board.ply() < 30 and board.legal_moves:
        ply = board.ply()
        for step in choose_turn(board, nodes=1500, seed=seed).steps:
            board.push_step(step)
        assert board.ply() == ply + 1


@pytest.mark.parametrize("limit", [{"nodes": 1}, {"seconds": 0}])
def test_it_has_a_whole_turn_however_soon_it_is_stopped(limit):
    fen = "L(3)S(0)2L(0)1/2l(2)2l(1)/3S(2)2/6/d(4)1s(4)3/2D(4)X(2)R(2)1[TTXrsttxx] b - - 9 46"
    board = veldheer.Board(fen, game="diamonds")
    choice = choose_turn(board, **limit)
    assert choice.nodes <= 64
    assert board.fen() == fen
    for step in choice.steps:
        board.push_step(step)
    assert board.turn


def test_the_node_limit_holds_with_sixty_queens():
    fen = "kq1qqqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQ1QK w - - 0 1"
    assert choose_turn(veldheer.Board(fen), nodes=20_000).nodes == 20_000


def test_a_node_limit_gives_the_same_turn_each_time_and_seeds_vary_it():
    def opening(seed):
        return choose_turn(veldheer.Board(game="lines"), nodes=3000, seed=seed).steps[0]

    assert opening(5) == opening(5)
    assert len({opening(seed) for seed in range(1, 12)}) > 1


def test_a_finished_game_has_no_turn_to_choose():
    with pytest.raises(veldheer.VeldheerError, match="the game is over"):
        choose_turn(veldheer.Board("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"), nodes=100)


def test_it_accepts_a_draw_only_when_it_is_worse():
    board = veldheer.Board("4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1")
    assert accepts_draw(board, False, seconds=0.05)
    assert not accepts_draw(board, True, seconds=0.05)
