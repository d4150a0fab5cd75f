"""The game that follows another: who gets which side, and the score so far."""

from dataclasses import replace

from veldheer.board.board import Board
from veldheer.play.endings import Result
from veldheer.play.starts import Settings, expiry_of, new_game
from veldheer.play.storage.stored_game import Score, StoredGame
from veldheer.play.terms import described_start


def score_after(game: StoredGame, result: Result | None) -> Score | None:
    """With this game's points, if it has a result."""
    if result is None or result.is_aborted:
        return game.score
    white, black = game.score or (0.0, 0.0)
    whites_share = 0.5 if result.winner is None else float(result.winner)
    return white + whites_share, black + 1 - whites_share


def rematch_of(old: StoredGame, start: Board, result: Result | None, now: float) -> StoredGame:
    """The players keep their tokens, their names and their points."""
    assert old.rematch
    white = not _changes_sides(old, start)
    score = score_after(old, result)
    settings = Settings(time_control=old.time_control, tournament=old.tournament)
    game = replace(
        new_game("", old.definition, start, settings, now),
        id=old.rematch,
        white=old.seat(white),
        black=old.seat(not white),
        names=(old.name(white), old.name(not white)),
        score=score and (score if white else (score[1], score[0])),
        is_online=old.is_online,
    )
    return replace(game, expires=expiry_of(game))


def _changes_sides(old: StoredGame, start: Board) -> bool:
    """Odds stay with whoever gave them, and a position set up against the computer is practice."""
    is_between_people = old.white.level is None and old.black.level is None
    if is_between_people and _has_equal_forces(start):
        return True
    described = described_start(start)
    return not (described.odds or described.is_set_up)


def _has_equal_forces(start: Board) -> bool:
    pieces = start.piece_map().values()
    white, black = (
        sorted([*(p.letter for p in pieces if p.color == color), *start.reserve(color)])
        for color in (True, False)
    )
    return white == black
