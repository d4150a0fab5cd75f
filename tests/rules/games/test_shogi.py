import pickle

import pytest

import veldheer
from support.positions import board_with, ending, legal, pieces_on, play, targets, words
from veldheer import BLACK, WHITE, Engine, Limit

GOLD = "d6 e6 f6 d5 f5 e4"
# Ten pieces beside the king, worth 18 points.
ENTERED = "Ke8 +Ra9 Ba8 Gb7 Gc7 Sd7 Se7 +Pf7 +Pg7 +Nh7 +Li7 ka1"


def shogi(pieces, **fields):
    return board_with("shogi", pieces, **fields)


def drops(board, letter):
    return {move.to_cell for move in board.legal_moves if move.drop == letter}


def swapped(pieces):
    """The same for Black."""
    return " ".join(p[:-2].swapcase() + p[-2] + str(10 - int(p[-1])) for p in pieces.split())


def test_sente_is_white_and_starts_on_nine_by_nine():
    board = veldheer.Board(game="shogi")
    assert board.fen() == "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[] w - - 0 1"
    assert (len(board.rules.cells), board.rules.cells[0], board.rules.cells[-1]) == (81, "a1", "i9")


@pytest.mark.parametrize(
    ("letter", "cells"),
    [
        ("P", "e6"),
        ("L", "e6 e7 e8 e9"),
        ("N", "d7 f7"),
        ("S", "d6 e6 f6 d4 f4"),
        ("B", "a1 b2 c3 d4 f6 g7 h8 i9 a9 b8 c7 d6 f4 g3 h2 i1"),
        ("R", "e1 e2 e3 e4 e6 e7 e8 e9 a5 b5 c5 d5 f5 g5 h5 i5"),
        *((letter, GOLD) for letter in ("G", "+P", "+L", "+N", "+S")),
    ],
)
def test_each_piece_has_its_moves(letter, cells):
    assert targets(shogi(f"Kb1 kh9 {letter}e5"), "e5") == words(cells)
    black = shogi(f"Kb1 kh9 {letter.lower()}e5", turn="b")
    assert targets(black, "e5") == {cell[0] + str(10 - int(cell[1])) for cell in words(cells)}


@pytest.mark.parametrize("letter", "RB")
def test_a_promoted_rook_or_bishop_also_moves_as_a_king(letter):
    promoted, plain = (targets(shogi(f"Kb1 kh9 {sign}{letter}e5"), "e5") for sign in ("+", ""))
    assert promoted == plain | targets(shogi("Ke5 kh9"), "e5")


def test_a_captured_piece_goes_to_the_capturers_hand_unpromoted():
    board = play(shogi("Ka1 Re2 +be5 ki9"), "e2e5")
    assert (board.reserve(WHITE), board.reserve(BLACK)) == ("B", "")
    board.pop()
    assert (board.reserve(WHITE), str(board.piece_at("e5"))) == ("", "+b")


def test_a_drop_is_a_whole_turn_to_any_empty_cell():
    board = shogi("Ka1 ki9", reserve="GGs")
    assert drops(board, "G") == set(board.rules.cells) - {"a1", "i9"}
    assert not drops(board, "S")
    move = board.push_uci("G@e5")
    assert (move.drop, move.from_cell, move.to_cell, move.promotion) == ("G", None, "e5", None)
    assert (pieces_on(board), board.reserve(WHITE), board.turn) == (
        words("Ka1 Ge5 ki9"),
        "G",
        BLACK,
    )


def test_a_drop_in_the_zone_does_not_promote():
    assert "Se8" in pieces_on(play(shogi("Ka1 ki9", reserve="S"), "S@e8"))


def test_a_drop_may_block_a_check_and_must_then():
    assert drops(shogi("Ka1 ra4 ki9", reserve="G"), "G") == {"a2", "a3"}
    assert not drops(shogi("Ka1 nb3 ki9", reserve="G"), "G")


def test_promotion_is_optional_on_entering_moving_within_or_leaving_the_zone():
    assert legal(shogi("Ka1 Se6 ki9")) >= words("e6e7 e6e7+ e6d5")
    assert "e6d5+" not in legal(shogi("Ka1 Se6 ki9"))
    assert legal(shogi("Ka1 Se7 ki9")) >= words("e7e8 e7e8+ e7d6 e7d6+")
    assert legal(shogi("Ka1 se3 ki9", turn="b")) >= words("e3e2 e3e2+ e3d4 e3d4+")
    assert "+Sd6" in pieces_on(play(shogi("Ka1 Se7 ki9"), "e7d6+"))


@pytest.mark.parametrize("pieces", ["Ke7", "Ka1 Ge7", "Ka1 +Se7"])
def test_a_king_a_gold_and_a_promoted_piece_do_not_promote(pieces):
    board = shogi(f"{pieces} ki9")
    assert "e7e8" in legal(board)
    assert board.explain("e7e8+").endswith("does not promote on e8")


@pytest.mark.parametrize(
    ("piece", "move"), [("Pe8", "e8e9"), ("Le2", "e2e9"), ("Ne6", "e6d8"), ("Ne7", "e7d9")]
)
def test_promotion_is_forced_where_the_piece_could_never_move_again(piece, move):
    board = shogi(f"Ka1 {piece} ki9")
    assert legal(board) & {move, move + "+"} == {move + "+"}
    assert board.explain(move).endswith("could never move again, so it must promote")


@pytest.mark.parametrize(("letter", "dead_ranks"), [("P", "9"), ("L", "9"), ("N", "89"), ("S", "")])
def test_no_drop_where_the_piece_could_never_move_again(letter, dead_ranks):
    ranks = {cell[1] for cell in drops(shogi("Ka1 ki5", reserve=letter), letter)}
    assert ranks == set("123456789") - set(dead_ranks)
    black = shogi("Ka1 ki5", reserve=letter.lower(), turn="b")
    assert {str(10 - int(cell[1])) for cell in drops(black, letter)} == ranks


def test_no_second_unpromoted_pawn_on_a_file():
    board = shogi("Ka1 Pb3 +Pc3 pd7 ki9", reserve="P")
    assert {cell[0] for cell in drops(board, "P")} == set("acdefghi")
    assert board.explain("P@b5") == "the pawn on b3 already stands on that file"


def test_no_mate_by_a_pawn_drop():
    board = shogi("Ka1 Gh7 Ng7 Lh1 ki9", reserve="PL")
    assert board.explain("P@i8") == "you may not give mate by placing the pawn"
    assert ending(play(board, "L@i8")) == ("CHECKMATE", WHITE)


def test_a_pawn_drop_may_check_and_a_pawn_move_may_mate():
    assert play(shogi("Ka1 Gh7 ki9", reserve="P"), "P@i8").is_check()
    assert ending(play(shogi("Ka1 Gh7 Ng7 Pi7 ki9"), "i7i8")) == ("CHECKMATE", WHITE)


def test_no_mate_by_a_pawn_drop_that_only_a_pinned_piece_could_take():
    assert "P@i8" in legal(shogi("Ka1 Gh7 gh9 ki9", reserve="P"))
    assert "P@i8" not in legal(shogi("Ka1 Gh7 Ra9 gh9 ki9", reserve="P"))


def test_a_side_without_a_legal_move_loses():
    board = shogi("Ka1 Gh7 Ng7 ki9", turn="b")
    assert (board.is_check(), ending(board)) == (False, ("NO_MOVES", WHITE))
    assert ending(shogi("Ka1 Gh7 Ng7 ki9", turn="b", reserve="p")) is None


def test_fourfold_repetition_is_a_draw_and_threefold_is_nothing():
    board, endings = veldheer.Board(game="shogi"), []
    for _ in range(3):
        endings.append(ending(play(board, "h2g2 b8c8 g2h2 c8b8"), claim_draw=True))
    assert endings == [None, None, ("REPETITION", None)]
    assert ending(board) == ("REPETITION", None)


def test_a_repetition_needs_the_same_hands():
    assert len({shogi("Ka1 ki9", reserve=hand).position_hash() for hand in ("P", "p", "PP")}) == 3


@pytest.mark.parametrize(
    ("pieces", "turn", "circle", "winner"),
    [
        ("Ka1 Rh1 ki9", "w", "h1i1 i9h9 i1h1 h9i9", BLACK),
        ("Ka1 Ri1 ki9", "b", "i9h9 i1h1 h9i9 h1i1", BLACK),
        ("Ka1 rb9 ki8", "b", "b9a9 a1b1 a9b9 b1a1", WHITE),
    ],
)
def test_the_side_giving_perpetual_check_loses(pieces, turn, circle, winner):
    board = play(shogi(pieces, turn=turn), f"{circle} {circle}")
    assert ending(board) is None
    assert ending(play(board, circle)) == ("PERPETUAL_CHECK", winner)


def test_one_quiet_move_among_the_checks_makes_it_a_draw():
    checks = "h1i1 i9h9 i1h1 h9i9"
    board = play(shogi("Ka1 Rh1 ki9"), f"a1a2 i9i8 a2a1 i8i9 {checks} {checks}")
    assert ending(board) == ("REPETITION", None)


def test_there_is_no_fifty_move_rule():
    board = shogi("Ka1 ki9", clock=200)
    assert (ending(board, claim_draw=True), board.is_fifty_moves()) == (None, False)


def test_the_27_point_declaration_wins_an_impasse():
    board = shogi(ENTERED, reserve="RB")
    assert board.san(veldheer.Move("win")) == "win"
    assert ending(play(board, "win")) == ("DECLARATION", WHITE)
    assert not board.legal_moves
    board.pop()
    assert ending(board) is None


def test_the_declaration_needs_28_points_of_sente_and_27_of_gote():
    reason = "to declare a win you need {} points, and you have {}"
    assert shogi(ENTERED, reserve="RPPPP").explain("win") == reason.format(28, 27)
    assert shogi(swapped(ENTERED), reserve="rppp", turn="b").explain("win") == reason.format(27, 26)
    board = play(shogi(swapped(ENTERED), reserve="rpppp", turn="b"), "win")
    assert ending(board) == ("DECLARATION", BLACK)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Ke8", "Ke6", "to declare a win, your king must stand on one of the 3 far rows"),
        ("ka1", "ka1 ge9", "you cannot declare a win while your king is attacked"),
        ("Gb7", "Gb6", "to declare a win you need 10 other pieces in the zone, and you have 9"),
    ],
)
def test_the_declaration_needs_a_safe_king_and_ten_pieces_in_the_zone(old, new, reason):
    board = shogi(ENTERED.replace(old, new).replace("ka1", "kb1"), reserve="RBPPPP")
    assert "win" not in legal(board)
    assert board.explain("win") == reason


@pytest.mark.parametrize("level", [1, 2, 4, 10])
def test_the_engine_declares_when_it_can(level):
    board, limit = shogi(ENTERED, reserve="RB"), Limit(nodes=3000)
    engines = (Engine(level=level, seed=seed, hash_mb=1) for seed in range(10))
    assert {engine.play(board, limit).uci() for engine in engines} == {"win"}


def test_the_engine_mates_with_a_drop_but_not_a_pawn():
    board = shogi("Ka1 Gh7 Ng7 Lh1 ki9", reserve="PL")
    board.push(Engine().play(board, Limit(nodes=3000)))
    assert ending(board) == ("CHECKMATE", WHITE)


def test_the_engine_stops_checking_before_that_loses():
    board = shogi("Ka1 Rh1 ki9", reserve="rbbggggssss")
    play(board, "h1i1 i9h9 i1h1 h9i9 h1i1 i9h9 i1h1 h9i9 h1i1 i9h9")
    found = Engine().analyse(board, Limit(nodes=20_000))
    assert found.move.uci() != "i1h1"


@pytest.mark.parametrize(
    ("turn", "san", "usi"),
    [
        ("b2h8+", "Bxh8=+B", "8h2b+"),
        ("b2h8", "Bxh8", "8h2b"),
        ("P@e5", "P@e5", "P*5e"),
        ("G@e8", "G@e8+", "G*5b"),
        ("c7d8", "+Pd8+", "7c6b"),
        ("d1e2", "Gde2", "6i5h"),
    ],
)
def test_a_move_has_its_turn_text_san_and_usi(turn, san, usi):
    board = shogi("Ke1 Gd1 Gf1 Bb2 +Pc7 bh8 ke9", reserve="GP")
    move = veldheer.Move(turn)
    assert (board.san(move), board.usi(move)) == (san, usi)
    assert board.parse_san(san) == board.parse_san(turn) == board.parse_usi(usi) == move
    assert board.push_usi(usi) == move


@pytest.mark.parametrize(
    ("sfen", "fen", "following"),
    [
        ("4k4/9/9/9/9/9/9/9/4K+R3 b R2Pb10p 7", "[PPRbpppppppppp] w - - 0 4", "w R2Pb10p 8"),
        ("4k4/9/9/9/9/9/9/9/4K+R3 w - 2", "[] b - - 0 1", "b - 3"),
        ("4k4/9/9/9/9/9/9/9/4K+R3 w - 1", "[] b - - 0 1", "b - 2"),
        ("4k4/9/9/9/9/9/9/9/4K+R3 b - 2", "[] w - - 0 2", "w - 3"),
    ],
)
def test_sfen_is_read_and_written(sfen, fen, following):
    board = veldheer.Board(sfen, game="shogi")
    assert (board.sfen(), board.fen()) == (sfen, sfen.split()[0] + fen)
    play(board, "e1e2" if board.turn else "e9e8")
    for twin in (board, board.copy(stack=False), pickle.loads(pickle.dumps(board))):
        assert twin.sfen().endswith(following)


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("x - 1", "the side to move must be w or b"),
        ("b 2 1", "hands are - or such as"),
        ("b +P 1", "hands are - or such as"),
        ("b Q 1", "no piece"),
        ("b K 1", "a captured king is never listed"),
        ("b 999P 1", "more than 256 pieces"),
        ("b - x", "a move counter must be a number"),
    ],
)
def test_a_faulty_sfen_is_refused_with_its_cause(rest, cause):
    with pytest.raises(veldheer.InvalidFenError, match=cause):
        veldheer.Board(f"4k4/9/9/9/9/9/9/9/4K4 {rest}", game="shogi")


@pytest.mark.parametrize("text", ["", "c3c4", "7g7", "10g7f", "7j7f", "p*5e", "resign"])
def test_faulty_usi_is_refused(text):
    with pytest.raises(veldheer.InvalidMoveError):
        veldheer.Board(game="shogi").push_usi(text)


@pytest.mark.parametrize(("rest", "number"), [("w -", 1), ("w - 1", 1), ("w - 2", 2)])
def test_a_byte_order_mark_before_an_sfen_changes_nothing(rest, number):
    board = veldheer.Board(f"\ufeffsfen 4k4/9/9/9/9/9/9/9/4K4 {rest}", game="shogi")
    assert board.sfen() == f"4k4/9/9/9/9/9/9/9/4K4 w - {number}"


def test_a_handicap_game_keeps_both_its_counters_in_a_pickle():
    board = play(veldheer.Board("4k4/9/9/9/9/9/9/9/4K4 w - 1", game="shogi"), "e9e8")
    twin = pickle.loads(pickle.dumps(board.copy(stack=False)))
    assert (twin.halfmove_clock, twin.sfen()) == (1, "9/4k4/9/9/9/9/9/9/4K4 b - 2")


def test_an_sfen_in_a_tag_keeps_its_number():
    sfen = "4k4/9/9/9/9/9/9/9/4K4 w - 1"
    (game,) = veldheer.parse_games(f'[Variant "shogi"]\n[FEN "{sfen}"]\n\n*')
    assert game.board().sfen() == sfen


def test_usi_has_no_null_turn():
    with pytest.raises(veldheer.InvalidMoveError, match="no text for a skipped turn"):
        veldheer.Board(game="shogi").usi(veldheer.Move.null())


@pytest.mark.parametrize("san", ["Pc7+", "c6-c7+", "Sf6+!"])
def test_a_plus_that_is_no_check_never_declines_a_promotion_unnoticed(san):
    board = shogi("Ke1 Pc6 Sg7 ke9")
    fen = board.fen()
    for push in (board.push_san, board.push_step):
        with pytest.raises(veldheer.AmbiguousMoveError, match="gives no check"):
            push(san)
        assert board.fen() == fen
    tags = '[Variant "shogi"]\n[VariantRevision "1"]'
    with pytest.warns(veldheer.RecordWarning, match="is read as not promoting"):
        (game,) = veldheer.parse_games(f'{tags}\n[FEN "{fen}"]\n\n1. {san} *')
    assert game.next().move.promotion is None


@pytest.mark.parametrize(("san", "turn"), [("Pe8+", "e7e8"), ("Pc5+", "c4c5"), ("Gg7+", "g6g7")])
def test_a_plus_is_passed_over_after_a_check_or_a_move_that_cannot_promote(san, turn):
    assert shogi("Ke1 Pe7 Pc4 Gg6 ke9").parse_san(san).uci() == turn


def test_a_game_without_drops_has_no_sfen():
    with pytest.raises(veldheer.VeldheerError, match="need a game with drops"):
        veldheer.Board().sfen()


@pytest.mark.parametrize(
    "moves",
    [
        "1. Pc4 Pg6 2. Bxh8=+B Sxh8 3. B@e5 B@d6 4. Bxh8=+B",
        "1.c3c4 g7g6 2.b2h8+{takes} g9h8 3.b@e5! B@d6 4.e5h8+",
        "1. Pc3-c4 Pg7-g6 2. Bb2xh8=+B! Sg9xh8 3. B@e5 B@d6 4. Bh8=+B",
    ],
)
def test_pgn_reads_each_spelling_of_a_promotion_and_a_drop(moves):
    (game,) = veldheer.parse_games(f'[Variant "shogi"]\n\n{moves} Pa6 5. +Bxi9 *')
    turns = " ".join(map(str, game.mainline_moves()))
    assert turns == "c3c4 g7g6 b2h8+ g9h8 B@e5 B@d6 e5h8+ a7a6 h8i9"


def test_a_record_that_ends_in_fourfold_repetition_is_a_draw():
    text = '[Variant "shogi"]\n\n' + "Rg2 Rc8 Rh2 Rb8 " * 3
    assert next(veldheer.parse_games(text)).headers["Result"] == "1/2-1/2"
    with pytest.warns(veldheer.RecordWarning, match="on the board it is 1/2-1/2"):
        next(veldheer.parse_games(text + "1-0"))
