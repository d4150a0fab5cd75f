"""Games that exist only as a file. The expected moves are worked out from their drawings."""

from importlib.resources import files

import pytest

import veldheer
from support.generated_games import rules_from_text
from support.paths import TESTS

GAMES = TESTS / "games"


def hexagon(fen=None):
    return veldheer.Board(fen, game=veldheer.load_rules(GAMES / "hexagon.toml"))


def long_jump(fen=None):
    return veldheer.Board(fen, game=veldheer.load_rules(GAMES / "long-jump.toml"))


def targets(board, origin):
    return {move.to_cell for move in board.legal_moves if move.from_cell == origin}


def test_the_hexagon_has_nineteen_points_on_every_other_file():
    assert hexagon().rules.cells == (
        *("c1", "e1", "g1"),
        *("b2", "d2", "f2", "h2"),
        *("a3", "c3", "e3", "g3", "i3"),
        *("b4", "d4", "f4", "h4"),
        *("c5", "e5", "g5"),
    )


def test_the_hexagon_starts_with_eight_moves():
    board = hexagon()
    assert {move.uci() for move in board.legal_moves} == {
        *("c1b2", "c1a3", "g1h2", "g1i3"),
        *("d2c3", "d2e3", "f2e3", "f2g3"),
    }


def test_the_hexagon_has_sixty_two_ways_to_play_two_turns():
    # Black has eight replies, but a rider on b2 or h2 pins a pawn, which keeps one of its two.
    assert hexagon().perft(2) == 6 * 8 + 2 * 7


def test_a_rider_in_the_middle_of_the_hexagon_goes_six_ways():
    board = hexagon("1k1/4/2R2/4/1K1 w - - 0 1")
    assert targets(board, "e3") == {
        *("c3", "a3", "g3", "i3"),
        *("d4", "c5", "f2", "g1"),
        *("f4", "g5", "d2", "c1"),
    }
    assert targets(board, "e1") == {"c1", "g1", "d2", "f2"}


def test_no_line_of_the_hexagon_runs_along_a_file():
    board = hexagon("1k1/4/2R2/4/1K1 w - - 0 1")
    assert not board.is_king_attacked(veldheer.BLACK)
    assert board.explain("e3e5") == "no straight line runs from e3 to e5"


def test_a_pinned_rider_stays_on_its_line_of_the_hexagon():
    board = hexagon("1kr/4/2R2/4/K2 w - - 0 1")
    assert targets(board, "e3") == {"d2", "f4", "g5"}


def test_a_pawn_promotes_on_the_far_side_of_the_hexagon():
    board = hexagon("k2/3P/5/4/1K1 w - - 0 1")
    assert board.push_san("hg5=R+").uci() == "h4g5r"
    assert board.fen() == "k1R/4/5/4/1K1 b - - 0 1"


def test_a_game_on_the_hexagon_is_played_to_mate():
    board = hexagon()
    board.push_san("de3")
    board.push_san("Ri3")
    assert board.outcome() is None
    # The pawn on f4 attacks the king and its one free point, and the rider on c1 guards it.
    assert board.san(veldheer.Move.from_uci("e3f4")) == "exf4#"
    board.push_uci("e3f4")
    assert board.fen() == "rk1/1pP1/4r/2P1/RKR b - - 0 2"
    assert board.outcome() == (veldheer.Termination.CHECKMATE, veldheer.WHITE)


def test_a_jump_over_two_blocked_pieces_releases_the_nearer_first():
    board = long_jump()
    board.push_step("a1a4")
    assert sorted(board.legal_steps) == ["a2=2", "a2=4"]
    board.push_step("a2=4")
    assert sorted(board.legal_steps) == ["a3=0", "a3=2"]
    board.push_step("a3=0")
    assert sorted(board.legal_steps) == ["d1=1", "d1=2", "d1=6", "d1=7", "end"]
    board.push_step("end")
    assert board.peek().uci() == "a1a4,a2=4,a3=0"
    assert board.fen() == "3j(0)/J(0)3/s(0)3/l(4)3/3S(0)[] b - - 1 1"


@pytest.mark.parametrize(
    ("fen", "jump", "order"),
    [
        ("3j(0)/J(0)3/s(1)3/l(3)3/4[] w - - 0 1", "a4a1", ["a3", "a2"]),
        ("3j(0)/4/J(0)s(1)l(3)1/4/4[] w - - 0 1", "a3d3", ["b3", "c3"]),
        ("3j(0)/4/1s(1)l(3)J(0)/4/4[] w - - 0 1", "d3a3", ["c3", "b3"]),
        ("j(0)3/S(1)3/L(3)3/4/3J(0)[] b - - 0 1", "a5a2", ["a4", "a3"]),
        ("3j(0)/4/s(1)3/L(3)3/J(0)3[] w - - 0 1", "a1a4", ["a3"]),
        ("3j(0)/4/s(1)3/l(2)3/J(0)3[] w - - 0 1", "a1a4", ["a3"]),
    ],
    ids=["south", "east", "west", "by Black", "own piece", "free piece"],
)
def test_only_blocked_enemies_are_released_in_the_order_of_the_jump(fen, jump, order):
    board = long_jump(fen)
    board.push_step(jump)
    released = []
    while board.pending_steps and "end" not in board.legal_steps:
        released.append(board.push_step(board.legal_steps[0]).cell)
    assert released == order


@pytest.mark.parametrize("turn", ["a1a4", "a1a4,a2=4", "a1a4,a3=0,a2=4", "a1a4,a2=5,a3=0"])
def test_a_release_cannot_be_left_out_reordered_or_a_quarter(turn):
    board = long_jump()
    with pytest.raises(veldheer.IllegalMoveError):
        board.push_uci(turn)
    assert board == long_jump()


def test_each_choice_of_two_releases_is_a_turn_of_its_own():
    # After either move, the arrow has four rotations or none. The jumper always looks the same.
    assert len(long_jump().legal_moves) == 2 * 2 * 5 + 5


def test_two_releases_are_written_in_san_and_taken_back_together():
    board = long_jump()
    move = veldheer.Move.from_uci("a1a4,a2=2,a3=2,d1=1")
    assert board.san(move) == "Ja4,a2=2,a3=2,d1=1"
    assert board.push_san("Ja4,a2=2,a3=2,d1=1") == board.pop() == move
    assert board == long_jump()


def altered_chess(*changes, fen):
    text = (files("veldheer") / "rules/builtin/chess.toml").read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return veldheer.Board(fen, game=rules_from_text(text))


def test_a_game_won_by_baring_the_king_at_the_capture_that_gives_back_loads_from_its_fen():
    ending = """win_by = "capture"\nbare_king = true
        [reserve.give_back]\nat_capture = 1\nzone = "first rank" """
    text = (GAMES / "hexagon.toml").read_text("utf-8").replace('win_by = "mate"', ending)
    rules = rules_from_text(text.replace("rkr/1pp1/5/1PP1/RKR w -", "1k1/4/R3r/4/1K1[] w Gg"))
    board = veldheer.Board(game=rules)
    board.push_uci("a3i3")
    assert board.outcome() == (veldheer.Termination.BARE_KING, veldheer.WHITE)
    assert veldheer.Board(board.fen(), game=rules).outcome() == board.outcome()


def refuge(*, shelters, row):
    """Changes that put a figure on the e-file of one rank of the chess board."""
    figure = f'[figures.o]\nname = {{ en = "refuge" }}\nshelters = ["{shelters}"]\n[castling]'
    return (f"{row}  . . . . .", f"{row}  . . . . o"), ("[castling]", figure)


def test_a_sheltered_king_is_not_in_check_and_may_castle():
    board = altered_chess(*refuge(shelters="K", row=1), fen="k3r3/8/8/8/8/8/8/4K2R w K - 0 1")
    assert not board.is_check()
    assert board.explain("O-O") is None


def test_castling_written_as_the_king_taking_its_rook_is_not_refused_for_a_check():
    board = veldheer.Board("k7/8/8/8/8/8/8/4K2R w K - 0 1", game="chess960")
    assert board.explain("O-O") is None
    assert "check" not in (board.explain("Kxh1") or "")


def test_a_refused_en_passant_capture_names_the_shelter():
    board = altered_chess(*refuge(shelters="P", row=4), fen="k7/8/8/8/3p4/8/4P3/K7 w - - 0 1")
    board.push_uci("e2e4")
    assert "the refuge" in board.explain("d4e3")


def turning_game(start, parts):
    return rules_from_text(f"""
        format = 1
        id = "turning"
        name.en = "Turning"
        start = "{start}"
        board.grid = ". . .\\n. . .\\n. . .\\n. . ."
        zones.gate = {{ white = ["a3", "c3"], black = ["a2", "c2"] }}
        ending.no_moves = "loss"
        [pieces]
        P.name.en = "pawn"
        P.moves = [{{ directions = "forward" }}]
        P.promotion = {{ zone = "anywhere", to = ["+P", "X"], optional = true }}
        "+P" = {{ name.en = "lance", moves = [{{ directions = "forward", distance = "any" }}] }}
        X = {{ name.en = "cross", moves = [{{ directions = "all" }}] }}
        {parts}
    """)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("start", "parts", "turn"),
    [
        ("2p(4)/3/3/P(0)2 w - -", "[rotation]", "a1a2+,a2=2"),
        ("2p/3/3/P2[] w P -", '[reserve.give_back]\nat_capture = 1\nzone = "gate"', "P@c3,a1a2+"),
        ("2p/3/3/P2 w - -", "", "a1a2x"),
    ],
)
def test_a_promotion_in_a_turns_own_text_is_read_from_a_record(start, parts, turn):
    tags = str(veldheer.Game(game=turning_game(start, parts))).removesuffix("\n").removesuffix("*")
    (game,) = veldheer.parse_games(f"{tags}1. {turn} *")
    assert [move.uci() for move in game.mainline_moves()] == [turn]


@pytest.mark.parametrize(
    ("parts", "turn", "reason"),
    [
        ("", "a1a2,a2=4", "the pawn on a2 can only get facing 2 or 6"),
        ("", "a1a2,a2=1", "the pawn on a2 can only get facing 2 or 6"),
        ('blockable = ["+P"]', "a1a2,a2=1", "only the lance can rotate an eighth"),
        ('half_on_reaching = "gate"', "a1a2,a2=4", "has just reached a3 or c3"),
        ('[reserve.put_back]\nby = ["P"]\non_reaching = "gate"', "a1a2,P@b1=0", "reached a3 or c3"),
    ],
)
def test_a_refusal_names_the_designers_own_zones_and_pieces(parts, turn, reason):
    reserve = "[P]" if "reserve" in parts else ""
    rules = turning_game(f"2p(4)/3/3/P(0)2{reserve} w - -", f"[rotation]\n{parts}")
    assert reason in veldheer.Board(game=rules).explain(turn)
