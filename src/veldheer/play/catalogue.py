"""The games that a server knows: the built-in ones by id, and stored definitions by key."""

import hashlib
import re
from contextlib import suppress

from veldheer.board.games import Rules, games, loaded_game, rules_for, rules_from_text
from veldheer.errors import UnknownGameError
from veldheer.play.storage import Storage, StoredDefinition

_KEY = re.compile("def_[0-9a-f]{32}")


class Catalogue:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._stored: set[str] = set()

    def rules(self, key: str) -> Rules:
        """A key is never tried as a path."""
        stored = self._storage.definition(key) if _KEY.fullmatch(key) else None
        if stored is None:
            return rules_for(key)
        if stored.builtin_id:
            # The same rules, with today's texts and pictures.
            with suppress(UnknownGameError):
                return rules_for(stored.builtin_id, stored.revision)
        return rules_from_text(key, stored.text)

    def key(self, rules: Rules) -> str:
        """The shortest way to name these rules in a request."""
        is_current = rules.id in games() and rules == rules_for(rules.id)
        return rules.id if is_current else self.store(rules)

    def store(self, rules: Rules) -> str:
        """A key that names this very definition for good."""
        game = loaded_game(rules)
        key = f"def_{hashlib.sha256(game.source.text.encode()).hexdigest()[:32]}"
        if key not in self._stored:
            builtin = (rules.id, rules.revision) if game.is_builtin else (None, None)
            self._storage.add_definition(StoredDefinition(key, game.source.text, *builtin))
            self._stored.add(key)
        return key
