"""All that the library keeps for one game: its definition, tables, notation and starts."""

from functools import cached_property
from itertools import chain

from veldheer.board.cell_names import CellNames
from veldheer.board.fen.fields import completed
from veldheer.board.fen.pieces import check_pieces, find_kind, king_cell
from veldheer.board.fen.position import Fen
from veldheer.board.fen.rights import outermost_partner
from veldheer.board.move import Notation
from veldheer.board.san.reading import SanReader
from veldheer.board.san.writing import SanWriter
from veldheer.core.loading.load import load_tables
from veldheer.core.position import Position
from veldheer.core.setup import Setup, checks_in, mark_flaw, position_from, setup_of
from veldheer.errors import InvalidFenError, LimitError, VeldheerError
from veldheer.i18n import Listing, Message, Phrase, quoted
from veldheer.rules.definition import Definition
from veldheer.rules.fault import DefinitionFault
from veldheer.rules.keys import Toml
from veldheer.rules.pieces import NOTATION_LANGUAGES, Kind
from veldheer.rules.source import Source


class LoadedGame:
    def __init__(self, source: Source, table: Toml, *, is_builtin: bool) -> None:
        self.source = source
        # With all that a short file leaves to its base and the stock.
        self.table = table
        self.is_builtin = is_builtin
        self.definition = definition = Definition(table)
        if not is_builtin:
            from veldheer.rules.checks import check_definition

            check_definition(definition, table)
        self.tables = load_tables(definition, definition.primitives)
        self.notation = Notation(definition)
        self.cells = CellNames(definition.geometry)
        self.fen = Fen(definition)
        self.san_readers = {
            each: SanReader(definition, self.notation, each) for each in NOTATION_LANGUAGES
        }
        self.san_writers = {
            each: SanWriter(definition, self.notation, each) for each in NOTATION_LANGUAGES
        }
        try:
            self.start, self.start_fullmove_number, warnings = self._read(definition.start)
        except InvalidFenError as error:
            cause = Message("the start is refused: {cause}", cause=error.cause)
            raise DefinitionFault(("start",), cause, cells=error.cells) from None
        if warnings:
            raise DefinitionFault(("start",), warnings[0])
        self._require_kings()
        self.fen.fix_castling_cells(setup_of(self.start))
        self.start_count = max(part.start_count for part in definition.parts)

    def kind_lettered(self, letter: str) -> Kind:
        if kind := find_kind(self.definition, letter):
            return kind
        raise VeldheerError(
            Message(
                "this game has no piece {letter}; its letters are {letters}",
                letter=quoted(letter),
                letters=Listing(self.definition.kind_lettered),
            )
        )

    @cached_property
    def king_kind(self) -> Kind | None:
        """Where no rule knows a king, as in antichess, players still call a piece so."""
        kinds, king = self.definition.kinds, self.definition.king
        if king is not None:
            return kinds[king]
        return next((kind for kind in kinds if kind.name.render("en") == "king"), None)

    @cached_property
    def piece_values(self) -> list[int]:
        from veldheer.rules.values import kind_worths

        return kind_worths(self.definition)

    def read_fen(self, text: str) -> tuple[Position, int, list[Phrase]]:
        """The position, its move number, and warnings about what was dropped."""
        try:
            return self._read(completed(self.definition, text))
        except InvalidFenError as error:
            refusal = InvalidFenError(
                Message("the FEN {fen} is refused: {cause}", fen=quoted(text), cause=error.message),
                error.cells,
            )
            refusal.cause = error.cause
            raise refusal from None

    def _read(self, fen: str) -> tuple[Position, int, list[Phrase]]:
        setup, fullmove_number, warnings = self.fen.read(fen)
        position = position_from(self.tables, setup)
        self._require_safe_opponent(position, 1 - setup.color)
        return position, fullmove_number, warnings

    def _require_safe_opponent(self, position: Position, color: int) -> None:
        definition = self.definition
        if definition.has_check and (checks := checks_in(position, color)):
            involved = dict.fromkeys(chain(checks, *checks.values()))
            raise InvalidFenError(
                Message(
                    "{side} is in check, but is not to move", side=definition.sides[color].name
                ),
                tuple(definition.geometry.names[cell] for cell in involved),
            )

    def edited_position(self, setup: Setup) -> Position:
        """By way of its FEN, since that reader knows what the core can hold."""
        return self.read_edited(self.fen.write(setup, 1, shredder=True))[0]

    def read_edited(self, fen: str) -> tuple[Position, int]:
        """What further edits can mend is not refused, but noted as the position's flaw."""
        setup, fullmove_number, _ = self.fen.read(fen, is_edited=True)
        position = position_from(self.tables, setup)
        try:
            check_pieces(self.definition, setup.cells, setup.reserves)
            self._require_safe_opponent(position, 1 - setup.color)
        except InvalidFenError as error:
            # A new one, since the traceback would hold on to the position for good.
            mark_flaw(position, InvalidFenError(error.cause, error.cells))
        return position, fullmove_number

    def _require_kings(self) -> None:
        """A mating problem may lack one, but a game's start may not."""
        definition, setup = self.definition, setup_of(self.start)
        for color, side in enumerate(definition.sides if definition.has_check else ()):
            is_in_hand = definition.king is not None and setup.reserves[color][definition.king]
            is_missing = king_cell(definition, setup.cells, color) is None and not is_in_hand
            if is_missing and color in definition.crowned:
                reason = Message("{side} has no king", side=side.name)
                cause = Message("the start is refused: {cause}", cause=reason)
                raise DefinitionFault(("start",), cause)

    def start_fen(self, number: int | None) -> str:
        definition, setup = self.definition, setup_of(self.start)
        if number is not None and not 0 <= number < self.start_count:
            raise LimitError(
                Message("this game's starts are numbered 0 to {last}", last=self.start_count - 1)
            )
        if number is not None:
            usual = list(setup.cells)
            for part in definition.parts:
                part.amend_start(setup.cells, number)
            for right in range(4) if setup.cells != usual else ():
                if setup.castling[right] is not None:
                    setup.castling[right] = outermost_partner(definition, setup.cells, right)
        return self.fen.write(setup, self.start_fullmove_number)
