import veldheer
from support.positions import board_with, ending, legal, play, targets
from veldheer import BLACK, WHITE


def position(pieces, **fields):
    return board_with("one-against-all", pieces, **fields)


def test_white_has_the_usual_army_and_black_only_a_king():
    board = veldheer.Board(game="one-against-all")
    assert board.fen() == "4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1"
    assert (board.perft(1), board.perft(2)) == (20, 420)


def test_the_black_king_moves_and_captures_as_queen_or_knight():
    others = "Ka2 Pf5 Pd7"
    queen, knight = (
        targets(board_with("chess", f"{others} kh6 {kind}d4", turn="b"), "d4") for kind in "qn"
    )
    guarded = {"a1", "b2", "b3", "e6"}
    assert targets(position(f"{others} kd4", turn="b"), "d4") == (queen | knight) - guarded
    assert {"f5", "d7"} <= queen | knight


def test_the_white_king_moves_as_in_chess():
    assert targets(position("Kd4 kh7"), "d4") == {"c3", "c4", "c5", "d5", "e3", "e5"}


def test_the_black_king_gives_check_and_pins_like_any_piece():
    assert position("Ke1 kf3").is_check()
    assert position("Ke1 ke8").is_check()
    assert not targets(position("Ke1 Ne2 ke8"), "e2")


def test_the_black_king_may_slide_across_attacked_squares_but_not_stop_on_one():
    moves = legal(position("Kh1 Ra5 ke8", turn="b"))
    assert moves & {"e8e6", "e8e5", "e8e4"} == {"e8e6", "e8e4"}


def test_the_black_king_cannot_take_a_guarded_piece():
    assert "e8e4" not in legal(position("Kh1 Pe4 Pd3 ke8", turn="b"))


def test_either_side_can_mate():
    assert ending(play(position("Kh1 Rg1 Pg2 Ph2 kd3", turn="b"), "d3f2")) == ("CHECKMATE", BLACK)
    assert ending(play(position("Kb1 Qg1 Rb7 bg8 ph7 kh8"), "g1g7")) == ("CHECKMATE", WHITE)


def test_white_castles_but_not_across_the_black_kings_attack():
    assert legal(position("Ke1 Ra1 Rh1 kf8", rights="KQ")) & {"e1g1", "e1c1"} == {"e1c1"}


def test_there_is_no_draw_by_insufficient_material():
    board = position("Ka1 kg8")
    assert (ending(board, claim_draw=True), board.has_insufficient_material(WHITE)) == (None, False)
