"""Chess and Chess960 beside python-chess, which serves as an oracle only."""

import warnings
from collections import Counter
from random import Random

import chess
import pytest

import veldheer
from support.positions import ending, fen_with

pytestmark = pytest.mark.slow

BOTH_GAMES = pytest.mark.parametrize("game", ["chess", "chess960"])


def oracle_ending(oracle):
    outcome = oracle.outcome()
    return outcome and (outcome.termination.name, outcome.winner)


def oracle_claimed_ending(oracle):
    """Our claims need the position on the board; python-chess also looks a move ahead."""
    if automatic := oracle_ending(oracle):
        return automatic
    if oracle.is_fifty_moves():
        return "FIFTY_MOVES", None
    return ("THREEFOLD_REPETITION", None) if oracle.is_repetition(3) else None


def assert_agreement(board, oracle):
    """Returns the SAN of each legal move."""
    fen = oracle.fen()
    assert board.fen() == fen
    assert board.shredder_fen() == oracle.shredder_fen()
    sans = {move.uci(): oracle.san(move) for move in oracle.legal_moves}
    assert {move.uci(): board.san(move) for move in board.legal_moves} == sans, fen
    assert len(board.legal_moves) == len(sans), fen
    assert [board.parse_san(san).uci() for san in sans.values()] == list(sans), fen
    for question in (
        "is_check",
        "is_checkmate",
        "is_stalemate",
        "is_insufficient_material",
        "is_fifty_moves",
        "is_seventyfive_moves",
        "is_fivefold_repetition",
        "is_game_over",
        "result",
        "ply",
    ):
        assert getattr(board, question)() == getattr(oracle, question)(), (question, fen)
    for color in (veldheer.WHITE, veldheer.BLACK):
        assert board.has_insufficient_material(color) == oracle.has_insufficient_material(color), (
            fen
        )
    for count in (2, 3):
        assert board.is_repetition(count) == oracle.is_repetition(count), fen
    assert ending(board) == oracle_ending(oracle), fen
    assert ending(board, claim_draw=True) == oracle_claimed_ending(oracle), fen
    return sans


def choose(oracle, random, shuffling):
    """Favours the rare moves; with `shuffling`, also taking the last move back."""
    moves = sorted(oracle.legal_moves, key=chess.Move.uci)
    rare = [move for move in moves if oracle.is_castling(move) or oracle.is_en_passant(move)]
    if rare and random.random() < 0.7:
        return random.choice(rare)
    if shuffling and len(oracle.move_stack) > 1 and random.random() < 0.8:
        last = oracle.move_stack[-2]
        if (back := chess.Move(last.to_square, last.from_square)) in moves:
            return back
    rights = oracle.clean_castling_rights() & oracle.occupied_co[oracle.turn]
    keeping = [
        move
        for move in moves
        if move.from_square != oracle.king(oracle.turn) and not rights >> move.from_square & 1
    ]
    return random.choice(keeping if rights and keeping and random.random() < 0.8 else moves)


@BOTH_GAMES
def test_random_games_agree_at_every_move(game):
    random, seen = Random(game), Counter()
    for number in range(24):
        oracle = chess.Board()
        if game == "chess960":
            oracle = chess.Board.from_chess960_pos(random.randrange(960))
        board = veldheer.Board(oracle.fen(), game=game)
        while (sans := assert_agreement(board, oracle)) and not oracle.is_game_over():
            move = choose(oracle, random, shuffling=number % 3 == 0)
            seen.update(
                {
                    "en passant": oracle.is_en_passant(move),
                    "short castling": oracle.is_kingside_castling(move),
                    "long castling": oracle.is_queenside_castling(move),
                    "promotion": bool(move.promotion),
                }
            )
            assert board.push_san(sans[move.uci()]).uci() == move.uci()
            oracle.push(move)
        seen[oracle_ending(oracle)[0]] += 1
        while oracle.move_stack:
            assert board.pop().uci() == oracle.pop().uci()
        assert board.fen() == oracle.fen()
    assert set(+seen) >= {
        *("en passant", "short castling", "long castling", "promotion"),
        *("CHECKMATE", "INSUFFICIENT_MATERIAL", "FIVEFOLD_REPETITION"),
    }


def test_all_960_starts_have_the_usual_numbers():
    for number in range(960):
        board = veldheer.Board.from_chess960_pos(number)
        oracle = chess.Board.from_chess960_pos(number)
        assert (board.fen(), board.shredder_fen()) == (oracle.fen(), oracle.shredder_fen())
        assert set(map(str, board.legal_moves)) == set(map(str, oracle.legal_moves))


def odd_fen(game, random):
    """Well formed, but with no regard for what play can reach."""
    pieces, rights = {}, ""
    kinds = random.choice(["QRBNPqrbnp", "BNbn", "Bb", "Nq", "Rrb", "PpRrBb", "Qn"])
    for _ in range(random.choice([0, 1, 2, 3, 5, 8, 14])):
        kind = random.choice(kinds)
        ranks = "234567" if kind in "Pp" and random.random() < 0.97 else "12345678"
        pieces[random.choice("abcdefgh") + random.choice(ranks)] = kind
    turn, passed = random.choice("wb"), "-"
    if random.random() < 0.3:
        file = random.randrange(8)
        rank, pawns = ("5", "pP") if turn == "w" else ("4", "Pp")
        passed = "abcdefgh"[file] + random.choice("66666663" if turn == "w" else "33333336")
        for offset in (-1, 0, 1):
            if 0 <= file + offset < 8 and random.random() < 0.8:
                pieces["abcdefgh"[file + offset] + rank] = pawns[abs(offset)]
    castles = random.random() < 0.5
    for case, rank in ((str.upper, "1"), (str.lower, "8")):
        if castles:
            files = ["e", "a", "h"] if game == "chess" else random.sample("abcdefgh", 4)
            for file in files[1:]:
                if random.random() < 0.8:
                    pieces[file + rank] = case("r")
            letters = "kq"
            if game == "chess960" and random.random() < 0.5:
                wings = (
                    [f for f in files if f > files[0]],
                    [f for f in files if f < files[0]],
                )
                letters = [random.choice(wing) for wing in wings if wing]
            rights += "".join(case(letter) for letter in letters if random.random() < 0.8)
        for _ in range(random.choices([0, 1, 2], [1, 60, 1])[0]):
            anywhere = random.choice("abcdefgh") + random.choice("12345678")
            pieces[files[0] + rank if castles and random.random() < 0.9 else anywhere] = case("k")
    listing = " ".join(kind + cell for cell, kind in pieces.items())
    clock = random.choice([0, 0, 0, 99, 100, 149, 150])
    return fen_with(game, listing, turn=turn, rights=rights or "-", passed=passed, clock=clock)


def refusals(oracle):
    """Each cause for which the rules refuse a well-formed FEN, and whether it holds."""
    kings = [len(oracle.pieces(chess.KING, color)) for color in chess.COLORS]
    return {
        "no king": min(kings) == 0,
        "several kings": max(kings) > 1,
        "pawn on an end rank": oracle.status() & chess.STATUS_PAWNS_ON_BACKRANK,
        "opponent in check": oracle.status() & chess.STATUS_OPPOSITE_CHECK,
        "no pawn fits": oracle.status() & chess.STATUS_INVALID_EP_SQUARE,
    }


@BOTH_GAMES
def test_odd_positions_load_exactly_when_the_rules_say_so_and_then_agree(game):
    random, seen = Random(game), Counter()
    for _ in range(2500):
        fen = odd_fen(game, random)
        oracle = chess.Board(fen, chess960=game == "chess960")
        if faults := [cause for cause, holds in refusals(oracle).items() if holds]:
            seen.update(faults)
            with pytest.raises(veldheer.InvalidFenError):
                veldheer.Board(fen, game=game)
            continue
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            board = veldheer.Board(fen, game=game)
        asked, kept = (len(text.split()[2].strip("-")) for text in (fen, oracle.fen()))
        assert board.fen() == oracle.fen(), fen
        assert [warning.category for warning in caught] == [veldheer.FenWarning] * (asked - kept)
        assert_agreement(board, oracle)
        seen.update(kept=kept, dropped=asked - kept, en_passant=oracle.has_legal_en_passant())
    assert set(+seen) == {*refusals(chess.Board()), "kept", "dropped", "en_passant"}
