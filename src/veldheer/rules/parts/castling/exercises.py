"""Positions in which to castle, and one for each thing that forbids it."""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from veldheer.i18n import Message, Phrase
from veldheer.rules.geometry import BLACK, WHITE, cell_set
from veldheer.rules.part import Staging
from veldheer.rules.parts.castling.rights import LONG, SHORT
from veldheer.rules.pieces import State

if TYPE_CHECKING:
    from veldheer.rules.parts.castling import Castling

_ANY_STEP = ".+"


class CastlingScenes:
    """White's king and its partners on their home cells, and little else."""

    def __init__(self, castling: "Castling") -> None:
        self._castling, self._definition = castling, castling.definition
        self._geometry = castling.definition.geometry
        self._king_name = castling.castler.name.definite
        self._king = castling.castler_homes[WHITE] or 0
        self._partners = self._partner_cells()
        kinds = {self._king: castling.castler}
        kinds |= {cell: castling.usual_partner(wing) for wing, cell in self._partners.items()}
        self._pieces = {c: self._definition.upright(WHITE, k.number) for c, k in kinds.items()}

    def _partner_cells(self) -> dict[int, int]:
        """By wing."""
        castling = self._castling
        if castling.castler_homes[WHITE] is None:
            return {}
        if castling.homes:
            return {wing: castling.homes[wing][1] for wing in (SHORT, LONG)}
        cells = [c for c, k in castling.start_rank(WHITE).items() if k.number in castling.partners]
        outermost = {SHORT: max(cells, default=self._king), LONG: min(cells, default=self._king)}
        return {
            wing: cell
            for wing, cell in outermost.items()
            if (cell > self._king if wing == SHORT else cell < self._king)
        }

    def plain(self) -> Iterator[Staging]:
        for wing, partner in self._partners.items():
            task = Message(
                "Castle: move {king} to {cell}.",
                king=self._king_name,
                cell=self._geometry.names[self._named_target(wing)],
            )
            pieces = {cell: self._pieces[cell] for cell in (self._king, partner)}
            yield Staging(pieces, self._king, self._turn(wing), task, castling=self._rights(wing))

    def conditions(self) -> list[Iterator[Staging]]:
        if len(self._partners) < 2:
            return []
        always = [self._in_the_way(), self._partner_moved(), self._king_moved()]
        with_check = [self._in_check(), self._crossing(), self._into_check()]
        return always + (with_check if self._definition.has_check else [])

    def _in_the_way(self) -> Iterator[Staging]:
        start = self._castling.start_rank(WHITE)
        for wing, partner in self._partners.items():
            between = self._geometry.between(self._king, partner)
            for cell in [cell for cell in between if cell in start][-1:]:
                task = Message(
                    "{piece} on {cell} is in the way. Castle on the other side.",
                    piece=start[cell].name.definite,
                    cell=self._geometry.names[cell],
                )
                extra = {cell: self._definition.upright(WHITE, start[cell].number)}
                yield self._closed(wing, extra, task, Message("On this side the way was free."))

    def _partner_moved(self) -> Iterator[Staging]:
        for wing in (LONG, SHORT):
            cell = self._partners[wing]
            task = Message(
                "{piece} on {cell} has moved before, and has come back. Castle on the other side.",
                piece=self._pieces[cell].kind.name.definite,
                cell=self._geometry.names[cell],
            )
            result = Message("These two had never moved.")
            yield self._closed(wing, {}, task, result)._replace(castling=self._rights(1 - wing))

    def _king_moved(self) -> Iterator[Staging]:
        task = Message(
            "{king} has moved before, and has come back. Try to castle, and see why you may not. "
            "Then make another move.",
            king=self._king_name,
        )
        result = Message("Once {king} has moved, castling is over for good.", king=self._king_name)
        yield Staging(self._pieces, self._king, _ANY_STEP, task, result, self._turn(SHORT))

    def _in_check(self) -> Iterator[Staging]:
        task = Message(
            "You are in check. Try to castle, and see why you may not. Then get out of check."
        )
        result = Message("Castling is never a way out of check.")
        for attacker in self._attackers(self._king):
            yield self._closed(SHORT, attacker, task, result)._replace(step=_ANY_STEP)

    def _crossing(self) -> Iterator[Staging]:
        for wing in (LONG, SHORT):
            crossed = self._geometry.between(self._king, self._castling.king_targets[wing])
            for cell in crossed[:1]:
                task = Message(
                    "{king} may not cross {cell}, which is attacked. Castle on the other side.",
                    king=self._king_name,
                    cell=self._geometry.names[cell],
                )
                for attacker in self._attackers(cell):
                    yield self._closed(wing, attacker, task, Message("On this side it was safe."))

    def _into_check(self) -> Iterator[Staging]:
        for wing in (SHORT, LONG):
            cell = self._castling.king_targets[wing]
            task = Message(
                "On {cell} {king} would be in check. Castle on the other side.",
                king=self._king_name,
                cell=self._geometry.names[cell],
            )
            for attacker in self._attackers(cell):
                yield self._closed(wing, attacker, task, Message("On this side it was safe."))

    def _attackers(self, target: int) -> Iterator[dict[int, State]]:
        """Black pieces that attack this cell of the rank and no other, the plainest first."""
        definition, rank = self._definition, cell_set(self._castling.ranks[WHITE])
        kinds = sorted(definition.commoners, key=lambda k: k.number not in self._castling.partners)
        middle = len(self._geometry.names) * 2 // 3
        cells = sorted(range(len(self._geometry.names)), key=lambda cell: abs(cell - middle))
        for kind, cell in product(kinds, cells):
            state = definition.facing_forward(BLACK, kind.number)
            reach = definition.reach[state.number][cell]
            attacked = reach.captures & ~reach.screened & rank
            if attacked == 1 << target and not (rank | kind.barred(BLACK)) >> cell & 1:
                yield {cell: state}

    def _closed(self, wing: int, extra: dict[int, State], task: Phrase, result: Phrase) -> Staging:
        """That wing is closed, and the other is the one to castle on."""
        return Staging(
            self._pieces | extra,
            self._king,
            self._turn(1 - wing),
            task,
            result,
            refused=self._turn(wing),
            castling=self._rights(SHORT, LONG),
        )

    def _rights(self, *wings: int) -> tuple[int | None, int | None]:
        short, long = (self._partners[wing] if wing in wings else None for wing in (SHORT, LONG))
        return short, long

    def _named_target(self, wing: int) -> int:
        castling = self._castling
        return self._partners[wing] if castling.from_any_file else castling.king_targets[wing]

    def _turn(self, wing: int) -> str:
        return self._geometry.names[self._king] + self._geometry.names[self._named_target(wing)]
