"""Games that visitors have made. Anybody with the link may use one; only its maker changes it.

A played game names the definition that it began under, so no change here touches it.
Every call blocks its thread.
"""

import secrets
from collections.abc import Callable

from veldheer.board.games import Rules, loaded_game, rules_from_text
from veldheer.errors import DefinitionError, VeldheerError
from veldheer.i18n import Message
from veldheer.play.design_storage import Design, DesignStorage, cover_of
from veldheer.play.live import StaleError
from veldheer.play.logs import note
from veldheer.play.seats import digest
from veldheer.play.service import GameService, NoSuchGameError, TooManyError
from veldheer.rules.source import Source, text_source
from veldheer.workshop.revisions import with_revision

MOST_DESIGNS = 100


class NotMakerError(VeldheerError):
    """Somebody else made this design."""


def uploaded_rules(text: str) -> Rules:
    """The text has no file's name, so a refusal gives only its line."""
    try:
        return rules_from_text(*text_source("definition", text))
    except DefinitionError as error:
        if error.line is None:
            raise VeldheerError(error.cause) from None
        cause = Message("line {line}: {cause}", line=error.line, cause=error.cause)
        raise VeldheerError(cause) from None


class Designs:
    """As one visitor sees them. `take_room` is called before the database grows, and may refuse."""

    def __init__(self, service: GameService, visitor: str, take_room: Callable[[], None]) -> None:
        self._catalogue, self._now = service.catalogue, service.timekeeper.wall_time
        self._storage = DesignStorage(service.storage.database)
        self._maker, self._take_room = digest(visitor), take_room

    def mine(self) -> list[Design]:
        return self._storage.designs_of(self._maker)

    def is_mine(self, design: Design) -> bool:
        return design.maker == self._maker

    def texts(self, designs: list[Design]) -> list[str]:
        return self._storage.texts(designs)

    def find(self, design_id: str) -> Design:
        is_possible = design_id.isascii() and design_id.isalnum()
        design = self._storage.design(design_id) if is_possible else None
        if design is None:
            raise NoSuchGameError(Message("there is no such design; it may have been deleted"))
        return design

    def make_playable(self, text: str) -> str:
        """The key of a text that is not saved as a design."""
        rules = uploaded_rules(text)
        if not self._catalogue.has(rules):
            self._take_room()
        return self._catalogue.store(rules)

    def create(self, text: str) -> Design:
        # Counted beforehand too, because a stored text stays also if its design is refused.
        if len(self.mine()) < MOST_DESIGNS:
            design = self._stored(secrets.token_hex(8), uploaded_rules(text))
            if self._storage.add(design, MOST_DESIGNS):
                note("design_created", key=design.definition[:9])
                return design
        cause = Message("you have {most} games of your own; delete one", most=MOST_DESIGNS)
        raise TooManyError(cause)

    def revise(self, design_id: str, text: str, edited_revision: int) -> Design:
        """Saving what is there already changes nothing, so a request is safe to send again."""
        old, given = self._own(design_id), uploaded_rules(text)
        source = loaded_game(given).source
        if with_revision(source, old.revision) == with_revision(self._source(old), old.revision):
            return old
        if edited_revision == old.revision:
            raised = with_revision(source, max(old.revision + 1, given.revision))
            new = self._stored(old.id, uploaded_rules(raised))
            if self._storage.replace(old, new):
                return new
        raise StaleError(
            Message(
                "this game was saved elsewhere meanwhile, as revision {revision}; "
                "open that, or save yours as a new game",
                revision=self.find(design_id).revision,
            )
        )

    def delete(self, design_id: str) -> None:
        self._storage.delete(self._own(design_id))

    def _own(self, design_id: str) -> Design:
        if not self.is_mine(design := self.find(design_id)):
            cause = Message("only its maker can change this game; save a copy of your own")
            raise NotMakerError(cause)
        return design

    def _source(self, design: Design) -> Source:
        return Source(design.definition, self.texts([design])[0])

    def _stored(self, design_id: str, rules: Rules) -> Design:
        self._take_room()
        key = self._catalogue.store(rules)
        return Design(design_id, self._maker, key, rules.revision, cover_of(rules), self._now())
