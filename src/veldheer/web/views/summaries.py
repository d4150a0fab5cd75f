"""A game as one entry in a visitor's list."""

from datetime import UTC, datetime
from typing import Literal

from veldheer.board.games import Rules
from veldheer.i18n import Message, Phrase, isolated
from veldheer.play.endings import Result, ending_sentence
from veldheer.play.export import player_name
from veldheer.play.listing import DamagedGame, ListedGame
from veldheer.play.seats import is_held_by
from veldheer.play.storage.stored_game import StoredGame
from veldheer.play.terms import Start, game_title
from veldheer.web.schemas.responses import Summary


def summary_view(game: ListedGame | DamagedGame, visitor: str, language: str) -> Summary:
    if isinstance(game, DamagedGame):
        return _damaged_summary(game.id, language)
    stored, rules, result, turn, start = game
    held = [color for color in (True, False) if is_held_by(stored.seat(color), visitor)]
    own = held[0] if len(held) == 1 else None
    is_waiting = stored.open_seat is not None
    ending = ending_sentence(rules, result, stored.names) if result else None
    return Summary(
        id=stored.id,
        game=rules.id,
        title=game_title(rules, start).render(language),
        result=result.score if result else "*",
        outcome=_outcome(result, own),
        ending_text=ending.render(language) if ending else None,
        turns=stored.turn_count,
        updated=datetime.fromtimestamp(stored.updated, UTC).isoformat(),
        players=_players(stored, rules, own).render(language),
        terms=[term.render(language) for term in _terms(stored, start)],
        is_online=stored.is_online,
        is_waiting=is_waiting,
        is_your_turn=not (result or is_waiting) and turn in held,
        picture=f"/api/games/{stored.id}/picture.svg?version={stored.version}",
    )


def _damaged_summary(game_id: str, language: str) -> Summary:
    return Summary(
        id=game_id,
        game="",
        title=Message("Damaged game").render(language),
        result="*",
        outcome=None,
        ending_text=None,
        turns=0,
        updated=None,
        players="",
        terms=[],
        is_online=False,
        is_waiting=False,
        is_your_turn=False,
        picture=None,
        is_damaged=True,
    )


def _outcome(result: Result | None, own: bool | None) -> Literal["won", "lost", "drawn"] | None:
    """Whoever plays both sides neither wins nor loses."""
    if result is None or result.is_aborted:
        return None
    if result.winner is None:
        return "drawn"
    if own is None:
        return None
    return "won" if result.winner == own else "lost"


def _players(stored: StoredGame, rules: Rules, own: bool | None) -> Phrase:
    if own is None:
        white, black = (player_name(stored, rules, color) for color in (True, False))
        return Message("{white} against {black}", white=white, black=black)
    if level := stored.seat(not own).level:
        return Message("Against the computer, level {level}", level=level)
    if name := stored.name(not own):
        return Message("Against {name}, online", name=isolated(name))
    return Message("Against a friend, online")


def _terms(stored: StoredGame, start: Start) -> list[Phrase]:
    terms = list(start.odds)
    if start.is_set_up:
        terms.append(Message("From a set-up position."))
    if stored.time_control:
        terms.insert(0, _clock(*stored.time_control))
    return terms


def _clock(seconds: float, increment: float) -> Phrase:
    time = f"{seconds / 60:.0f} min" if seconds % 60 == 0 else f"{seconds:.0f} s"
    if increment:
        time += f" + {increment:g} s"
    return Message("Clock: {time}.", time=time)
