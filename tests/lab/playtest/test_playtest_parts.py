"""What a playtest sees in a game, what it proves, and its statistics."""

import math
import random
import statistics
from collections import Counter

import chess
import pytest

import veldheer
from veldheer.board.games import loaded_game, rules_for
from veldheer.core.search.state import WIN
from veldheer.lab.match.referee import PlayedGame
from veldheer.lab.playtest.facts import Observer
from veldheer.lab.playtest.forced_wins import look_for_win
from veldheer.lab.playtest.intervals import Average, share
from veldheer.lab.playtest.piece_values import Evidence, piece_values
from veldheer.lab.playtest.player import QuickPlayer
from veldheer.lab.playtest.special_rules import rules_in


def definition_of(game):
    return loaded_game(rules_for(game)).definition


def facts_of(game, fen, turns):
    board = veldheer.Board(fen, game=game)
    for turn in turns:
        board.push_uci(turn)
    return Observer(definition_of(game)).facts_of(PlayedGame(0, board))


@pytest.mark.parametrize(
    ("game", "fen", "turns", "rules"),
    [
        ("chess960", "4k3/8/8/8/8/8/8/5KR1 w G - 0 1", "f1g1", "castling"),
        ("smess8", "4k2p/P7/8/8/8/8/P7/J3K3 w - - 0 1", "a1a3 h8h7 a7a8s", "jump promotion"),
        ("counters", "3k2/6/6/6/6/c5/C5/2K3[CCCcc] w - - 0 1", "a2a3", "capture return"),
        ("counters", "3k2/6/6/6/6/c5/C5/2K3[CCcc] w - - 0 1", "a2a3", "capture"),
        ("counters", "3k2/6/6/6/c5/C5/6/2K3[] w - - 0 1", "c1c2", "shelter"),
        ("counters", "3k2/6/6/6/c5/6/6/2K3[] w - - 0 1", "c1c2", ""),
        ("counters", "3k2/6/6/1c4/1C4/6/6/2K3[] w - - 0 1", "b4b6", "screen"),
        (
            "lines",
            "4k4/9/9/9/a8/A8/4K4[aaaa] w Gg - 0 1",
            "a2a3,give:A A@a7,e7e6",
            "capture give_back",
        ),
        ("diamonds", "5t(0)/6/6/6/s(1)5/D(0)5[] w - - 0 1", "a1a3,a2=0", "jump release"),
        ("diamonds", "5t(0)/6/6/6/6/S(0)5[] w - - 0 1", "a1a2,a2=1", "rotation blocking"),
        (
            "diamonds",
            "5t(0)/S(0)5/6/6/6/6[T] w - - 0 1",
            "a5a6,T@c1=0,a6=4",
            "put_back rotation half_rotation",
        ),
        ("shogi", "k8/9/9/9/9/9/9/9/8K[P] w - - 0 1", "P@a8", "drop check"),
        ("shogi", "k8/9/9/4P4/9/9/9/9/8K[] w - - 0 1", "e6e7+", "promotion"),
        ("shogi", "k8/9/4S4/9/9/9/9/9/8K[] w - - 0 1", "e7d6 a9a8 d6e5", "declined_promotion"),
        ("shogi", "RBGG1GGBR/4K4/SSS6/9/9/9/9/9/4k4[P] w - - 0 1", "win", "declaration"),
    ],
)
def test_special_rules_are_seen(game, fen, turns, rules):
    assert facts_of(game, fen, turns.split()).rules_used == Counter(rules.split())
    assert set(rules.split()) <= set(rules_in(veldheer.Board(game=game)))


def test_only_a_games_own_rules_are_listed():
    assert list(rules_in(veldheer.Board(game="lines"))) == ["capture", "jump", "give_back"]
    assert " ".join(rules_in(veldheer.Board())) == "capture check castling promotion en_passant"


@pytest.mark.parametrize(
    ("game", "fen", "is_listed"),
    [
        ("one-against-all", None, False),
        ("one-against-all", "4k3/p7/8/8/8/8/1P6/4K3 w - - 0 1", True),
        ("chess", "4k3/p7/8/8/8/8/8/R3K3 w - - 0 1", False),
        ("chess960", None, True),
    ],
)
def test_en_passant_is_listed_only_if_both_sides_can_have_a_pawn(game, fen, is_listed):
    assert ("en_passant" in rules_in(veldheer.Board(fen, game=game))) == is_listed


def surpluses_in(game, fen, turns):
    letters = [kind.letter for kind in definition_of(game).kinds]
    return [
        {letter: count for letter, count in zip(letters, surplus, strict=True) if count}
        for surplus in facts_of(game, fen, turns.split()).surpluses
    ]


def test_a_piece_in_hand_counts_as_it_was_before_its_promotion():
    fen, turns = "k8/9/9/9/4+p4/4G4/9/9/8K[] w - - 0 1", "e4e5 a9a8 P@c3 a8a7 i1i2 a7a6"
    assert surpluses_in("shogi", fen, turns) == [{"P": 1, "+P": 1}]
    facts = facts_of("shogi", fen, turns.split())
    assert (facts.drops, facts.captures) == ({"c3": 1}, {"e5": 1})


def test_unequal_armies_are_measured_from_the_start():
    turns = "b2b4 e8e7 a2a3 e7e6 b4b5 e6b6 h2h3 b6b5 h3h4 b5b6 g2g3 b6b7"
    assert surpluses_in("one-against-all", None, turns) == [{}, {"P": -1}]


def test_chess_facts_agree_with_python_chess():
    dice, seen = random.Random(1), Counter()
    for _ in range(8):
        board, used, choices, captures = chess.Board(), Counter(), [], Counter()
        while not board.is_game_over() and board.ply() < 160:
            moves = list(board.legal_moves)
            rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
            move = dice.choice(rare or moves)
            choices.append(len(moves))
            captures[chess.square_name(move.to_square)] += board.is_capture(move)
            used.update(
                capture=board.is_capture(move),
                check=board.gives_check(move),
                promotion=bool(move.promotion),
                castling=board.is_castling(move),
                en_passant=board.is_en_passant(move),
            )
            board.push(move)
        facts = facts_of("chess", None, [move.uci() for move in board.move_stack])
        assert (facts.rules_used, facts.choices, facts.captures) == (used, choices, captures)
        seen += used
    assert len(seen) == 5


@pytest.mark.parametrize(
    ("fen", "effort", "safe_turns", "winner", "length"),
    [
        ("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1", 20_000, 2, True, 3),
        # The side to move loses.
        ("7K/5k2/8/8/8/8/8/r7 w - - 0 1", 20_000, 1, False, 2),
        # Too far to try all lines, so the engine leads the proof.
        ("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1", 20_000, 4, False, 5),
        # Black is stalemated, or takes the rook.
        ("k7/1R6/8/8/8/8/8/7K b - - 0 1", 2000, 20, None, 0),
    ],
)
def test_forced_wins(fen, effort, safe_turns, winner, length):
    board = veldheer.Board(fen)
    proof = look_for_win(board, QuickPlayer(board.rules, None, 1), effort)
    assert (proof.safe_turns, proof.winner, len(proof.line)) == (safe_turns, winner, length)
    for turn in proof.line:
        board.push_uci(turn)
    assert board.is_checkmate() == bool(length)


def test_the_engines_word_is_no_proof():
    class Boaster(QuickPlayer):
        def search(self, board, nodes, noise=0):
            return super().search(board, 50)._replace(score=WIN - 3)

    board = veldheer.Board()
    proof = look_for_win(board, Boaster(board.rules, None, 1), 2000)
    assert (proof.winner, proof.line) == (True, ())


@pytest.mark.slow
def test_the_regression_finds_known_values():
    definition, dice, games = definition_of("chess"), random.Random(2), []
    worths = {"P": 1, "N": 3, "R": 5}
    for _ in range(5000):
        surplus = [dice.randint(-1, 1) * (kind.letter in worths) for kind in definition.kinds]
        lead = sum(worths.get(kind.letter, 0) * surplus[kind.number] for kind in definition.kinds)
        is_won = dice.random() < 1 / (1 + math.exp(-0.5 * lead))
        games.append(Evidence(float(is_won), [tuple(surplus)]))
    found = piece_values(definition, games)
    values = {piece.kind.letter: piece.value for piece in found.pieces}
    assert values["Q"] is values["B"] is None
    for letter, worth in worths.items():
        ratio = worth / worths[found.unit.letter]
        assert 0.4 * ratio < values[letter].low <= ratio <= values[letter].high < 1.6 * ratio

    # More positions of the same games are no more evidence.
    repeated = [Evidence(game.white_points, game.surpluses * 4) for game in games]
    for again, once in zip(piece_values(definition, repeated).pieces, found.pieces, strict=True):
        assert again.value == (once.value and pytest.approx(once.value, rel=0.01))


def test_a_piece_that_is_always_missing_has_no_value():
    definition = definition_of("chess")
    surplus = tuple(-(kind.letter == "Q") for kind in definition.kinds)
    games = [Evidence(float(number % 10 == 0), [surplus]) for number in range(200)]
    assert {piece.score for piece in piece_values(definition, games).pieces} == {None}


def test_intervals():
    assert share(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=0.0001)
    average, lengths = Average(), [12, 40, 33, 25, 61, 18, 29, 47, 36, 22]
    for length in lengths:
        average.add(length)
    mean, radius = statistics.mean(lengths), 2.262 * statistics.stdev(lengths) / math.sqrt(10)
    assert average.interval() == pytest.approx((mean, mean - radius, mean + radius), abs=0.01)
