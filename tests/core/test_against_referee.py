"""The four variants beside the referees in tests/support/referee, which share no code with them."""

from collections import Counter
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest

import veldheer
from support.positions import SIZES, VARIANTS, ending, fen_with
from support.referee import REFEREES
from support.rulings import ruled

pytestmark = pytest.mark.slow

# The referees ignore these.
DRAWS_BY_HISTORY = {("FIVEFOLD_REPETITION", None), ("SEVENTYFIVE_MOVES", None)}

SPECIAL_RULES = {
    "smess8": {"promotion", "KING_CAPTURED", "BARE_KING"},
    "counters": {"return", "return to some corners", "KING_CAPTURED", "CHECKMATE"},
    "diamonds": {"release", "put back", "put back blocked", "blocking", "half", "NO_MOVES"},
    "lines": {"give", "place", "wait", "move the placed piece", "KING_CAPTURED"},
}
GAME_COUNTS = {"smess8": 15, "counters": 21, "diamonds": 30, "lines": 12}


def assert_agreement(board, referee):
    """Returns the referee's turns."""
    fen = board.fen()
    turns = referee.turns(fen)
    assert sorted(move.uci() for move in board.legal_moves) == sorted(turns), fen
    assert len(board.legal_moves) == len(turns), fen
    if not turns or ending(board) not in DRAWS_BY_HISTORY:
        assert ending(board) == referee.ending(fen), fen
    return turns


def assert_same_fens_after(board, turns, random):
    for turn in random.sample(sorted(turns), min(len(turns), 5)):
        board.push_uci(turn)
        found = board.fen()
        board.pop()
        assert found == turns[turn](), (board.fen(), turn)


def choose(board, turns, random, spares_king):
    """Favours captures and long turns, which lead to the special rules."""
    pieces, moves = board.piece_map(), {}
    for turn in sorted(turns):
        main = next(step for step in turn.split(",") if step[2].islower())
        moves.setdefault(main, []).append(turn)

    def weight(main):
        victim = pieces.get(main[2:4])
        if victim and victim.letter == "K":
            return 1e-6 if spares_king else 10
        return 10 if victim or len(moves[main]) > 30 or len(main) == 5 else 1

    main = random.choices(list(moves), list(map(weight, moves)))[0]
    return random.choice(moves[main])


def rules_used(game, before, move, after):
    """Names for what a turn did, judged from its text and the boards on either side of it."""
    steps, first = move.steps, move.steps[0]
    victim = before.piece_at(move.to_cell)
    returned = len(after.piece_map()) - len(before.piece_map()) + bool(victim)
    rotations = [step for step in steps if step.action == "rotate"]
    placings = [step for step in steps if step.action == "place"]
    mover = before.piece_at(move.from_cell)
    used = {
        "promotion": move.promotion,
        "return": game == "counters" and returned,
        "return to some corners": game == "counters" and 0 < returned < 4,
        "release": any(after.piece_at(step.cell).color != before.turn for step in rotations),
        "blocking": any(step.facing % 2 for step in rotations),
        "half": any(
            step.cell == move.to_cell and step.facing == (mover.facing + 4) % 8
            for step in rotations
        ),
        "put back": placings,
        "put back blocked": any((step.facing or 0) % 2 for step in placings),
        "give": steps[-1].action == "give",
        "place": first.action == "place",
        "wait": before.waiting_piece(before.turn) and first.action == "move",
        "move the placed piece": first.action == "place" and first.cell == move.from_cell,
    }
    return [name for name, happened in used.items() if happened]


@pytest.mark.parametrize("game", VARIANTS)
def test_random_games_agree_at_every_turn_and_reach_the_special_rules(game):
    referee, random, seen = REFEREES[game], Random(game), Counter()
    for number in range(GAME_COUNTS[game]):
        board = veldheer.Board(game=game)
        assert board.fen() == referee.START
        while (turns := assert_agreement(board, referee)) and board.ply() < 250:
            assert_same_fens_after(board, turns, random)
            turn = choose(board, turns, random, spares_king=number % 3 > 0)
            before = board.copy(stack=False)
            seen.update(rules_used(game, before, board.push_uci(turn), board))
            assert board.fen() == turns[turn](), (before.fen(), turn)
            assert veldheer.Board(board.fen(), game=game) == board
        if ending(board):
            seen[ending(board)[0]] += 1
    assert set(seen) >= SPECIAL_RULES[game]


def scattered_fen(game, random):
    width, height = SIZES[game]
    cells = [f"{file}{rank + 1}" for file in "abcdefghi"[:width] for rank in range(height)]
    random.shuffle(cells)
    facings = {"S": "01234567", "L": "01234567", "X": "0246", "D": "0246", "R": "02", "T": "0"}
    kinds = {"smess8": "SJP", "counters": "C", "diamonds": "SSLLXDRT", "lines": "ABCDE"}[game]
    pieces, reserve, rights = [], "", ""
    for case, last_rank in ((str.upper, str(height)), (str.lower, "1")):
        if game != "diamonds":
            pieces.append(case("K") + cells.pop())
        count = random.randint(1, 8)
        for kind in random.choices(kinds, k=count):
            cell = cells.pop()
            facing = f"({random.choice(facings[kind])})" if game == "diamonds" else ""
            pieces.append(
                case("S" if (kind, cell[1]) == ("P", last_rank) else kind) + facing + cell
            )
        lost = 4 if game == "lines" else random.randint(0, 3 if game == "counters" else 1)
        reserve += case("".join(sorted(random.choices(kinds, k=lost))))
        if game == "lines":
            rights += case(random.choice(["G", "G", "", random.choice(kinds)]))
    turn = random.choice("wb")
    return fen_with(game, " ".join(pieces), turn=turn, reserve=reserve, rights=rights or "-")


@pytest.mark.parametrize("game", VARIANTS)
def test_scattered_positions_agree(game):
    random = Random(game)
    for _ in range(400):
        fen = scattered_fen(game, random)
        board = veldheer.Board(fen, game=game)
        assert board.fen() == fen
        assert_same_fens_after(board, assert_agreement(board, REFEREES[game]), random)


OTHER_RULINGS = [
    pytest.param("counters", {"once": True}, id="once"),
    pytest.param("counters", {"shelters": ("C", "K")}, id="sheltered king"),
    pytest.param("diamonds", {"blocked_screen": "stop"}, id="stop"),
    pytest.param("diamonds", {"blocked_screen": "pass"}, id="pass"),
]


@pytest.mark.parametrize(("game", "rulings"), OTHER_RULINGS)
def test_random_games_agree_under_other_rulings_and_come_upon_them(game, rulings):
    ours, rules, random, differences = REFEREES[game], ruled(game, **rulings), Random(game), 0
    referee = SimpleNamespace(
        turns=partial(ours.turns, **rulings), ending=partial(ours.ending, **rulings)
    )
    for number in range(42):
        # Scattered pieces meet the rulings sooner than those of the usual start.
        board = veldheer.Board(scattered_fen(game, random) if number > 1 else None, game=rules)
        while (turns := assert_agreement(board, referee)) and board.ply() < (
            12 if number > 1 else 100
        ):
            usual = veldheer.Board(board.fen().replace(" X ", " - "), game=game)
            turn = choose(board, turns, random, spares_king=True)
            is_same = set(usual.legal_steps) == set(board.legal_steps)
            board.push_uci(turn)
            assert board.fen() == turns[turn](), (usual.fen(), turn)
            assert veldheer.Board(board.fen(), game=rules) == board
            if is_same:
                usual.push_uci(turn)
            differences += not is_same or usual.piece_map() != board.piece_map()
    assert differences >= 3
