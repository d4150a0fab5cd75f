"""The pictures of a draft's pieces and figures, and the diagram of their moves."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, get_args

from veldheer.render.figures import figure_picture
from veldheer.render.kanji import STROKES
from veldheer.render.pieces import piece_picture, piece_sets_of
from veldheer.rules.definition import Definition
from veldheer.rules.fault import DefinitionFault
from veldheer.rules.geometry import BLACK, WHITE, Point, cells_in
from veldheer.rules.reading.schema import PieceLook
from veldheer.workshop.draft import Draft, Table
from veldheer.workshop.sample import (
    NAME,
    sample_definition,
    standalone,
    standalone_move,
    standalone_pieces,
)

DIAGRAM_RADIUS = 4
_COUNTER = {"C": {"name": NAME, "look": "counter"}}


class Target(NamedTuple):
    # From the piece, as (right, forward).
    offset: Point
    way: Literal["leap", "slide", "screen"]
    moves: bool
    captures: bool


class Sketcher:
    """For a draft whose shape has been checked."""

    def __init__(self, draft: Draft, language: str) -> None:
        self._table, self._language = draft.table, language
        self._pieces = standalone_pieces(draft.table["pieces"])
        self._figures: dict[str, Table] = {
            code: standalone(figure) | {"shelters": self._known(figure.get("shelters", []))}
            for code, figure in draft.table.get("figures", {}).items()
        }
        self._in_use = [code for code in self._figures if code in draft.board.cells.values()]
        self._definition = self._sample()
        # A piece's size depends on these two.
        self._definition.geometry.is_grid = draft.board.kind == "grid"
        self._definition.geometry.figures[0] = next(iter(self._in_use), None)

    def _known(self, letters: list[str]) -> list[str]:
        return [letter for letter in letters if letter in self._pieces]

    def _sample(self) -> Definition:
        table = self._table
        king = self._known([table["ending"].get("king", "")])
        others = {"sides": table.get("sides", {}), "ending": {"king": king[0]} if king else {}}
        if "rotation" in table:
            rotation = {"blockable": self._known(table["rotation"].get("blockable", []))}
            try:
                return sample_definition(self._pieces, self._figures, rotation=rotation, **others)
            except DefinitionFault:
                pass  # Too many facings, which the findings will say.
        return sample_definition(self._pieces, self._figures, **others)

    def pieces(self) -> dict[str, list[str]]:
        """By FEN letter, then by facing. A facing that a piece lacks shows the one before."""
        definition = self._definition
        pictures = {
            number: piece_picture(definition, state, language=self._language)
            for number, state in definition.states.items()
        }
        return {
            kind.letter if color == WHITE else kind.letter.lower(): [
                pictures[state.number]
                for facing in range(8 if definition.has_facings else 1)
                if (
                    state := definition.state(color, kind.number, facing)
                    or definition.state(color, kind.number, facing - 1)
                )
            ]
            for kind in definition.kinds
            for color in (WHITE, BLACK)
        }

    def has_piece_sets(self) -> bool:
        return len(piece_sets_of(self._definition)) > 1

    def figures(self) -> dict[str, str]:
        return {code: figure_picture(self._definition, code) for code in self._figures}

    def figure_icons(self) -> dict[str, str]:
        return figure_icons(self._figures)

    def looks(self, letter: str) -> dict[str, str]:
        """The piece in each look that it could have."""
        return self._variants(letter, "look", get_args(PieceLook))

    def signs(self, letter: str) -> dict[str, str]:
        """A wedge with each kanji that we can draw."""
        is_wedge = self._table["pieces"][letter].get("look") == "wedge"
        return self._variants(letter, "symbol", STROKES if is_wedge else ())

    def _variants(self, letter: str, key: str, values: Iterable[Any]) -> dict[str, str]:
        definition = self._definition
        if letter not in self._pieces:
            return {}
        state = definition.upright(WHITE, definition.kind_lettered[letter].number)
        return {
            value: piece_picture(
                definition,
                state._replace(kind=state.kind._replace(**{key: value})),
                language=self._language,
            )
            for value in values
        }

    def ground_for(self, letter: str) -> str | None:
        """A figure from which the piece takes moves, to stand on in its diagram."""
        piece = standalone(self._table["pieces"][letter])
        follows_arrows = any("arrows" in move.get("directions", ()) for move in piece["moves"])
        for code in [*self._in_use, *self._figures]:
            figure = self._figures[code]
            if (follows_arrows and figure.get("arrows")) or (
                piece.get("moves_as_figure") and figure["moves"]
            ):
                return code
        return None

    def targets(self, entry: Table, ground: str | None) -> list[list[Target]]:
        """For each of a piece's or figure's own moves, and last for those of its `ground`."""
        figure: Table = self._figures[ground] if ground else {}
        groups = [[standalone_move(move)] for move in entry.get("moves", [])]
        groups.append(figure.get("moves", []) if entry.get("moves_as_figure") else [])
        arrows = figure.get("arrows", [])
        return [_targets([move for move in group if move], arrows) for group in groups]


def figure_icons(figures: Table) -> dict[str, str]:
    """Each figure at full size, as it is printed under counters."""
    alone = {
        code: figure | {"shelters": ["C"] * bool(figure.get("shelters"))}
        for code, figure in figures.items()
    }
    definition = sample_definition(_COUNTER, alone)
    return {code: figure_picture(definition, code) for code in figures}


def _targets(moves: list[Table], arrows: list[str]) -> list[Target]:
    if not moves:
        return []
    # A move is drawn as its owner sees it, whichever side that is.
    moves = [{key: value for key, value in move.items() if key != "side"} for move in moves]
    size = 2 * DIAGRAM_RADIUS + 1
    definition = sample_definition(
        {"A": {"name": NAME, "moves": moves}},
        {"o": {"name": NAME, "arrows": arrows}},
        board={"grid": ("o " * size + "\n") * size},
    )
    geometry = definition.geometry
    middle = geometry.cell_at[DIAGRAM_RADIUS, DIAGRAM_RADIUS]
    reach = definition.reach[definition.upright(WHITE, 0).number][middle]
    ways: dict[Literal["leap", "slide", "screen"], tuple[int, int]] = {
        "leap": (reach.leap_moves, reach.leap_captures),
        "slide": (reach.slide_moves, reach.slide_captures),
        "screen": (reach.screen_moves, reach.screen_captures),
    }
    targets = []
    for way, (moving, capturing) in ways.items():
        for cell in cells_in(moving | capturing):
            x, y = (coordinate - DIAGRAM_RADIUS for coordinate in geometry.points[cell])
            # The tables count a single step as a leap, but nobody would call it that.
            shown = "slide" if max(abs(x), abs(y)) == 1 else way
            targets.append(
                Target((x, y), shown, bool(moving >> cell & 1), bool(capturing >> cell & 1))
            )
    return targets
