"""Runs a match: hands out its games to workers, and counts and keeps them as they finish."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from veldheer.errors import VeldheerError, WeightsWarning
from veldheer.i18n import Message, Phrase, quoted
from veldheer.lab.match.openings import Opening, OpeningPlan, draw_openings
from veldheer.lab.match.pgn import GameResult, game_text
from veldheer.lab.match.players.own import EnginePlayer, RandomPlayer
from veldheer.lab.match.players.player import Player, PlayerFault
from veldheer.lab.match.players.spec import PlayerSpec
from veldheer.lab.match.players.uci import UciPlayer
from veldheer.lab.match.referee import Referee
from veldheer.lab.match.saved_match import SavedMatch
from veldheer.lab.match.setup import MatchSetup
from veldheer.lab.match.standings import Standings
from veldheer.lab.worker_cache import cached
from veldheer.lab.workers import Workers, as_finished


class Pairing(NamedTuple):
    number: int
    opening: Opening


class FinishedGame(NamedTuple):
    result: GameResult
    reason: Phrase
    # Empty if the match has no file.
    pgn: str


def run_match(
    pool: Workers,
    setup: MatchSetup,
    plan: OpeningPlan,
    games: int,
    standings: Standings,
    file: SavedMatch | None = None,
) -> Iterator[FinishedGame]:
    """Counts the games that the file has, and yields each new one when it is kept and counted."""
    earlier = file.results if file else {}
    for result in earlier.values():
        if result.number < games:
            standings.add(result)
    if standings.games < games and not standings.accepted:
        for warning in pool.submit(_check_players, setup).result():
            warnings.warn(warning, stacklevel=1)

    def pairings() -> Iterator[Pairing]:
        openings = draw_openings(plan, setup.rules, setup.seed)
        for first, (opening, is_repeat) in zip(range(0, games, 2), openings, strict=False):
            if standings.accepted and first >= standings.games:
                return
            if is_repeat:
                standings.repeats.append(first)
            numbers = range(first, min(first + 2, games))
            yield from (Pairing(number, opening) for number in numbers if number not in earlier)

    play = partial(_play_game, setup, with_pgn=file is not None)
    for game in as_finished(pool, play, pairings()):
        if file:
            file.add(game.pgn)
        standings.add(game.result)
        yield game
        if standings.accepted:
            return


def _play_game(setup: MatchSetup, pairing: Pairing, *, with_pgn: bool) -> FinishedGame:
    """A task for `Workers`. The players stay with the worker for its next game."""
    played = Referee(setup, _players(setup), *pairing).play()
    result = GameResult(played.number, played.result, played.ending, played.drawn_flag)
    return FinishedGame(result, played.reason, game_text(setup, played) if with_pgn else "")


def _check_players(setup: MatchSetup) -> list[WeightsWarning]:
    """One that cannot even start is a mistake in the command, and should not forfeit all games."""
    players = _players(setup)
    for spec, player in zip(setup.players, players, strict=True):
        try:
            player.new_game(setup.rules, 1)
        except (VeldheerError, PlayerFault) as error:
            cause = error.cause if isinstance(error, PlayerFault) else error.message
            raise VeldheerError(
                Message("the player {player}: {cause}", player=quoted(spec.name), cause=cause)
            ) from None
    engines = [player for player in players if isinstance(player, EnginePlayer)]
    return [warning for engine in engines for warning in engine.warnings]


def _players(setup: MatchSetup) -> list[Player]:
    return [
        cached((seat, spec, setup.rules), partial(_new_player, spec))
        for seat, spec in enumerate(setup.players)
    ]


def _new_player(spec: PlayerSpec) -> closing[Player]:
    if spec.kind == "random":
        return closing(RandomPlayer())
    return closing(UciPlayer(spec) if spec.kind == "uci" else EnginePlayer(spec))
