"""All the games of a server. Every change is stored before anybody hears of it."""

import asyncio
import logging
import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from veldheer.board.board import Board
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.catalogue import Catalogue
from veldheer.play.fair_play import require_fair_play
from veldheer.play.game import Game
from veldheer.play.listing import DamagedGame, ListedGame, listed
from veldheer.play.live import MOST_TURNS, LiveGame, replayed
from veldheer.play.logs import LOGGER, note
from veldheer.play.rematch import rematch_of
from veldheer.play.seats import SeatError, digest, seat_of, tokens_of
from veldheer.play.starts import Settings, expiry_of, new_game
from veldheer.play.storage.backend import StorageError
from veldheer.play.storage.games import GameStorage, Page, Quota, QuotaError
from veldheer.play.storage.room import Payer
from veldheer.play.storage.stored_game import DamagedGameError, StoredGame, finding_damage
from veldheer.play.timekeeper import BEAT_SECONDS, Timekeeper

MOST_OPEN_GAMES = 200
_FLAGS_AT_ONCE = 50
_EXPIRY_SECONDS = 10.0
_MOST_REMEMBERED = 3000

Action = Callable[[LiveGame, bool], None]


class NoSuchGameError(VeldheerError):
    """No stored game has this id."""


class TooManyError(VeldheerError):
    """One of the server's limits is reached."""


def no_such_game() -> NoSuchGameError:
    return NoSuchGameError(Message("there is no such game; it may have been deleted"))


@contextmanager
def _room_for(visitor_hashes: set[str]) -> Iterator[Quota]:
    """Counted by browser, so that many people behind one address do not hinder each other."""
    try:
        yield Quota(visitor_hashes, MOST_OPEN_GAMES)
    except QuotaError:
        raise TooManyError(
            Message("you have {most} unfinished games; end or delete one", most=MOST_OPEN_GAMES)
            if len(visitor_hashes) == 1
            else Message(
                "one of the players has {most} unfinished games, and must end or delete one",
                most=MOST_OPEN_GAMES,
            )
        ) from None


def _is_changed_by(action: Callable[[LiveGame], None], live: LiveGame) -> bool:
    try:
        action(live)
    except VeldheerError:
        return False
    return live.is_changed


def _require_possible(game_id: str) -> None:
    if not (game_id.isascii() and game_id.isalnum()):
        raise no_such_game()


class GameService:
    def __init__(self, storage: GameStorage, wall_time: Callable[[], float] = time.time) -> None:
        self.storage, self.catalogue = storage, Catalogue(storage)
        self.timekeeper = Timekeeper(storage, wall_time)
        self._written = OrderedDict[str, tuple[StoredGame, Board]]()
        # Hears of each game that this server has changed or deleted.
        self.on_change: Callable[[LiveGame], None] = lambda _: None
        # Hears the id of a game whose write failed: the commit may have gone through unanswered.
        self.on_doubt: Callable[[str], None] = lambda _: None
        # Hears the id of a game that has changed without having been read.
        self.on_unread_change: Callable[[str], None] = lambda _: None

    async def create(
        self, visitor: str, start: Board, settings: Settings, payer: Payer | None = None
    ) -> LiveGame:
        if Game(start, tournament=settings.tournament).result:
            raise VeldheerError(Message("the game is over before it starts"))
        if settings.level and start != Board(game=start.rules):
            await self.require_fair_play(visitor, start)
        definition = await asyncio.to_thread(self.catalogue.store, start.rules, payer)
        stored = new_game(visitor, definition, start, settings, self.timekeeper.wall_time())
        with _room_for(stored.visitor_hashes) as quota:
            await self.storage.add(stored, quota, payer)
        note("game_created", game=stored.id, rules=start.rules.id, is_online=stored.is_online)
        return LiveGame(stored, start.copy(stack=False), 0.0)

    async def require_fair_play(self, visitor: str, board: Board) -> None:
        now = self.timekeeper.wall_time()
        await require_fair_play(self.storage, self.catalogue.rules_soon, visitor, board, now)

    async def game(self, game_id: str) -> LiveGame:
        return await self._change_as_stored(game_id, lambda _: None)

    async def seated(self, game_id: str, token: str) -> tuple[LiveGame, bool]:
        live = await self.game(game_id)
        return live, seat_of(live.stored, token)

    async def tokens(self, game_id: str, visitor: str) -> dict[bool, str]:
        """Also of a damaged game, so that it can be deleted; none if its seats cannot be read."""
        _require_possible(game_id)
        try:
            stored = await self.storage.game_without_turns(game_id)
        except DamagedGameError:
            return {}
        if stored is None:
            raise no_such_game()
        return tokens_of(stored, visitor)

    def games_of(self, visitor: str, page: Page | None = None) -> list[ListedGame | DamagedGame]:
        """It blocks."""
        rows = self.storage.games_of(digest(visitor), page or Page())
        return [listed(self.catalogue, row) for row in rows]

    async def delete(self, game_id: str, token: str, visitor: str) -> None:
        """For the seat of this token. Where the seats are damaged, the visitor's list decides."""
        _require_possible(game_id)
        earlier = await self.storage.games_before(game_id)
        try:
            await self.act(game_id, token, LiveGame.leave)
        except DamagedGameError:
            await self._delete_damaged(game_id, token, visitor)
        for each in earlier:
            self.on_unread_change(each)

    async def _delete_damaged(self, game_id: str, token: str, visitor: str) -> None:
        hashes = {digest(visitor)}
        with suppress(DamagedGameError, SeatError):
            if stored := await self.storage.game_without_turns(game_id):
                hashes |= {key.visitor_hash for key in stored.seat(seat_of(stored, token)).keys}
        if not await self.storage.unlist(game_id, hashes):
            raise SeatError(Message("only its players can delete a game"))
        self.on_unread_change(game_id)

    async def act(self, game_id: str, token: str, action: Action) -> LiveGame:
        """Do something for the seat that the token gives."""
        return await self.change(game_id, lambda live: action(live, seat_of(live.stored, token)))

    async def change(self, game_id: str, action: Callable[[LiveGame], None]) -> LiveGame:
        """The action may run more than once.

        It is first tried on what this server wrote last, which saves reading and replaying the
        game. That may be out of date, so only a write that succeeds counts.
        """
        if remembered := self._written.pop(game_id, None):
            live = await self._brought_to_life(*remembered)
            if _is_changed_by(action, live) and not live.newcomers and await self._save(live):
                return live
        return await self._change_as_stored(game_id, action)

    async def _change_as_stored(self, game_id: str, action: Callable[[LiveGame], None]) -> LiveGame:
        """If somebody else writes meanwhile, the action is tried again on what they wrote."""
        while True:
            live = await self._read(game_id)
            if live.is_changed:
                # A flag has fallen or it has expired, and that stands whatever the action does.
                await self._save(live)
                continue
            try:
                action(live)
            except VeldheerError:
                if live.is_changed and not await self._save(live):
                    continue
                raise
            if not live.is_changed or await self._save(live):
                return live

    async def _read(self, game_id: str) -> LiveGame:
        _require_possible(game_id)
        try:
            if stored := await self.storage.game(game_id):
                with finding_damage():
                    live = await self._brought_to_life(stored, await self._replayed(stored))
                    # Wording its result finds a damaged ending here, and not in some view.
                    _ = stored.ending and live.game.result
                    return live
        except DamagedGameError as error:
            self._written.pop(game_id, None)
            note("unreadable_game", logging.WARNING, game=game_id, cause=str(error.cause))
            raise
        raise no_such_game()

    async def _replayed(self, stored: StoredGame) -> Board:
        rules = await self.catalogue.rules_soon(stored.definition)
        if len(stored.turns) > MOST_TURNS:
            return await asyncio.to_thread(replayed, stored, rules)
        return replayed(stored, rules)

    async def _brought_to_life(self, stored: StoredGame, board: Board) -> LiveGame:
        live = LiveGame(stored, board, await self.timekeeper.now() if stored.clock else 0.0)
        if live.can_abort and self.timekeeper.wall_time() >= (stored.expires or math.inf):
            live.expire()
        return live

    async def _save(self, live: LiveGame) -> bool:
        # The others must hear of a stored turn, also if its player has gone meanwhile.
        return await asyncio.shield(self._save_and_tell(live))

    async def _save_and_tell(self, live: LiveGame) -> bool:
        if live.has_just_ended and live.stored.declaration:
            await asyncio.to_thread(live.judge)
        stored, now = live.stored, self.timekeeper.wall_time()
        stored.updated = now
        stored.expires = expiry_of(stored)
        sequel = None
        if live.has_new_rematch:
            sequel = rematch_of(stored, live.board.root(), live.game.result, now)
        try:
            with _room_for(live.newcomers) as quota:
                is_saved = await self.storage.save(
                    stored, quota, has_new_keys=live.has_new_keys, sequel=sequel
                )
        except StorageError as error:
            self.timekeeper.saving_failed(error)
            self.on_doubt(stored.id)
            raise
        if is_saved:
            self.timekeeper.saving_worked()
            self._remember(live)
            self.on_change(live)
            if live.has_just_ended and (result := live.game.result):
                note("game_ended", game=stored.id, result=result.score, reason=str(result.reason))
        return is_saved

    def _remember(self, live: LiveGame) -> None:
        stored = live.stored
        if stored.is_open and stored.visitor_hashes:
            self._written[stored.id] = replace(stored, turns=[*stored.turns]), live.board.copy()
            if len(self._written) > _MOST_REMEMBERED:
                self._written.popitem(last=False)

    async def watch_clocks(self) -> float:
        """Let the flags fall that are due. Returns the seconds until the next call."""
        deadlines = await self.storage.deadlines(_FLAGS_AT_ONCE)
        if not deadlines:
            return BEAT_SECONDS
        await self.timekeeper.beat(unless_within=BEAT_SECONDS / 2)
        now = await self.timekeeper.now()
        for game_id, deadline in deadlines:
            if deadline > now:
                return min(BEAT_SECONDS, deadline - now)
            await self._end_if_due(game_id)
        return BEAT_SECONDS if len(deadlines) < _FLAGS_AT_ONCE else 0.01

    async def expire_games(self) -> float:
        """End those that nobody has started in time. Returns the seconds until the next call."""
        due = await self.storage.expired_games(self.timekeeper.wall_time(), _FLAGS_AT_ONCE)
        for game_id in due:
            await self._end_if_due(game_id)
        return _EXPIRY_SECONDS if len(due) < _FLAGS_AT_ONCE else BEAT_SECONDS

    async def _end_if_due(self, game_id: str) -> None:
        try:
            await self.game(game_id)
        except NoSuchGameError:
            pass
        except DamagedGameError:
            await self.storage.set_aside(game_id)
        except StorageError:
            raise
        except Exception:
            # One game that cannot be read must not stop every other clock.
            LOGGER.exception("unreadable_game")
