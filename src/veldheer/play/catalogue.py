"""The games that a server knows: the built-in ones by id, and stored definitions by key."""

import asyncio
import hashlib
import math
import re
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from veldheer.board.games import Rules, loaded_game, rules_for, rules_from_text
from veldheer.errors import UnknownGameError
from veldheer.play.live import LiveGame, replayed
from veldheer.play.storage import room
from veldheer.play.storage.games import GameStorage
from veldheer.play.storage.stored_game import StoredGame
from veldheer.play.storage.tables import DEFINITIONS

_KEY = re.compile("def_[0-9a-f]{32}")
_MOST_LOADED = 64


def current_id(rules: Rules) -> str | None:
    """If these are the newest rules of a built-in game."""
    is_current = loaded_game(rules).is_builtin and rules == rules_for(rules.id)
    return rules.id if is_current else None


def _key_of(rules: Rules) -> str:
    """An exact copy of a built-in file is a designer's game all the same, with a key of its own."""
    game = loaded_game(rules)
    text = game.source.text if game.is_builtin else f"\0{game.source.text}"
    return f"def_{hashlib.sha256(text.encode()).hexdigest()[:32]}"


class Catalogue:
    def __init__(self, storage: GameStorage) -> None:
        self._database = storage.database
        self._stored: set[str] = set()
        self._loaded: dict[str, Rules] = {}

    def rules(self, key: str) -> Rules:
        """A key is never tried as a path."""
        if not _KEY.fullmatch(key):
            return rules_for(key)
        rules = self._loaded.get(key) or self._load(key)
        self._keep(key, rules)
        return rules

    def _keep(self, key: str, rules: Rules) -> None:
        if len(self._loaded) > _MOST_LOADED:
            self._loaded.clear()
        self._loaded[key] = rules

    async def rules_soon(self, key: str) -> Rules:
        """For the event loop, which must not wait for the database or for a definition's tables."""
        return self._loaded.get(key) or await asyncio.to_thread(self.rules, key)

    def at_rest(self, stored: StoredGame) -> LiveGame:
        """Its clock is not read, so a flag shows only once it is stored."""
        return LiveGame(stored, replayed(stored, self.rules(stored.definition)), -math.inf)

    def _row(self, key: str) -> sa.Row[Any] | None:
        query = DEFINITIONS.select().where(DEFINITIONS.c.key == key)
        return next(iter(self._database.rows(query)), None)

    def _load(self, key: str) -> Rules:
        stored = self._row(key)
        if stored is None:
            return rules_for(key)
        if stored.builtin_id:
            # The same rules, with today's texts and pictures.
            with suppress(UnknownGameError):
                return rules_for(stored.builtin_id, stored.revision)
        return rules_from_text(key, stored.text)

    def key(self, rules: Rules, payer: room.Payer | None = None) -> str:
        """The shortest way to name these rules in a request."""
        return current_id(rules) or self.store(rules, payer)

    def has(self, rules: Rules) -> bool:
        """Whether storing them would take no room."""
        key = _key_of(rules)
        return key in self._stored or self._row(key) is not None

    def store(
        self, rules: Rules, payer: room.Payer | None = None, *, design: str | None = None
    ) -> str:
        """A key that names this very definition for good. Whoever stores it first is charged."""
        game, key = loaded_game(rules), _key_of(rules)
        values: dict[str, object] = {"key": key, "text": game.source.text}
        if game.is_builtin:
            values |= {"builtin_id": rules.id, "revision": rules.revision}

        def write(connection: sa.Connection) -> None:
            insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
            statement = insert(DEFINITIONS).values(values).on_conflict_do_nothing()
            if connection.execute(statement).rowcount and not game.is_builtin:
                size = room.size_of(game.source.text)
                room.charge(connection, "definition", key, size, payer, design=design)

        if key not in self._stored:
            self._database.write(write).result()
            self._stored.add(key)
        self._keep(key, rules)
        return key
