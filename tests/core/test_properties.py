"""What must hold in every game, built in or generated, at each position of random play."""

import pickle
import tomllib
from collections import Counter
from copy import deepcopy
from functools import cache, cached_property
from importlib.resources import files
from itertools import islice
from random import Random

import pytest

import veldheer
from support.generated_games import (
    SHOGI_SEEDS,
    attempts,
    generated_definition,
    rules_from_text,
    toml_text,
)

SEEDS = [*range(60), *SHOGI_SEEDS]
PLAYOUTS = 3
TURNS = 60
# A turn with putting back and rotation can have millions of forms.
MOST_TURNS_TO_LIST = 1500


class Game:
    """One definition, with a few random games played in it."""

    def __init__(self, name):
        self.name = name
        if isinstance(name, int):
            self.text = generated_definition(name)
            self.rules = rules_from_text(self.text)
        else:
            self.text = (files("veldheer") / f"rules/builtin/{name}.toml").read_text("utf-8")
            self.rules = veldheer.Board(game=name).rules
        self.table = tomllib.loads(self.text)
        self.win_by = self.table["ending"].get("win_by")

    @cached_property
    def playouts(self):
        """Each is a starting FEN and its steps."""
        random, playouts = Random(str(self.name)), []
        for number in range(PLAYOUTS):
            start = self.rules.random_start_fen(random) if number else self.rules.start_fen()
            board, steps = veldheer.Board(start, game=self.rules), []
            while board.legal_steps and (board.pending_steps or board.ply() < TURNS):
                steps.append(board.push_step(self.eventful_step(board, random)))
            playouts.append((start, steps))
        return playouts

    def eventful_step(self, board, random):
        """Even chances would seldom castle, capture en passant or use the reserve."""
        pieces, steps = board.piece_map(), sorted(board.legal_steps)
        passed = None if board.pending_steps else board.fen().split()[3]

        def weight(step):
            if step.action == "declare":
                return 0.5
            if step.action != "move":
                return len(steps) / 3 if step == "end" else 1
            if step.cell in pieces and pieces[step.cell].color != board.turn:
                return 0.1 if pieces[step.cell].letter == self.king else 5
            if step.cell == passed or self.is_castling(board, step, pieces):
                return 30
            return 3 if step.piece else 1

        return random.choices(steps, [weight(step) for step in steps])[0]

    @property
    def king(self):
        return self.table["ending"].get("king")

    def is_castling(self, board, step, pieces):
        return (
            "castling" in self.table
            and step.action == "move"
            and not board.pending_steps
            and pieces[step.from_cell].letter == self.king
            and "put_back" not in self.table.get("reserve", {})
            and board.san(veldheer.Move(step.uci())).startswith("O-O")
        )

    def boards(self, *, mid_turn=False, every=1):
        """The positions of the playouts. A test must leave the board as it got it."""
        for start, steps in self.playouts:
            board = veldheer.Board(start, game=self.rules)
            for index, step in enumerate([*steps, None]):
                if (mid_turn or not board.pending_steps) and (index % every == 0 or not step):
                    yield board
                if step:
                    board.push_step(step)

    def altered(self, section, **changes):
        return rules_from_text(toml_text(self.table | {section: self.table[section] | changes}))


game_named = cache(Game)


def cases(names, seeds):
    return [*names, *(pytest.param(seed, marks=pytest.mark.slow) for seed in seeds)]


@pytest.fixture(params=cases(veldheer.games(), SEEDS))
def game(request):
    return game_named(request.param)


def snapshot(board):
    return (
        repr(board),
        board.position_hash(),
        board.piece_map(),
        [(board.reserve(color), board.waiting_piece(color)) for color in (True, False)],
        (board.turn, board.halfmove_clock, board.ply()),
        board.legal_steps,
        board.outcome(claim_draw=True),
    )


def is_declared(board):
    return board.move_stack[-1:] == [veldheer.Move("win")]


def random_turn(board, random):
    """Made step by step, and taken back."""
    board.push_step(random.choice(board.legal_steps))
    while board.pending_steps:
        board.push_step(random.choice(board.legal_steps))
    return board.pop()


def some_turns(board, random, count):
    return {random_turn(board, random) for _ in range(count)} if board.legal_steps else set()


def turns_by_steps(board, made=()):
    for step in board.legal_steps:
        board.push_step(step)
        if board.pending_steps:
            assert board.legal_steps, f"{board!r} has no way to finish"
            yield from turns_by_steps(board, (*made, step))
        else:
            yield ",".join(made if step == "end" else (*made, step))
        board.pop_step()


def test_taking_back_steps_restores_the_position_and_hash(game):
    for start, steps in game.playouts:
        board, before = veldheer.Board(start, game=game.rules), []
        for step in steps:
            before.append(snapshot(board))
            board.push_step(step)
        for step in reversed(steps):
            assert board.pop_step() == step
            assert snapshot(board) == before.pop()


def test_taking_back_a_turn_restores_the_position_and_hash(game):
    random = Random(1)
    for board in game.boards(every=4):
        before = snapshot(board)
        for move in some_turns(board, random, 4):
            board.push(move)
            assert board.pop() == move
        assert snapshot(board) == before


def test_the_side_to_move_and_the_clocks_change_only_when_a_turn_ends(game):
    for start, steps in game.playouts:
        board = veldheer.Board(start, game=game.rules)
        for step in steps:
            turn, ply, clock = board.turn, board.ply(), board.halfmove_clock
            board.push_step(step)
            if board.pending_steps:
                assert (board.turn, board.ply(), board.halfmove_clock) == (turn, ply, clock)
            else:
                assert (board.turn, board.ply()) == (not turn, ply + 1)
                assert board.halfmove_clock in (0, clock + 1)


def test_a_loaded_fen_has_the_text_hash_steps_and_winner_of_the_played_position(game):
    for board in game.boards():
        # A FEN does not say that the win was declared.
        if is_declared(board):
            continue
        for fen in {board.fen(), board.shredder_fen()}:
            loaded = veldheer.Board(fen, game=game.rules)
            assert loaded.fen() == board.fen()
            assert loaded.position_hash() == board.position_hash(), fen
            assert sorted(loaded.legal_steps) == sorted(board.legal_steps), fen
            assert loaded.outcome() == board.copy(stack=False).outcome(), fen


def test_hashes_and_repetitions_follow_the_first_four_fields_of_the_fen(game):
    positions, seen = {}, Counter()
    for board in game.boards():
        position = " ".join(board.fen().split()[:4])
        assert positions.setdefault(board.position_hash(), position) == position
        if not board.move_stack:
            seen.clear()
        seen[position] += 1
        assert board.is_repetition(seen[position]), board
        assert not board.is_repetition(seen[position] + 1), board
    assert len(set(positions.values())) == len(positions)


def test_san_reads_back_as_the_same_turn_in_each_language(game):
    random = Random(2)
    for board in game.boards(every=2):
        moves = {*islice(board.legal_moves, 40), *some_turns(board, random, 4)}
        language = random.choice(["en", "nl", "de"])
        for move in moves:
            assert board.parse_san(board.san(move, language), language) == move, board
            assert board.parse_uci(move.uci()) == move, board


def test_a_step_that_is_a_whole_turn_serves_as_the_text_of_that_turn():
    board = veldheer.Board()
    step = board.legal_steps[0]
    assert veldheer.Move.from_uci(step) == board.parse_uci(step) == board.parse_san(step)
    assert board.push_uci(step).uci() == step


def test_every_step_offered_extends_to_a_legal_turn(game):
    for board in game.boards(mid_turn=True, every=5):
        steps = board.legal_steps
        assert len(set(steps)) == len(steps), board
        for step in steps[:: len(steps) // 30 + 1]:
            trial = board.copy()
            trial.push_step(step)
            while trial.pending_steps:
                assert trial.legal_steps, trial
                trial.push_step(trial.legal_steps[-1])
            move = trial.pop()
            actions = [part.action for part in move.steps]
            assert actions.count("move") == 1 or actions in (["place"], ["declare"])
            assert move in trial.legal_moves, (trial, move)


def test_the_whole_turns_are_those_that_the_steps_lead_to_each_once(game):
    for board in game.boards(every=12):
        count = len(board.legal_moves)
        assert count == board.perft(1)
        assert bool(board.legal_moves) == bool(count) == bool(board.legal_steps)
        if count <= MOST_TURNS_TO_LIST:
            texts = [move.uci() for move in board.legal_moves]
            assert len(texts) == len(set(texts)) == count, board
            assert sorted(texts) == sorted(turns_by_steps(board)), board


def test_perft_two_is_the_sum_of_the_replies(game):
    for board in game.boards(every=15):
        if len(board.legal_moves) <= 300:
            replies = 0
            for move in list(board.legal_moves):
                board.push(move)
                replies += len(board.legal_moves)
                board.pop()
            assert board.perft(2) == replies, board


def test_a_game_without_legal_steps_is_over(game):
    for board in game.boards():
        outcome = board.outcome()
        is_won = outcome is not None and outcome.winner is not None
        is_won = is_won and outcome.termination.name != "PERPETUAL_CHECK"
        assert not is_won if board.legal_steps else outcome, board


def games_won_by(*ways):
    """This runs at each collection, so it loads no generated game."""
    names = [name for name in veldheer.games() if game_named(name).win_by in ways]
    seeds = [seed for seed in SEEDS if next(attempts(seed))["ending"].get("win_by") in ways]
    return pytest.mark.parametrize("game", cases(names, seeds), indirect=True)


def king_can_be_taken(game, board):
    pieces = board.piece_map()
    king = next(c for c, p in pieces.items() if p.letter == game.king and p.color != board.turn)
    return any(step.action == "move" and step.cell == king for step in board.legal_steps)


def is_mate(game, board):
    """In a game that lets the king stay attacked: it is, and every step leaves it to be taken."""
    if not board.is_king_attacked(board.turn):
        return False
    for step in board.legal_steps:
        board.push_step(step)
        is_lost = king_can_be_taken(game, board)
        board.pop_step()
        if not is_lost:
            return False
    return True


@games_won_by("mate")
def test_with_mate_no_legal_turn_leaves_the_own_king_attacked(game):
    random = Random(3)
    for board in game.boards(every=2):
        mover = board.turn
        for move in {*islice(board.legal_moves, 60), *some_turns(board, random, 4)}:
            board.push(move)
            assert not board.is_king_attacked(mover), board
            board.pop()


@games_won_by("mate")
def test_with_mate_the_legal_moves_are_those_after_which_the_king_could_not_be_taken(game):
    # Without bare_king, so that the reply can still be seen.
    table = deepcopy(game.table)
    table["ending"] |= {"win_by": "capture", "bare_king": False, "perpetual_check": "draw"}
    never_mates = table.get("reserve", {}).get("drop", {}).pop("never_mates", [])
    unchecked = rules_from_text(toml_text(table))
    for board in game.boards(every=4):
        if board.outcome() and board.outcome().termination.name in {"BARE_KING", "DECLARATION"}:
            continue
        twin, safe = veldheer.Board(board.fen(), game=unchecked), set()
        pieces = twin.piece_map()
        # Castling also asks for safe cells on the way.
        castlings = {step for step in twin.legal_steps if game.is_castling(twin, step, pieces)}
        for step in twin.legal_steps:
            twin.push_uci(step.uci())
            is_barred = step.action == "place" and step.piece in never_mates and is_mate(game, twin)
            if not king_can_be_taken(game, twin) and not is_barred:
                safe.add(step)
            twin.pop()
        assert safe - castlings <= set(board.legal_steps) <= safe, board


@games_won_by("mate")
def test_an_unused_piece_that_needs_a_screen_changes_no_moves(game):
    # With a screen in the tables, the core tries each move instead of looking for pins.
    moves = [{"directions": "all", "distance": "any", "over": "one piece"}]
    moves[0] |= {"only": "move"} if "never_mates" in entries(game.table) else {}
    screened = game.altered("pieces", Z={"name": {"en": "unused"}, "moves": moves})
    for board in (board for board in game.boards() if not is_declared(board)):
        twin = veldheer.Board(board.fen(), game=screened)
        assert sorted(twin.legal_steps) == sorted(board.legal_steps), board
        if "rotation" not in game.table:
            assert twin.perft(2) == board.perft(2), board


def tempting_steps(game, board, random):
    """Steps of each form, most of them with a piece of the side to move."""
    cells, letters = game.rules.cells, list(game.table["pieces"])
    own = [cell for cell, piece in board.piece_map().items() if piece.color == board.turn]
    facing = f"={random.randrange(8)}" if "rotation" in game.table else ""
    origin = random.choice(own or cells)
    yield from (origin + cell for cell in random.sample(cells, min(len(cells), 12)))
    yield random.choice(cells) + random.choice(cells) + random.choice(letters).lower()
    yield origin + random.choice(cells) + "+"
    yield f"{random.choice(letters)}@{random.choice(cells)}{facing}"
    yield from (f"give:{random.choice(letters)}", "end", "win", f"{origin}={random.randrange(8)}")
    yield from (f"{random.choice(letters)}{random.choice(cells)}", random.choice(cells))
    yield from ("O-O", "O-O-O")
    if not board.pending_steps and (passed := board.fen().split()[3]) != "-":
        yield from (cell + passed for cell in own)


def test_every_refused_move_is_explained_and_leaves_the_board_unchanged(game):
    random = Random(4)
    for board in game.boards(mid_turn=True, every=6):
        before = snapshot(board)
        push = board.push_step if board.pending_steps else board.push_san
        pop = board.pop_step if board.pending_steps else board.pop
        for text in tempting_steps(game, board, random):
            reason = board.explain(text)
            try:
                push(text)
            except veldheer.MoveError as error:
                refusal = error.reason()
            else:
                refusal = None
                pop()
            assert reason == refusal != "", (board, text)
            if reason and "in check" in reason:
                assert game.win_by == "mate", (board, text, reason)
        assert snapshot(board) == before


def test_a_pickle_and_a_copy_keep_the_position_and_its_history(game):
    for board in game.boards(mid_turn=True, every=25):
        for twin in (pickle.loads(pickle.dumps(board)), board.copy()):
            assert twin == board
            assert snapshot(twin) == snapshot(board)
            assert twin.move_stack == board.move_stack
            assert twin.root().fen() == board.root().fen()


def entries(value, path=()):
    """Each key of a definition, by itself and with its value."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield key
            yield from entries(inner, key)
    elif isinstance(value, list):
        for inner in value:
            yield from entries(inner, path)
    else:
        yield path, value


def test_the_generated_definitions_use_every_part():
    games = [game_named(seed) for seed in SEEDS]
    used = {entry for game in games for entry in entries(game.table)}
    assert used >= {
        *("grid", "lines", "zones", "from_zone", "arrows", "shelters", "moves_as_figure"),
        *("leap", "offsets", "promotion", "never_on", "unlettered", "letter", "resets_clock"),
        *("shuffle", "half_on_reaching", "blockable", "release", "return", "put_back"),
        *("give_back", "bare_king", "insufficient_material"),
        *("drop", "one_per_file", "never_mates", "optional", "repetition", "declaration"),
        *(("side", side) for side in ("white", "black")),
        *(("on_leaving", flag) for flag in (True, False)),
        *(("fifty_moves", flag) for flag in (True, False)),
        ("perpetual_check", "loss"),
        *(("over", way) for way in ("anything", "one piece")),
        *(("only", use) for use in ("move", "capture")),
        *(("from_any_file", flag) for flag in (True, False)),
        *(("win_by", way) for way in ("mate", "capture", "capture or mate")),
        *(("no_moves", result) for result in ("draw", "loss")),
        *(("once", flag) for flag in (True, False)),
        *(("blocked_screen", ruling) for ruling in ("stop", "pass")),
        ("directions", "arrows"),
        ("en_passant", True),
    }
    assert any("#" in game.table["board"].get("grid", "") for game in games)
    assert any(game.king is None for game in games)
    for key in ("shelters", "blockable"):
        assert any((key, game.king) in set(entries(game.table)) for game in games)
    assert max(len(game.rules.cells) for game in games) == 128
    assert {"w1", "a23"} <= {cell for game in games for cell in game.rules.cells}


def events(game):
    for start, steps in game.playouts:
        board = veldheer.Board(start, game=game.rules)
        for step in steps:
            pieces, was_mid_turn = board.piece_map(), bool(board.pending_steps)
            if step.action == "move" and game.is_castling(board, step, pieces):
                yield "castling"
            board.push_step(step)
            change = len(board.piece_map()) - len(pieces)
            if step.action == "place":
                yield "put back" if was_mid_turn else "entry" if board.pending_steps else "drop"
            elif step.action == "rotate":
                mover = board.turn == bool(board.pending_steps)
                yield "rotation" if pieces[step.cell].color == mover else "release"
            elif step.action != "move":
                yield step.action
            elif step.piece:
                yield "turning over" if step.piece == "+" else "promotion"
            elif step.cell not in pieces and change < 0:
                yield "en passant"
            elif change > 0:
                yield "return"
        if outcome := board.outcome():
            yield outcome.termination.name


def test_play_in_the_generated_games_uses_up_a_return():
    games = [game for game in map(game_named, SEEDS) if ("once", True) in entries(game.table)]
    assert any("X" in board.fen().split()[2] for game in games for board in game.boards())


def test_play_in_the_generated_games_reaches_every_kind_of_step_and_ending():
    assert {event for seed in SEEDS for event in events(game_named(seed))} >= {
        *("castling", "en passant", "promotion", "rotation", "release", "end"),
        *("return", "put back", "give", "entry", "drop", "turning over", "declare"),
        *("CHECKMATE", "STALEMATE", "NO_MOVES", "KING_CAPTURED", "BARE_KING"),
    }
